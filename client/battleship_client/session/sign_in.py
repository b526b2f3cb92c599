"""Saying hello: which name, token and password to offer, and to whom."""

import asyncio
import hashlib
import secrets
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial

from websockets.exceptions import ConnectionClosed

from battleship_client.errors import (
    Farewell,
    GaveUp,
    OtherRelease,
    SeatMoved,
    SessionError,
    SignedOut,
    Unreachable,
)
from battleship_client.model.typed import typed_code
from battleship_client.session.prompter import LINK_WORD, THATS_ME, Prompter
from battleship_client.session.sockets import OpenSocket, open_socket
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import KnownServer, Saved, Settings
from battleship_shared import PROTOCOL
from battleship_shared.address import Address
from battleship_shared.commands import Hello
from battleship_shared.errors import Refusal
from battleship_shared.messages import AwaitingAdmission, Error, Welcome
from battleship_shared.text import check_name, name_key
from battleship_shared.wire import read_message

_TEMPORARY = ("rate_limited", "limit_reached", "storage_failed", "server_error", "bad_message")
_WHERE_LINKS_ARE = "Get one in your other device's lobby: under Your name, or by typing link."
_SIGNED_OUT = "You are signed out: your name and chat have been erased here."
_MOST_PLAYERS_KEPT = 12
_MOST_TOKENS_CHECKED = 50

_Answer = Welcome | AwaitingAdmission | Error


