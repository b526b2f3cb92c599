"""Saying hello: which name, token and password to offer, and to whom."""

import asyncio
import copy
import hashlib
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from websockets.exceptions import ConnectionClosed

from battleship_client.plan import Plan
from battleship_client.session.link import Link, dial
from battleship_client.settings import KnownServer, Saved, Settings
from battleship_client.troubles import GaveUp, Trouble, Unreachable
from battleship_shared import PROTOCOL
from battleship_shared.address import Address
from battleship_shared.commands import Hello
from battleship_shared.errors import Refusal
from battleship_shared.messages import Error, Welcome
from battleship_shared.text import check_name, name_key
from battleship_shared.wire import read_message

_PASSING = ("rate_limited", "limit_reached", "storage_failed", "server_error", "bad_message")


class Questions(Protocol):
    """How a client puts a question to its player. None means that they gave up."""

    async def text(self, question: str, problem: str, *, secret: bool) -> str | None: ...

    async def confirm(self, question: str) -> bool: ...


class Admission:
    def __init__(self, plan: Plan, settings: Settings, questions: Questions) -> None:
        self.identity: str | None = None
        self.host_key = plan.host_key
        self.distrusted: set[Address] = set()
        self._plan = plan
        self._settings = settings
        self._questions = questions
        self._name = plan.name
        self._password = plan.password
        self._is_own = plan.mode in ("host", "solo")

    async def enter(self, address: Address, patience: float) -> tuple[Link, Welcome]:
        while True:
            link = await dial(address, patience)
            try:
                outcome = await self._greet(link, patience)
            except BaseException:
                link.socket.transport.abort()
                raise
            if isinstance(outcome, Welcome):
                return link, outcome
            # No server waits on a person for its hello, so hang up, ask, and dial again.
            await link.socket.close()
            await outcome()

    async def _greet(self, link: Link, patience: float) -> Welcome | Callable[[], Awaitable[None]]:
        """The welcome, or the question that stands in its way."""
        if self.identity not in (None, link.identity):
            raise Unreachable(f"A different server is now at {link.address}.")
        known = self._settings.saved.servers.get(link.identity, KnownServer())
        has_secrets = known.password or (known.tokens and self._plan.mode != "watch")
        if has_secrets and not self._is_own and str(link.address) not in known.addresses:
            return partial(self._ask_trust, link)
        if self._plan.mode != "watch":
            fallback = "Player" if self._plan.mode == "solo" else None
            self._name = self._name or known.name or self._settings.saved.name or fallback
            if not self._name or (problem := _fault_in(self._name)):
                return partial(self._ask_name, problem if self._name else "")
        reply = await _exchange(link, self._hello(link, known), patience + 3)
        if isinstance(reply, Welcome):
            self._remember(link, reply)
            return reply
        if reply.code in ("name_taken", "bad_name"):
            return partial(self._ask_name, reply.message)
        if reply.code == "wrong_password":
            return partial(self._ask_password, reply.message)
        raise (Unreachable if reply.code in _PASSING else Trouble)(reply.message)

    def _hello(self, link: Link, known: KnownServer) -> Hello:
        name = None if self._plan.mode == "watch" else self._name
        return Hello(
            protocol=PROTOCOL,
            name=name,
            token=name and self._token(link, name),
            password=_sendable(self._password or known.password),
            host_key=_sendable(self.host_key),
        )

    def _token(self, link: Link, name: str) -> str:
        """Saved before it is sent, so that a lost welcome cannot lock the name."""
        fresh = secrets.token_urlsafe(24)
        if self._is_own:
            # Hosts get their own seat back from the host key alone, should their settings go.
            fresh = hashlib.sha256(f"{self.host_key}/{name_key(name)}".encode()).hexdigest()
        known = self._settings.saved.servers.get(link.identity)
        if known and name_key(name) in known.tokens:
            return known.tokens[name_key(name)]
        with self._settings.editing() as saved:
            known = saved.servers.setdefault(link.identity, KnownServer())
            self._trust(known, link.address)
            return known.tokens.setdefault(name_key(name), fresh)

    def _remember(self, link: Link, welcome: Welcome) -> None:
        self.identity = link.identity
        # Usually nothing is new, and then neither a launch nor a reconnect waits for the disk.
        self._note(trial := copy.deepcopy(self._settings.saved), link, welcome.name)
        if trial != self._settings.saved:
            with self._settings.editing() as saved:
                self._note(saved, link, welcome.name)

    def _note(self, saved: Saved, link: Link, name: str | None) -> None:
        known = saved.servers.setdefault(link.identity, KnownServer())
        if name or self._password or not known.tokens:
            self._trust(known, link.address)
        known.password = self._password or known.password
        if name and self._plan.mode == "solo":
            known.name = name
        elif name:
            saved.name = saved.name or name
            # A name from --name is for one terminal. It does not replace the usual one.
            if self._name != self._plan.name and name != saved.name:
                known.name = name

    def _trust(self, known: KnownServer, address: Address) -> None:
        if self._plan.mode != "solo":
            known.addresses = list(dict.fromkeys([str(address), *known.addresses]))

    async def _ask_trust(self, link: Link) -> None:
        if not await self._questions.confirm(
            f"A server you have played on now seems to be at {link.address}. Anyone can claim "
            "that, so check the address on the host's screen. Trust it with your seat?"
        ):
            self.distrusted.add(link.address)
            raise GaveUp(f"Nothing was sent to {link.address}.")
        with self._settings.editing() as saved:
            self._trust(saved.servers.setdefault(link.identity, KnownServer()), link.address)

    async def _ask_name(self, problem: str) -> None:
        name = await self._questions.text("What is your name?", problem, secret=False)
        if name is None:
            raise GaveUp(f"{problem} Give a name to play, or pass one as --name.".strip())
        self._name = name or " "

    async def _ask_password(self, problem: str) -> None:
        self._password = await self._questions.text("What is the password?", problem, secret=True)
        if self._password is None:
            raise GaveUp(f"{problem} You can pass it as --password.")


def _sendable(secret: str | None) -> str | None:
    """One that no server could take goes as a wrong one, and is asked for again."""
    return secret.encode(errors="replace").decode()[:256] if secret else None


def _fault_in(name: str) -> str:
    try:
        check_name(name)
    except Refusal as refusal:
        return refusal.message
    return ""


async def _exchange(link: Link, hello: Hello, patience: float) -> Welcome | Error:
    try:
        async with asyncio.timeout(patience):
            await link.socket.send(hello.model_dump_json(exclude_none=True))
            while not isinstance(reply := read_message(await link.socket.recv()), Welcome | Error):
                pass
            return reply
    except (TimeoutError, ConnectionClosed):
        raise Unreachable(f"{link.address} did not answer our hello. Try again.") from None
    except ValueError:
        raise Trouble(
            f"{link.address} speaks another protocol version. Get its version of the game "
            f"from {link.address.page}"
        ) from None
