"""One WebSocket's life: a hello, then commands in and frames out."""

import asyncio
import logging
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from battleship_server import config
from battleship_server.net import greeting, transport
from battleship_server.net.rate_limit import Allowance
from battleship_server.net.service import Service
from battleship_server.night.dispatch import dispatch
from battleship_server.night.people.guest import Guest
from battleship_shared import IDENTITY_HEADER
from battleship_shared.address import Address
from battleship_shared.commands import AnyCommand
from battleship_shared.errors import Close, Refusal
from battleship_shared.messages import AwaitingAdmission, Error, Probe
from battleship_shared.wire import Unreadable, read_command, read_hello

log = logging.getLogger(__name__)

_SLOW_COMMANDS_AT_ONCE = 4


async def serve_socket(service: Service, socket: WebSocket, reached_at: Address | None) -> None:
    if obstacle := service.gate.origins.obstacle(socket.headers.get("origin"), socket.headers):
        service.gate.origins.report(obstacle)
        await socket.close()
        return
    identity = IDENTITY_HEADER.encode(), service.night.db.identity.encode()
    service.connections += 1
    try:
        await socket.accept(headers=[identity])
        await Connection(service, socket, reached_at).run()
    except (WebSocketDisconnect, OSError):
        pass
    finally:
        service.connections -= 1


class Connection:
    def __init__(self, service: Service, socket: WebSocket, reached_at: Address | None) -> None:
        rate = service.config.rate_limit
        self._service = service
        self._night = service.night
        self._socket = socket
        self._outbox: transport.WebSocket = socket.scope["state"].pop("outbox")
        self._guest = Guest(outbox=self._outbox, reached_at=reached_at)
        self._commands = Allowance(rate, max(config.COMMAND_BURST, rate))
        self._chat = Allowance(rate and config.CHAT_RATE, config.CHAT_BURST)
        self._slow_commands: set[asyncio.Task[None]] = set()
        self._is_probed = False

    async def run(self) -> None:
        try:
            await self._greet()
            await self._read()
        except Refusal as refusal:
            self._refuse(refusal.id if isinstance(refusal, Unreadable) else None, refusal)
        finally:
            self._night.leave(self._guest)
            for task in self._slow_commands:
                task.cancel()
            self._outbox.close(Close.REFUSED)

    async def _greet(self) -> None:
        service, hello = self._service, None
        limits = service.config.limits
        # Even a full server hears the hello: a client that cannot send one never reads why.
        full = service.connections > limits.connections
        with suppress(TimeoutError):
            async with asyncio.timeout(config.GOODBYE_SECONDS if full else limits.hello_seconds):
                hello = read_hello(await self._frame())
        address = self._socket.client.host if self._socket.client else ""
        service.gate.check_nearby(address, self._socket.headers)
        if full and not (hello and greeting.is_expected(service, hello)):
            raise Refusal("limit_reached", "The server is full. Try again in a while.")
        if not hello:
            raise Refusal("bad_message", "No hello arrived in time. Connect again.")
        await greeting.Greeting(service, self._guest, hello, address).run(self._await_admission)
        self._is_probed = hello.probe

    async def _await_admission(self, told: AwaitingAdmission) -> None:
        """Tell the guest to wait, and ignore their frames until this is cancelled."""
        self._guest.send(told)
        while True:
            await self._frame()
            await asyncio.sleep(0.1)

    async def _read(self) -> None:
        while True:
            frame = await (self._frame_unless_frozen() if self._is_probed else self._frame())
            if self._outbox.closed:
                return
            allowed = self._commands.spend()
            try:
                await self._take(read_command(frame), allowed)
            except Unreadable as unreadable:
                self._refuse(unreadable.id, unreadable)
            # Frames that are already queued arrive without a pause, so make one.
            await asyncio.sleep(0 if allowed else 0.002)

    async def _take(self, command: AnyCommand, allowed: bool) -> None:
        if not allowed or (command.is_rationed and not self._chat.spend()):
            self._refuse(command.id, Refusal("rate_limited", "Too fast. Wait a moment and retry."))
        elif not command.is_slow:
            await self._answer(command)
        elif len(self._slow_commands) >= _SLOW_COMMANDS_AT_ONCE:
            self._refuse(command.id, Refusal("limit_reached", "Wait for your last answer first."))
        else:
            # These take seconds and change nothing, so later commands do not wait for them.
            task = self._night.background.start(self._answer(command))
            self._slow_commands.add(task)
            task.add_done_callback(self._slow_commands.discard)

    async def _answer(self, command: AnyCommand) -> None:
        try:
            self._guest.send(await dispatch(self._night, self._guest, command))
        except Refusal as refusal:
            self._refuse(command.id, refusal)
        except Exception:
            log.exception("A %s command failed.", command.type)
            self._refuse(
                command.id, Refusal("server_error", "The host's computer could not do that.")
            )

    def _refuse(self, id: int | None, refusal: Refusal) -> None:
        self._guest.send(Error(id=id, code=refusal.code, message=refusal.message))

    async def _frame_unless_frozen(self) -> str | None:
        """The next frame. A silent page is probed, since a browser answers a frozen one's pings."""
        for is_probed in (False, True):
            if is_probed:
                self._guest.send(Probe())
            with suppress(TimeoutError):
                async with asyncio.timeout(self._service.config.limits.probe_seconds):
                    return await self._frame()
        self._outbox.close(Close.SILENT)
        raise WebSocketDisconnect

    async def _frame(self) -> str | None:
        """The next frame's text, or None if it is binary."""
        event = await self._socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        text: str | None = event.get("text")
        return text