class SignIn:
    def __init__(self, plan: SessionPlan, settings: Settings, prompter: Prompter) -> None:
        self.identity: str | None = None
        self.host_key = plan.host_key
        self.is_guest = plan.is_guest
        self.takes_seat = True
        """Only when the player has asked: a reconnection must not take it from their phone."""
        self.distrusted: set[Address] = set()
        self._plan = plan
        self._settings = settings
        self._prompter = prompter
        self._name = plan.name
        self._is_one_off = bool(plan.name)
        """A name from --name is for one terminal. It does not replace the usual one."""
        self._link = typed_code(plan.link or "")
        self._password = plan.password
        self._is_reclaiming = False
        self._is_signed_out = plan.is_signed_out

    async def connect(self, address: Address, timeout: float) -> tuple[OpenSocket, Welcome]:
        while True:
            opened = await open_socket(address, timeout)
            try:
                outcome = await self._greet(opened, timeout)
            except BaseException:
                opened.socket.transport.abort()
                raise
            if isinstance(outcome, Welcome):
                self.takes_seat = False
                return opened, outcome
            # No server waits on a person for its hello, so hang up, ask, and dial again.
            await opened.socket.close()
            await outcome()

    def renamed(self, new: str) -> None:
        """Save the player's new name, and file their token under it."""
        if self._plan.is_guest:
            return
        old, self._name = name_key(self._name or ""), new
        with self._settings.editing() as saved:
            known = saved.servers.setdefault(self.identity or "", KnownServer())
            # The same command line must still lead back to the same seat.
            keeps_old = old == name_key(self._plan.name or "")
            if token := known.tokens.get(old) if keeps_old else known.tokens.pop(old, None):
                known.tokens[name_key(new)] = token
            _replace_name(saved, known, old, new)

    def sign_out(self) -> SessionError:
        """Drop the forgotten player's name and token, and return the error that says so."""
        if self._plan.is_guest:
            return Farewell(f"{_SIGNED_OUT} Connect again to play under a new name.")
        self._sign_out_of(self.identity or "")
        return SignedOut(_SIGNED_OUT)

    def others_tokens(self) -> tuple[str, ...]:
        """The tokens of the other people who have played on this server from this computer."""
        known = self._settings.saved.servers.get(self.identity or "")
        if not known or self._plan.mode == "watch":
            return ()
        tokens = {*known.tokens.values()} - {known.tokens.get(self._token_key)}
        return tuple(tokens)[:_MOST_TOKENS_CHECKED]

    def drop_tokens(self, identity: str, tokens: Collection[str | None]) -> None:
        """Delete tokens from the settings, with every name and link that leads to them."""
        with self._settings.editing() as saved:
            known = saved.servers.setdefault(identity, KnownServer())
            for key in [key for key, token in known.tokens.items() if token in tokens]:
                del known.tokens[key]
                _replace_name(saved, known, key, "")

    def _sign_out_of(self, identity: str) -> None:
        known = self._settings.saved.servers.get(identity, KnownServer())
        self.drop_tokens(identity, [known.tokens.get(self._token_key)])
        self._name, self._link, self._is_signed_out = None, "", True

    async def _greet(
        self, opened: OpenSocket, timeout: float
    ) -> Welcome | Callable[[], Awaitable[None]]:
        """Say hello. Return the welcome, or a question that must be answered first."""
        if self.identity not in (None, opened.identity):
            raise Unreachable(f"A different server is now at {opened.address}.")
        if self._plan.is_guest:
            return await self._greet_as_guest(opened, timeout)

        known = self._settings.saved.servers.get(opened.identity, KnownServer())
        has_secrets = known.password or (known.tokens and self._plan.mode != "watch")
        is_trusted = self._plan.runs_own_server or str(opened.address) in known.addresses
        if has_secrets and not is_trusted:
            return partial(self._ask_trust, opened)
        if self._is_signed_out:
            return self._ask_name_again
        if self._plan.mode != "watch" and not self._link:
            fallback = "Player" if self._plan.is_solo else None
            self._name = self._name or known.name or self._settings.saved.name or fallback
            if not self._name or (problem := _name_problem(self._name)):
                return partial(self._ask_name, problem if self._name else "")

        hello = self._hello(opened, known)
        self._is_reclaiming = False
        reply: _Answer | None = await _exchange(opened, hello, timeout + 3)
        if isinstance(reply, AwaitingAdmission):
            reply = await self._await_admission(opened, reply, timeout)
        if isinstance(reply, Welcome):
            self._remember(opened, reply.name, reply.token or hello.token)
            return reply
        if not reply or reply.code == "name_taken":
            return partial(self._offer_ways_back_in, f"The name {self._name} is taken.")
        if hello.reclaim and reply.code in ("not_admitted", "limit_reached", "rate_limited"):
            return partial(self._offer_ways_back_in, reply.message)
        if reply.code == "forgotten" and not self.identity:
            self._sign_out_of(opened.identity)
            return self._ask_name_again
        if reply.code == "bad_name":
            return partial(self._ask_name, reply.message)
        if self._link and reply.code in ("bad_link", "rate_limited"):
            return partial(self._ask_link_again, opened, reply.message)
        if reply.code == "wrong_password":
            return partial(self._ask_password, reply.message)
        raise self._error_for(reply)

    async def _greet_as_guest(self, opened: OpenSocket, timeout: float) -> Welcome:
        """Say hello for an SSH guest, who is asked nothing and has no secret saved."""
        token, password = self._plan.guest_token, _sendable(self._password)
        hello = Hello(protocol=PROTOCOL, token=token, password=password, take_seat=self.takes_seat)
        reply = await _exchange(opened, hello, timeout + 3)
        if isinstance(reply, Error):
            raise self._error_for(reply, "Connect again.")
        if not isinstance(reply, Welcome) or not reply.name:
            raise SessionError("You are no longer signed in. Connect again.")
        self.identity = opened.identity
        return reply

    def _error_for(self, refusal: Error, advice: str = "") -> SessionError:
        if refusal.code == "forgotten":
            return self.sign_out()
        failure = Unreachable if refusal.code in _TEMPORARY else SessionError
        failure = SeatMoved if refusal.code == "playing_elsewhere" else failure
        return failure(f"{refusal.message} {advice}".strip())

    def _hello(self, opened: OpenSocket, known: KnownServer) -> Hello:
        is_player = self._plan.mode != "watch"
        return Hello(
            protocol=PROTOCOL,
            name=self._name if is_player and not self._link else None,
            token=self._token(opened) if is_player else None,
            link=self._link if is_player and self._link else None,
            password=_sendable(self._password or known.password),
            host_key=self._host_key_for(opened.address),
            reclaim=self._is_reclaiming,
            take_seat=self.takes_seat,
        )

    def _host_key_for(self, address: Address) -> str | None:
        """The host key, only for an address that its owner typed: identities can be faked."""
        plan = self._plan
        if plan.runs_own_server or (address == plan.address and not plan.was_found):
            return _sendable(self.host_key)
        if self.host_key:
            self._settings.warn(
                f"Your host key was not sent to {address}, since you did not type that address. "
                f"If it is the host's, run: battleship {plan.mode} {address} --host-key KEY"
            )
        return None

    @property
    def _token_key(self) -> str:
        """What the token is saved under: the name's key, or the link code that was used."""
        return f"LINK {self._link}" if self._link else name_key(self._name or "")

    def _token(self, opened: OpenSocket) -> str:
        """The token to send. It is saved first, so that a lost welcome cannot lock the name."""
        key, fresh = self._token_key, secrets.token_urlsafe(24)
        known = self._settings.saved.servers.get(opened.identity)
        if self._plan.runs_own_server and not self._link and not known:
            # Hosts get their first seat back from the host key alone, should their settings go.
            fresh = hashlib.sha256(f"{self.host_key}/{key}".encode()).hexdigest()
        if known and key in known.tokens:
            return known.tokens[key]
        with self._settings.editing() as saved:
            known = saved.servers.setdefault(opened.identity, KnownServer())
            self._trust(known, opened.address)
            return known.tokens.setdefault(key, fresh)

    def _remember(self, opened: OpenSocket, name: str | None, token: str | None) -> None:
        self.identity = opened.identity
        if self._link:
            self._link, self._is_one_off = "", False
        self._name = name
        with self._settings.editing() as saved:
            known = saved.servers.setdefault(opened.identity, KnownServer())
            if name and token:
                # After a link, or a rename on another device, it is not the name that was sent.
                known.tokens[name_key(name)] = token
            if name or self._password or not known.tokens:
                self._trust(known, opened.address)
            known.password = self._password or known.password
            if name and self._plan.is_solo:
                known.name = name
            elif name:
                saved.name = saved.name or name
                if not self._is_one_off and name != (known.name or saved.name):
                    known.name = name
                if name_key(name) not in map(name_key, [saved.name, *saved.players]):
                    saved.players = [*saved.players, name][-_MOST_PLAYERS_KEPT:]

    def _trust(self, known: KnownServer, address: Address) -> None:
        if not self._plan.is_solo:
            known.addresses = list(dict.fromkeys([str(address), *known.addresses]))

    async def _ask_trust(self, opened: OpenSocket) -> None:
        if not await self._prompter.confirm(
            f"A host you have played with now seems to be at {opened.address}. Anyone can claim "
            "that, so check the address on the host's screen. Sign in there?"
        ):
            self.distrusted.add(opened.address)
            raise GaveUp(f"Nothing was sent to {opened.address}.")
        with self._settings.editing() as saved:
            self._trust(saved.servers.setdefault(opened.identity, KnownServer()), opened.address)

    async def _ask_name(self, problem: str) -> None:
        name = await self._prompter.prompt("What is your name?", problem, secret=False)
        if name is None:
            raise GaveUp(f"{problem} Give a name to play, or pass one as --name.".strip())
        await self._take_name(name or " ")

    async def _ask_name_again(self) -> None:
        """Ask a forgotten player for a name, ignoring the saved ones and the command line's."""
        try:
            await self._ask_name(_SIGNED_OUT)
        except GaveUp:
            if self._plan.is_signed_out:
                raise Farewell(_SIGNED_OUT) from None
            raise
        self._is_signed_out = False

    async def _offer_ways_back_in(self, problem: str) -> None:
        answer = await self._prompter.name_is_taken(problem)
        if answer is None:
            raise GaveUp(
                f"{problem} Pass another name as --name. If this one is yours, join again and "
                f"choose {THATS_ME}, or pass a code from your other device as --link."
            )
        self._is_reclaiming = name_key(answer) == name_key(THATS_ME)
        if not self._is_reclaiming:
            await self._take_name(answer)

    async def _await_admission(
        self, opened: OpenSocket, waiting: AwaitingAdmission, timeout: float
    ) -> Welcome | Error | None:
        """Wait to be let in under a taken name. None means that the player stopped waiting."""
        answer = asyncio.create_task(_answer(opened, waiting.time_left + timeout))
        patience = asyncio.create_task(self._prompter.await_admission(waiting.word, waiting.text))
        try:
            await asyncio.wait([answer, patience], return_when=asyncio.FIRST_COMPLETED)
            reply = answer.result() if answer.done() else None
        finally:
            answer.cancel()
            patience.cancel()
        # Its dialog must be gone before another opens.
        await asyncio.wait([patience])
        return None if isinstance(reply, AwaitingAdmission) else reply

    async def _take_name(self, typed: str) -> None:
        word, _, code = typed.strip().partition(" ")
        if word.lower() != LINK_WORD:
            self._name, self._is_one_off = typed, False
        elif code:
            self._link = typed_code(code)
        else:
            await self._ask_link(_WHERE_LINKS_ARE)

    async def _ask_link(self, problem: str) -> None:
        """Ask for a link code. With none, the player signs in by name."""
        code = await self._prompter.prompt("What is the sign-in code?", problem, secret=False)
        if code is None and self._plan.link:
            raise GaveUp(problem)
        self._link = typed_code(code or "")

    async def _ask_link_again(self, opened: OpenSocket, problem: str) -> None:
        with self._settings.editing() as saved:
            saved.servers.get(opened.identity, KnownServer()).tokens.pop(self._token_key, None)
        await self._ask_link(problem)

    async def _ask_password(self, problem: str) -> None:
        self._password = await self._prompter.prompt("What is the password?", problem, secret=True)
        if self._password is None:
            raise GaveUp(f"{problem} You can pass it as --password.")


