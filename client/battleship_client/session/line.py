"""A line to one server that mends itself, and resends what is safe to resend."""

import asyncio
import importlib
import itertools
from collections.abc import Callable
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from battleship_client.own_server import OwnServer
from battleship_client.session.admission import Admission
from battleship_client.session.events import LinkChanged
from battleship_client.session.link import Link
from battleship_client.settings import Settings
from battleship_client.troubles import GaveUp, NotDone, Trouble, Unreachable
from battleship_shared.address import Address
from battleship_shared.commands import Command, is_safe_to_resend
from battleship_shared.errors import Close
from battleship_shared.messages import Error, Message, Ok, Welcome
from battleship_shared.wire import read_message

_FIRST_PATIENCE = 6
# Short tries, close together: play must resume within moments of the network's return.
_RETRY_PATIENCE = 2
_RETRY_PAUSE = 0.25
_FINAL: dict[int | None, str] = {
    Close.REPLACED: "Your seat has moved to another terminal. For a second player, use --name.",
    Close.REMOVED: "The host has removed you from this server.",
}


class Line:
    welcome: Welcome

    def __init__(
        self,
        admission: Admission,
        settings: Settings,
        own_server: OwnServer | None,
        deliver: Callable[[Message | LinkChanged], None],
    ) -> None:
        self.online = False
        self._admission = admission
        self._settings = settings
        self._own_server = own_server
        self._deliver = deliver
        self._ids = itertools.count(1)
        self._pending: dict[int, tuple[Command, asyncio.Future[Ok | Error]]] = {}
        self._link: Link | None = None

    async def open(self, address: Address | None) -> None:
        await self._connect(address, _FIRST_PATIENCE)

    async def run(self) -> None:
        """Deliver messages, reconnecting as need be, until there is trouble that cannot pass."""
        while link := self._link:
            self._set_online(True)
            with suppress(ConnectionClosed):
                for command, _ in list(self._pending.values()):
                    await link.socket.send(command.model_dump_json(exclude_none=True))
                async for frame in link.socket:
                    self._take(frame)
            if final := _FINAL.get(link.socket.close_code):
                raise Trouble(final)
            self._set_online(False)
            await self._reconnect(link.address)

    async def ask(self, command: Command) -> Ok:
        """One that is safe to resend waits out any break. Another fails, as it may have landed."""
        if not self.online and not is_safe_to_resend(command):
            raise NotDone("You are offline, so that was not sent. Try again once you are back.")
        command = command.model_copy(update={"id": next(self._ids)})
        answer = asyncio.get_running_loop().create_future()
        self._pending[command.id] = command, answer
        try:
            if self.online and self._link:
                with suppress(ConnectionClosed):
                    await self._link.socket.send(command.model_dump_json(exclude_none=True))
            reply: Ok | Error = await answer
        finally:
            del self._pending[command.id]
        if isinstance(reply, Error):
            raise NotDone(reply.message)
        return reply

    async def close(self) -> None:
        if self._link:
            await self._link.socket.close()

    def _take(self, frame: str | bytes) -> None:
        try:
            message = read_message(frame)
        except ValueError:
            # A later server may use a value that this version has never heard of.
            return
        if isinstance(message, Ok | Error):
            self._settle(message)
        elif message:
            self._deliver(message)

    def _settle(self, reply: Ok | Error) -> None:
        if reply.id in self._pending and not (answer := self._pending[reply.id][1]).done():
            answer.set_result(reply)

    def _set_online(self, online: bool) -> None:
        self.online = online
        for id, (command, _) in self._pending.items():
            if not is_safe_to_resend(command):
                doubt = "The connection dropped just then. Check whether that went through."
                self._settle(Error(id=id, code="offline", message=doubt))
        self._deliver(LinkChanged(online))

    async def _connect(self, address: Address | None, patience: float) -> None:
        if self._own_server:
            await self._own_server.keep_running()
            address, self._admission.host_key = self._own_server.address, self._own_server.host_key
        assert address
        self._link, self.welcome = await self._admission.enter(address, patience)

    async def _reconnect(self, address: Address) -> None:
        sightings: list[Address] = []
        # A server on this machine cannot have moved.
        search = None if address.is_loopback else asyncio.create_task(self._search(sightings))
        try:
            while True:
                await asyncio.sleep(_RETRY_PAUSE)
                with suppress(Unreachable):
                    return await self._connect(address, _RETRY_PATIENCE)
                for moved in set(sightings) - {address} - self._admission.distrusted:
                    with suppress(Unreachable, GaveUp):
                        return await self._connect(moved, _RETRY_PATIENCE)
        finally:
            if search:
                search.cancel()

    async def _search(self, sightings: list[Address]) -> None:
        # Most breaks are over by then, and need not wait on loading the search.
        await asyncio.sleep(3)
        await asyncio.to_thread(importlib.import_module, "battleship_client.discovery")
        from battleship_client.discovery import look

        while True:
            found = await look(self._settings)
            sightings[:] = [s.address for s in found if s.identity == self._admission.identity]
            await asyncio.sleep(1)
