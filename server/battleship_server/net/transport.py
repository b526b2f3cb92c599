"""uvicorn's server and protocols, taught to let go of peers that stall, stay silent or flood.

Every use of uvicorn's internals is here, which is why pyproject.toml holds it to one minor
version. tests/server/net/test_transport.py says when an upgrade has moved one.
"""

import asyncio
import math
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CONT, PING, PONG, Frame
from websockets.protocol import State

from battleship_server.config import FRAME_BYTES, GOODBYE_SECONDS, OUTBOX_BYTES, Limits
from battleship_server.net.listen import accept_forever, raise_open_file_limit
from battleship_server.net.rate_limit import Allowance
from battleship_shared.errors import Close

_SLICE_BYTES = 2048
_QUEUED_FRAMES = 2000


class WebServer(uvicorn.Server):
    """Serves the app until it is told to stop."""

    def __init__(self, app: FastAPI, limits: Limits, say_goodbye: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                ws=WebSocket,
                ws_max_size=FRAME_BYTES,
                ws_per_message_deflate=False,
                ws_ping_interval=limits.ping_seconds,
                ws_ping_timeout=limits.ping_seconds,
                timeout_keep_alive=math.ceil(limits.hello_seconds),
                timeout_graceful_shutdown=GOODBYE_SECONDS,
                lifespan="off",
                proxy_headers=False,
                access_log=False,
                log_config=None,
            )
        )
        self._say_goodbye = say_goodbye
        # Every commit opens a file, so sockets must never take them all.
        self._most_sockets = raise_open_file_limit() // 2

    async def serve_until_stopped(self, listeners: list[socket.socket]) -> None:
        self.config.load()
        self._accepting = asyncio.gather(*(accept_forever(it, self._admit) for it in listeners))
        await self.serve(sockets=[])

    def stop(self) -> None:
        """Ask the server to stop. Another thread or a signal handler may call this."""
        self.should_exit = True

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals alone: uvicorn raises one again once it has stopped, before we tidy up."""
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._accepting.cancel()
        await asyncio.gather(self._accepting, return_exceptions=True)
        self._say_goodbye()
        await super().shutdown(sockets)

    def _admit(self) -> asyncio.Protocol | None:
        has_room = len(self.server_state.connections) < self._most_sockets
        return Http(self.config, self.server_state, app_state={}) if has_room else None


class Http(H11Protocol):
    """An HTTP connection that is closed unless its next request arrives in good time."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.loop.call_later(self.timeout_keep_alive, self._close_if_still_at, self.cycle)

    def on_response_complete(self) -> None:
        self.loop.call_later(self.timeout_keep_alive, self._close_if_still_at, self.cycle)
        super().on_response_complete()

    def _close_if_still_at(self, last_request: object) -> None:
        if self in self.connections and self.cycle is last_request:
            self.transport.close()


class WebSocket(WebSocketsSansIOProtocol):
    """A socket that is also its guest's outbox.

    ASGI's `send` and `close` wait for the peer to read, perhaps for ever. These never wait.
    """

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.app_state = {"outbox": self}
        self._control_frames = Allowance(rate=100, burst=1000)

    @property
    def closed(self) -> bool:
        return self.transport.is_closing() or self.conn.state is not State.OPEN

    def put(self, frame: str) -> None:
        if self.closed:
            return
        if self.transport.get_write_buffer_size() > OUTBOX_BYTES:
            self.transport.abort()
        else:
            self.conn.send_text(frame.encode())
            self.transport.write(b"".join(self.conn.data_to_send()))

    def close(self, code: Close) -> None:
        if not self.closed:
            self.conn.send_close(code)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
            self.transport.resume_reading()
            self.close_timer = self.loop.call_later(GOODBYE_SECONDS, self.transport.abort)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def shutdown(self) -> None:
        if not self.transport.is_closing():
            super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        # One read can hold ten thousand tiny frames. In slices, a flood is cut short.
        for start in range(0, len(data), _SLICE_BYTES):
            if not self.transport.is_closing():
                super().data_received(data[start : start + _SLICE_BYTES])

    def handle_events(self) -> None:
        kinds = [event.opcode for event in self.conn.events if isinstance(event, Frame)]
        is_calm = all(self._control_frames.spend() for it in kinds if it in (PING, PONG, CONT))
        if is_calm and self.queue.qsize() <= _QUEUED_FRAMES:
            super().handle_events()
        else:
            self.transport.abort()

    def send_receive_event_to_app(self) -> None:
        """Pass on text that is not UTF-8 as bytes. uvicorn would hang up, and log a traceback."""
        try:
            b"".join(self.frames).decode()
        except UnicodeDecodeError:
            self.curr_msg_data_type = "bytes"
        super().send_receive_event_to_app()