def _replace_name(saved: Saved, known: KnownServer, old: str, new: str) -> None:
    """Replace a saved name, except on other servers where it has a seat."""
    if name_key(known.name) == old:
        known.name = new
    if name_key(saved.name) == old:
        for other in saved.servers.values():
            if other is not known and old in other.tokens:
                other.name = other.name or saved.name
        saved.name = new
    players = (new if name_key(name) == old else name for name in saved.players)
    saved.players = list(filter(None, players))


def _sendable(secret: str | None) -> str | None:
    """A secret made fit to send. One that no server could take is then just a wrong one."""
    return secret.encode(errors="replace").decode()[:256] if secret else None


def _name_problem(name: str) -> str:
    try:
        check_name(name)
    except Refusal as refusal:
        return refusal.message
    return ""


async def _exchange(opened: OpenSocket, hello: Hello, timeout: float) -> _Answer:
    # A full server waits only a moment for a hello, and says why before it hangs up.
    with suppress(ConnectionClosed):
        await opened.socket.send(hello.model_dump_json(exclude_none=True))
    return await _answer(opened, timeout)


async def _answer(opened: OpenSocket, timeout: float) -> _Answer:
    try:
        async with asyncio.timeout(timeout):
            reply = read_message(await opened.socket.recv())
    except (TimeoutError, ConnectionClosed):
        raise Unreachable(f"{opened.address} did not answer our hello. Try again.") from None
    except ValueError:
        raise OtherRelease(opened.address) from None
    if not isinstance(reply, _Answer):
        raise OtherRelease(opened.address)
    return reply
