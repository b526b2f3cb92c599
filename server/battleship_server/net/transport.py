"""uvicorn's protocols, taught to let go of peers that stall, stay silent or flood.

These lean on uvicorn's internals, which is why pyproject.toml holds it to one minor version.
"""

import asyncio
import random
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

from battleship_server.config import GOODBYE_SECONDS, OUTBOX_BYTES
from battleship_server.net.allowance import Allowance
from battleship_shared.errors import Close

_SLICE_BYTES = 2048
_QUEUED_FRAMES = 2000


class Http(H11Protocol):
    """Drops a connection that has not finished a request in good time."""

    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(self.timeout_keep_alive, transport.abort)

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._deadline = self.loop.call_later(self.timeout_keep_alive, self.transport.abort)
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._deadline.cancel()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)


class WebSocket(WebSocketsSansIOProtocol):
    """A socket, and its guest's outbox.

    ASGI's `send` and `close` wait for the peer to read, perhaps for ever. These never wait.
    """

    def handle_connect(self, event: Request) -> None:
        self._other_frames = Allowance(rate=100, burst=1000)
        self._unsent: list[str] = []
        super().handle_connect(event)
        if hasattr(self, "scope"):
            self.scope["state"]["outbox"] = self

    @property
    def closed(self) -> bool:
        return self.transport.is_closing() or self.conn.state is not State.OPEN

    def put(self, frame: str) -> None:
        # A view and its `ok` go out in one write, which is the dearest step of a shot.
        if not self._unsent:
            self.loop.call_soon(self._flush)
        self._unsent.append(frame)

    def close(self, code: Close) -> None:
        self._flush()
        if not self.closed:
            self.conn.send_close(code)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
            self.transport.resume_reading()
            self.close_timer = self.loop.call_later(GOODBYE_SECONDS, self.transport.close)
        if not self.disconnected:
            self.loop.call_later(GOODBYE_SECONDS, self._abort)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser refers back to its owner, which would keep both until a full collection.
        self.conn.parser.close()

    def data_received(self, data: bytes) -> None:
        # One read can hold ten thousand tiny frames. In slices, a flood is cut short.
        for start in range(0, len(data), _SLICE_BYTES):
            if self.queue.qsize() > _QUEUED_FRAMES:
                self.transport.abort()
            if self.transport.is_closing():
                return
            super().data_received(data[start : start + _SLICE_BYTES])

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        if self.closed:
            return
        # uvicorn pauses after every frame, at two system calls each. Only a backlog needs it.
        if not self.queue.empty():
            self.read_paused = True
            self.transport.pause_reading()
        with suppress(UnicodeDecodeError):
            if self.curr_msg_data_type == "text":
                self.queue.put_nowait({"type": "websocket.receive", "text": data.decode()})
                return
        self.queue.put_nowait({"type": "websocket.receive", "bytes": data})

    def handle_ping(self) -> None:
        if self._within_allowance() and self.writable.is_set():
            super().handle_ping()
        else:
            self.conn.data_to_send()

    def handle_pong(self, event: Frame) -> None:
        if self._within_allowance():
            super().handle_pong(event)

    def handle_cont(self, event: Frame) -> None:
        if self._within_allowance():
            super().handle_cont(event)

    def schedule_ping(self) -> None:
        # Guests who connect together, as after a restart, would be pinged in one burst for ever.
        self.ping_timer = self.loop.call_later(random.uniform(4, 6), self.send_keepalive_ping)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def shutdown(self) -> None:
        if not self.transport.is_closing():
            super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()

    def _flush(self) -> None:
        frames, self._unsent = self._unsent, []
        if self.transport.get_write_buffer_size() > OUTBOX_BYTES:
            self._abort()
        if frames and not self.closed:
            for frame in frames:
                self.conn.send_text(frame.encode())
            self.transport.write(b"".join(self.conn.data_to_send()))

    def _abort(self) -> None:
        if not self.disconnected:
            self.transport.abort()

    def _within_allowance(self) -> bool:
        if not (allowed := self._other_frames.spend()):
            self.transport.abort()
        return allowed
