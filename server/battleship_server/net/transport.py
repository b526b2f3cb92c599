"""uvicorn's protocols, taught to let go of peers that stall, stay silent or flood.

These lean on uvicorn's internals, which is why pyproject.toml holds it to one minor version.
"""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

from battleship_server.net.allowance import Allowance

_REQUEST_SECONDS = 10
_SLICE_BYTES = 2048
_QUEUED_FRAMES = 2000


class Http(H11Protocol):
    """Drops a connection that has not finished a request in good time."""

    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(_REQUEST_SECONDS, transport.abort)

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._deadline = self.loop.call_later(_REQUEST_SECONDS, self.transport.abort)
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._deadline.cancel()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)


class WebSocket(WebSocketsSansIOProtocol):
    """Closing waits for the peer to read, perhaps for ever. This aborts instead."""

    def handle_connect(self, event: Request) -> None:
        self._other_frames = Allowance(rate=100, burst=1000)
        super().handle_connect(event)
        if hasattr(self, "scope"):
            self.scope["state"]["abort"] = self.transport.abort

    def data_received(self, data: bytes) -> None:
        # One read can hold ten thousand tiny frames. In slices, a flood is cut short.
        for start in range(0, len(data), _SLICE_BYTES):
            if self.queue.qsize() > _QUEUED_FRAMES:
                self.transport.abort()
            if self.transport.is_closing():
                return
            super().data_received(data[start : start + _SLICE_BYTES])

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

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def shutdown(self) -> None:
        if not self.transport.is_closing():
            super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()

    def _within_allowance(self) -> bool:
        if not (allowed := self._other_frames.spend()):
            self.transport.abort()
        return allowed
