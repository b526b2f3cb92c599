"""A connection to one server that reconnects by itself, and resends what is safe to resend."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import cast

from websockets.exceptions import ConnectionClosed

from battleship_client.clock import Clock
from battleship_client.errors import (
    CommandFailed,
    GaveUp,
    OtherRelease,
    SeatMoved,
    SessionError,
    Unreachable,
)
from battleship_client.own_server import OwnServer
from battleship_client.session.events import ConnectionChanged
from battleship_client.session.requests import PendingRequest, PendingRequests
from battleship_client.session.sign_in import SignIn
from battleship_client.session.sockets import OpenSocket
from battleship_client.settings import Settings
from battleship_shared.address import Address
from battleship_shared.commands import CheckTokens, Command, ItsReply, Request
from battleship_shared.errors import Close
from battleship_shared.messages import Error, Message, Ok, Progress, Welcome
from battleship_shared.wire import read_message

_FIRST_TRY_SECONDS = 6
# Short tries, close together: play must resume within moments of the network's return.
_RETRY_SECONDS = 2
_RETRY_PAUSE = 0.25
# Most breaks are over by then.
_SEARCH_AFTER_SECONDS = 3
_SERVER_CHECK_SECONDS = 1
_SEAT_MOVED = "You are now playing on another terminal or phone."
_REMOVED = "The host has removed you."
_NO_SEAT = "You are not playing here just now, so that was not sent."
_NOT_SENT = "You are offline, so that was not sent. Try again once you are back."


News = Message | ConnectionChanged


class Connection:
    welcome: Welcome

    def __init__(
        self,
        sign_in: SignIn,
        settings: Settings,
        own_server: OwnServer | None,
        clock: Clock,
        deliver: Callable[[News], None],
    ) -> None:
        self.online = False
        self.unseated = ""
        """Why this client, whose server is still running, has no connection to it."""
        self._is_wanted_back = asyncio.Event()
        self._sign_in = sign_in
        self._settings = settings
        self._own_server = own_server
        self._deliver = deliver
        self._pending = PendingRequests(clock)
        self._background: set[asyncio.Task[None]] = set()
        self._opened: OpenSocket | None = None

    async def run(self) -> None:
        """Deliver messages, reconnecting as need be, until an error that will not pass."""
        while opened := self._opened:
            try:
                await self._listen(opened)
                self._go_offline()
                await self._reconnect(opened.address)
            except SeatMoved:
                advice = "For a second player, use --name."
                advice = "Connect again to play here." if self._sign_in.is_guest else advice
                await self._keep_serving(SeatMoved(f"{_SEAT_MOVED} {advice}"), _SEAT_MOVED)
            except SessionError as error:
                await self._keep_serving(error, str(error))

    def play_here(self) -> None:
        self._is_wanted_back.set()

    async def _listen(self, opened: OpenSocket) -> None:
        """Receive frames until the socket closes, and raise if it has closed for good."""
        waiting = self._pending.unanswered()
        self._set_online(True)
        for request in waiting:
            await self._send(request)

        with suppress(ConnectionClosed):
            async for frame in opened.socket:
                self._receive(frame, opened.address)

        if opened.socket.close_code == Close.REPLACED:
            raise SeatMoved
        if opened.socket.close_code == Close.REMOVED:
            raise SessionError(_REMOVED)

    async def _keep_serving(self, error: SessionError, why: str) -> None:
        """Keep a host's server up after they lose their seat, until they play here again.

        For anyone else, the error ends the session.
        """
        server = self._own_server
        if not server or not server.is_hosting:
            raise error
        await self._close_socket()
        self.unseated = why
        self._go_offline()
        while self.unseated:
            self._is_wanted_back.clear()
            while not self._is_wanted_back.is_set():
                await server.keep_running()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._is_wanted_back.wait(), _SERVER_CHECK_SECONDS)
            self._sign_in.takes_seat = True
            try:
                await self.open(server.address)
                self.unseated = ""
            except SessionError as refusal:
                self.unseated = str(refusal)
                self._set_online(False)

    def _go_offline(self) -> None:
        self._pending.suspend()
        self._set_online(False)

    async def request(self, command: Request[ItsReply]) -> ItsReply:
        """Send a command and await its reply. Only one that is safe to resend outlasts a break."""
        assert isinstance(command, Command)
        if self.unseated and command.sender != "anyone":
            raise CommandFailed(_NO_SEAT)
        if not self.online and not command.is_safe_to_resend:
            raise CommandFailed(_NOT_SENT)

        with self._pending.track(command) as request:
            if self.online:
                await self._send(request)
            answer = await request.answer

        if isinstance(answer, Error):
            raise CommandFailed(answer.message)
        return cast(ItsReply, answer)

    def send(self, command: Request[Ok]) -> None:
        """Send a command without waiting for its answer."""

        async def ask() -> None:
            with suppress(CommandFailed):
                await self.request(command)

        self.in_background(ask())

    def in_background(self, work: Coroutine[object, object, None]) -> None:
        """Run this until it is done or the connection is closed."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._background.discard)

    def renamed(self, name: str) -> None:
        self.welcome = replace(self.welcome, name=name)
        self._sign_in.renamed(name)

    async def drop_forgotten_players(self) -> None:
        """Take those whom the server has forgotten off this computer's list of players."""
        if tokens := self._sign_in.others_tokens():
            with suppress(CommandFailed):
                if gone := (await self.request(CheckTokens(tokens=tokens))).forgotten:
                    self._sign_in.drop_tokens(self._sign_in.identity or "", gone)

    async def close(self) -> None:
        for task in self._background:
            task.cancel()
        await self._close_socket()

    async def _close_socket(self) -> None:
        if self._opened:
            await self._opened.socket.close()

    async def _send(self, request: PendingRequest) -> None:
        assert self._opened
        request.start_clock()
        with suppress(ConnectionClosed):
            await self._opened.socket.send(request.command.model_dump_json(exclude_none=True))

    def _receive(self, frame: str | bytes, address: Address) -> None:
        try:
            if isinstance(message := read_message(frame), Ok | Error):
                self._pending.resolve(message, frame)
        except ValueError:
            raise OtherRelease(address) from None
        if isinstance(message, Error) and message.code == "forgotten":
            raise self._sign_in.sign_out()
        if isinstance(message, Progress):
            self._pending.extend_reviews()
        self._deliver(message)

    def _set_online(self, online: bool) -> None:
        self.online = online
        self._deliver(ConnectionChanged(online))

    async def open(self, address: Address | None, timeout: float = _FIRST_TRY_SECONDS) -> None:
        if self._own_server:
            await self._own_server.keep_running()
            address = self._own_server.address
            self._sign_in.host_key = self._own_server.host_key
        assert address
        self._opened, self.welcome = await self._sign_in.connect(address, timeout)

    async def _reconnect(self, address: Address) -> None:
        sightings: list[Address] = []
        # A server on this machine cannot have moved.
        is_here = address.is_loopback or self._sign_in.is_guest
        search = None if is_here else asyncio.create_task(self._search(sightings))
        try:
            while True:
                await asyncio.sleep(_RETRY_PAUSE)
                with suppress(Unreachable):
                    return await self.open(address, _RETRY_SECONDS)
                for moved in set(sightings) - {address} - self._sign_in.distrusted:
                    with suppress(Unreachable, GaveUp):
                        return await self.open(moved, _RETRY_SECONDS)
        finally:
            if search:
                search.cancel()

    async def _search(self, sightings: list[Address]) -> None:
        """Keep the list filled with the addresses at which this server is announced."""
        await asyncio.sleep(_SEARCH_AFTER_SECONDS)
        # Few sessions ever search, and mDNS is slow to import.
        from battleship_client.discovery import find_servers

        while True:
            found = await find_servers(self._settings)
            sightings[:] = [s.address for s in found if s.identity == self._sign_in.identity]
            await asyncio.sleep(1)
