"""uvicorn's server and protocols, taught to let go of peers that stall, stay silent or flood.

Every use of uvicorn's internals is here, which is why pyproject.toml holds it to one minor
version. tests/server/net/test_transport.py says when an upgrade has moved one.
"""

import asyncio
import math
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

from battleship_server.config import FRAME_BYTES, GOODBYE_SECONDS, OUTBOX_BYTES, Limits
from battleship_server.net.listen import accept_forever
from battleship_server.net.rate_limit import Allowance
from battleship_shared.errors import Close

_SLICE_BYTES = 2048
_QUEUED_FRAMES = 2000
_SILENCE_WHEN_FULL_SECONDS = 0.5


class WebServer(uvicorn.Server):
    """Serves the app on at most `most_sockets` connections, until it is told to stop."""

    def __init__(self, app: FastAPI, limits: Limits, most_sockets: float) -> None:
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
        self._most_sockets = most_sockets
        self._accepting: list[asyncio.Task[None]] = []
        self._arriving: set[asyncio.Task[None]] = set()

    async def serve_until_stopped(
        self, listeners: list[socket.socket], say_goodbye: Callable[[], None]
    ) -> None:
        self._say_goodbye = say_goodbye
        self.config.load()
        self._accepting = [
            asyncio.create_task(accept_forever(listener, self._take, self._make_room))
            for listener in listeners
        ]
        await self.serve(sockets=[])

    def stop(self) -> None:
        """Safe to call from another thread or a signal handler."""
        self.should_exit = True

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn raises a signal again once it has stopped, which would skip our own tidying."""
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._accepting:
            task.cancel()
        await asyncio.gather(*self._accepting, *self._arriving, return_exceptions=True)
        self._say_goodbye()
        await super().shutdown(sockets)

    def _take(self, peer: socket.socket) -> None:
        task = asyncio.create_task(self._connect(peer))
        self._arriving.add(task)
        task.add_done_callback(self._arriving.discard)

    async def _connect(self, peer: socket.socket) -> None:
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: Http(self.config, self.server_state, app_state={}), peer
            )
        except OSError:
            peer.close()

    def _make_room(self) -> bool:
        """Whether another socket fits. If not, those that have asked for nothing give way."""
        connections = self.server_state.connections
        if len(connections) + len(self._arriving) < self._most_sockets:
            return True
        for connection in list(connections):
            if isinstance(connection, Http):
                connection.drop_if_silent_for(_SILENCE_WHEN_FULL_SECONDS)
        return False


class Http(H11Protocol):
    """Drops a connection that has not finished a request in good time, or stops reading."""

    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_waiting()

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._start_waiting()
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._deadline.cancel()
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def drop_if_silent_for(self, seconds: float) -> None:
        if self.loop.time() - self._waiting_since > seconds:
            # The loop reads before it runs its timers. If it was the server that stalled, the
            # request that came meanwhile is therefore seen first.
            self.loop.call_later(0, self._drop_if_idle, self._waiting_since)

    def _drop_if_idle(self, since: float) -> None:
        is_answering = self.cycle is not None and not self.cycle.response_complete
        if self in self.connections and since == self._waiting_since and not is_answering:
            self.transport.abort()

    def _start_waiting(self) -> None:
        self._waiting_since = self.loop.time()
        self._deadline = self.loop.call_later(self.timeout_keep_alive, self._drop_if_stuck, 0)

    def _drop_if_stuck(self, unsent_before: int) -> None:
        """A download takes as long as it needs, so long as the peer keeps reading."""
        cycle, unsent = self.cycle, self.transport.get_write_buffer_size()
        is_sending = cycle is not None and cycle.response_started and not cycle.response_complete
        if is_sending and (not unsent or unsent != unsent_before):
            seconds = self.timeout_keep_alive
            self._deadline = self.loop.call_later(seconds, self._drop_if_stuck, unsent)
        else:
            self.transport.abort()


class WebSocket(WebSocketsSansIOProtocol):
    """A socket, and its guest's outbox.

    ASGI's `send` and `close` wait for the peer to read, perhaps for ever. These never wait.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._unsent: list[str] = []
        self._control_frames = Allowance(rate=100, burst=1000)

    # The outbox

    def handle_connect(self, event: Request) -> None:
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

    def _flush(self) -> None:
        frames, self._unsent = self._unsent, []
        if self.transport.get_write_buffer_size() > OUTBOX_BYTES:
            self._abort()

        if frames and not self.closed:
            for frame in frames:
                self.conn.send_text(frame.encode())
            self.transport.write(b"".join(self.conn.data_to_send()))

    # Peers that flood, or send nonsense

    def data_received(self, data: bytes) -> None:
        # One read can hold ten thousand tiny frames. In slices, a flood is cut short.
        for start in range(0, len(data), _SLICE_BYTES):
            if self.queue.qsize() > _QUEUED_FRAMES:
                self.transport.abort()
            if self.transport.is_closing():
                return
            super().data_received(data[start : start + _SLICE_BYTES])

    def send_receive_event_to_app(self) -> None:
        """Text that is not UTF-8 gets an error. uvicorn would hang up, and log a traceback."""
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

    def _within_allowance(self) -> bool:
        allowed = self._control_frames.spend()
        if not allowed:
            self.transport.abort()
        return allowed

    # Peers that stall or vanish

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def shutdown(self) -> None:
        self._flush()
        if not self.transport.is_closing():
            super().shutdown()
        if self.transport.get_write_buffer_size():
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser refers back to its owner, which would keep both until a full collection.
        self.conn.parser.close()

    def _abort(self) -> None:
        if not self.disconnected:
            self.transport.abort()
