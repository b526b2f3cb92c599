"""A connection to one server that reconnects by itself, and resends what is safe to resend."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed

from battleship_client.clock import Clock
from battleship_client.discovery import find_servers
from battleship_client.errors import CommandFailed, GaveUp, SessionError, Unreachable
from battleship_client.own_server import OwnServer
from battleship_client.session.events import ConnectionChanged
from battleship_client.session.requests import PendingRequest, PendingRequests
from battleship_client.session.sign_in import SignIn
from battleship_client.session.sockets import OpenSocket
from battleship_client.settings import Settings
from battleship_shared.address import Address
from battleship_shared.commands import Command, ItsReply, Request, read_reply
from battleship_shared.errors import Close
from battleship_shared.messages import Error, Message, Ok, Progress, Welcome
from battleship_shared.replies import Reply, UnreadableReply
from battleship_shared.wire import read_message

_FIRST_TRY_SECONDS = 6
# Short tries, close together: play must resume within moments of the network's return.
_RETRY_SECONDS = 2
_RETRY_PAUSE = 0.25
# Most breaks are over by then.
_SEARCH_AFTER_SECONDS = 3
_FINAL_CLOSES: dict[int | None, str] = {
    Close.REPLACED: "Your seat has moved to another terminal. For a second player, use --name.",
    Close.REMOVED: "The host has removed you from this server.",
}
_GUEST_REPLACED = "Your seat has moved to another terminal. Connect again to play here."
_NOT_SENT = "You are offline, so that was not sent. Try again once you are back."
_UNREADABLE = "The server's answer could not be read. It may be a newer version of the game."


class UnreadableView(NamedTuple):
    game: str


News = Message | ConnectionChanged | UnreadableView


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
        self._sign_in = sign_in
        self._settings = settings
        self._own_server = own_server
        self._deliver = deliver
        self._pending = PendingRequests(clock)
        self._background: set[asyncio.Task[None]] = set()
        self._opened: OpenSocket | None = None

    @property
    def address(self) -> Address:
        """The one that was dialled."""
        assert self._opened
        return self._opened.address

    async def run(self) -> None:
        """Deliver messages, reconnecting as need be, until an error that will not pass."""
        while opened := self._opened:
            waiting = self._pending.unanswered()
            self._set_online(True)
            for request in waiting:
                await self._send(request)

            with suppress(ConnectionClosed):
                async for frame in opened.socket:
                    self._receive(frame)

            if self._sign_in.is_guest and opened.socket.close_code == Close.REPLACED:
                raise SessionError(_GUEST_REPLACED)
            if reason := _FINAL_CLOSES.get(opened.socket.close_code):
                raise SessionError(reason)
            self._pending.suspend()
            self._set_online(False)
            await self._reconnect(opened.address)

    async def request(self, command: Request[ItsReply]) -> ItsReply:
        """One that is safe to resend waits out any break. Another fails, as it may have landed."""
        assert isinstance(command, Command)
        if not self.online and not command.is_safe_to_resend:
            raise CommandFailed(_NOT_SENT)

        with self._pending.track(command) as request:
            if self.online:
                await self._send(request)
            answer = await request.answer

        if isinstance(answer, Error):
            raise CommandFailed(answer.message)
        try:
            return read_reply(command, answer)
        except UnreadableReply:
            raise CommandFailed(_UNREADABLE) from None

    def send(self, command: Request[Reply]) -> None:
        """For housekeeping, whose answer nobody waits for."""

        async def ask() -> None:
            with suppress(CommandFailed):
                await self.request(command)

        self.in_background(ask())

    def in_background(self, work: Coroutine[object, object, None]) -> None:
        """Until it is done, or the connection is closed."""
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._background.discard)

    def renamed(self, name: str) -> None:
        self.welcome = replace(self.welcome, name=name)
        self._sign_in.renamed(name)

    async def close(self) -> None:
        for task in self._background:
            task.cancel()
        if self._opened:
            await self._opened.socket.close()

    async def _send(self, request: PendingRequest) -> None:
        assert self._opened
        request.start_clock()
        with suppress(ConnectionClosed):
            await self._opened.socket.send(request.command.model_dump_json(exclude_none=True))

    def _receive(self, frame: str | bytes) -> None:
        try:
            message = read_message(frame)
        except ValueError:
            self._report_unreadable(frame)
            return
        if isinstance(message, Progress):
            self._pending.extend_reviews()
        if isinstance(message, Ok | Error):
            self._pending.settle(message)
        elif message:
            self._deliver(message)

    def _report_unreadable(self, frame: str | bytes) -> None:
        """A lost answer times out, but a lost view may be the one that gives a player the turn."""
        with suppress(ValueError, RecursionError):
            match json.loads(frame):
                case {"type": "view", "game": str(code)} if code.isalnum():
                    self._deliver(UnreadableView(code))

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
        while True:
            found = await find_servers(self._settings)
            sightings[:] = [s.address for s in found if s.identity == self._sign_in.identity]
            await asyncio.sleep(1)
