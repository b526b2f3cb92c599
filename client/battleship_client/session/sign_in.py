"""Saying hello: which name, token and password to offer, and to whom."""

import asyncio
import copy
import hashlib
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from websockets.exceptions import ConnectionClosed

from battleship_client.errors import GaveUp, SessionError, Unreachable
from battleship_client.plan import Plan
from battleship_client.session.sockets import OpenSocket, open_socket
from battleship_client.settings import KnownServer, Saved, Settings
from battleship_shared import PROTOCOL
from battleship_shared.address import Address
from battleship_shared.commands import Hello
from battleship_shared.errors import Refusal
from battleship_shared.messages import Error, Welcome
from battleship_shared.text import check_name, name_key
from battleship_shared.wire import read_message

_TEMPORARY = ("rate_limited", "limit_reached", "storage_failed", "server_error", "bad_message")


class Prompter(Protocol):
    """How a client puts a question to its player. None means that they gave up."""

    async def prompt(self, question: str, problem: str, *, secret: bool) -> str | None: ...

    async def confirm(self, question: str) -> bool: ...


class SignIn:
    def __init__(self, plan: Plan, settings: Settings, prompter: Prompter) -> None:
        self.identity: str | None = None
        self.host_key = plan.host_key
        self.distrusted: set[Address] = set()
        self._plan = plan
        self._settings = settings
        self._prompter = prompter
        self._name = plan.name
        self._password = plan.password
        self._is_own = plan.mode in ("host", "solo")

    async def connect(self, address: Address, timeout: float) -> tuple[OpenSocket, Welcome]:
        while True:
            opened = await open_socket(address, timeout)
            try:
                outcome = await self._greet(opened, timeout)
            except BaseException:
                opened.socket.transport.abort()
                raise
            if isinstance(outcome, Welcome):
                return opened, outcome
            # No server waits on a person for its hello, so hang up, ask, and dial again.
            await opened.socket.close()
            await outcome()

    async def _greet(
        self, opened: OpenSocket, timeout: float
    ) -> Welcome | Callable[[], Awaitable[None]]:
        """The welcome, or the question that stands in its way."""
        if self.identity not in (None, opened.identity):
            raise Unreachable(f"A different server is now at {opened.address}.")
        known = self._settings.saved.servers.get(opened.identity, KnownServer())
        has_secrets = known.password or (known.tokens and self._plan.mode != "watch")
        if has_secrets and not self._is_own and str(opened.address) not in known.addresses:
            return partial(self._ask_trust, opened)
        if self._plan.mode != "watch":
            fallback = "Player" if self._plan.mode == "solo" else None
            self._name = self._name or known.name or self._settings.saved.name or fallback
            if not self._name or (problem := _name_problem(self._name)):
                return partial(self._ask_name, problem if self._name else "")
        reply = await _exchange(opened, self._hello(opened, known), timeout + 3)
        if isinstance(reply, Welcome):
            self._remember(opened, reply)
            return reply
        if reply.code in ("name_taken", "bad_name"):
            return partial(self._ask_name, reply.message)
        if reply.code == "wrong_password":
            return partial(self._ask_password, reply.message)
        raise (Unreachable if reply.code in _TEMPORARY else SessionError)(reply.message)

    def _hello(self, opened: OpenSocket, known: KnownServer) -> Hello:
        name = None if self._plan.mode == "watch" else self._name
        return Hello(
            protocol=PROTOCOL,
            name=name,
            token=name and self._token(opened, name),
            password=_sendable(self._password or known.password),
            host_key=_sendable(self.host_key),
        )

    def _token(self, opened: OpenSocket, name: str) -> str:
        """Saved before it is sent, so that a lost welcome cannot lock the name."""
        fresh = secrets.token_urlsafe(24)
        if self._is_own:
            # Hosts get their own seat back from the host key alone, should their settings go.
            fresh = hashlib.sha256(f"{self.host_key}/{name_key(name)}".encode()).hexdigest()
        known = self._settings.saved.servers.get(opened.identity)
        if known and name_key(name) in known.tokens:
            return known.tokens[name_key(name)]
        with self._settings.editing() as saved:
            known = saved.servers.setdefault(opened.identity, KnownServer())
            self._trust(known, opened.address)
            return known.tokens.setdefault(name_key(name), fresh)

    def _remember(self, opened: OpenSocket, welcome: Welcome) -> None:
        self.identity = opened.identity
        # Usually nothing is new, and then neither a launch nor a reconnect waits for the disk.
        self._note(trial := copy.deepcopy(self._settings.saved), opened, welcome.name)
        if trial != self._settings.saved:
            with self._settings.editing() as saved:
                self._note(saved, opened, welcome.name)

    def _note(self, saved: Saved, opened: OpenSocket, name: str | None) -> None:
        known = saved.servers.setdefault(opened.identity, KnownServer())
        if name or self._password or not known.tokens:
            self._trust(known, opened.address)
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

    async def _ask_trust(self, opened: OpenSocket) -> None:
        if not await self._prompter.confirm(
            f"A server you have played on now seems to be at {opened.address}. Anyone can claim "
            "that, so check the address on the host's screen. Trust it with your seat?"
        ):
            self.distrusted.add(opened.address)
            raise GaveUp(f"Nothing was sent to {opened.address}.")
        with self._settings.editing() as saved:
            self._trust(saved.servers.setdefault(opened.identity, KnownServer()), opened.address)

    async def _ask_name(self, problem: str) -> None:
        name = await self._prompter.prompt("What is your name?", problem, secret=False)
        if name is None:
            raise GaveUp(f"{problem} Give a name to play, or pass one as --name.".strip())
        self._name = name or " "

    async def _ask_password(self, problem: str) -> None:
        self._password = await self._prompter.prompt("What is the password?", problem, secret=True)
        if self._password is None:
            raise GaveUp(f"{problem} You can pass it as --password.")


def _sendable(secret: str | None) -> str | None:
    """One that no server could take goes as a wrong one, and is asked for again."""
    return secret.encode(errors="replace").decode()[:256] if secret else None


def _name_problem(name: str) -> str:
    try:
        check_name(name)
    except Refusal as refusal:
        return refusal.message
    return ""


async def _exchange(opened: OpenSocket, hello: Hello, timeout: float) -> Welcome | Error:
    try:
        async with asyncio.timeout(timeout):
            await opened.socket.send(hello.model_dump_json(exclude_none=True))
            while not isinstance(
                reply := read_message(await opened.socket.recv()), Welcome | Error
            ):
                pass
            return reply
    except (TimeoutError, ConnectionClosed):
        raise Unreachable(f"{opened.address} did not answer our hello. Try again.") from None
    except ValueError:
        raise SessionError(
            f"{opened.address} speaks another protocol version. Get its version of the game "
            f"from {opened.address.page}"
        ) from None
