"""One guest's TCP connection, metered so that a flood or a stall troubles only that guest."""

import asyncio
from collections.abc import Callable
from typing import cast

from battleship_server.config import OUTBOX_BYTES, SSH_INPUT_BURST, SSH_INPUT_RATE

_SLICE_BYTES = 2048


class MeteredLine(asyncio.BufferedProtocol):
    """A meter between the socket and asyncssh, which would read and queue without limit."""

    def __init__(self, ssh: asyncio.Protocol, on_lost: Callable[[], None]) -> None:
        self._ssh = ssh
        self._on_lost = on_lost
        self._loop = asyncio.get_running_loop()
        self._buffer = bytearray(_SLICE_BYTES)
        self._paid_up_at = 0.0
        """When all that has been read would have arrived at the allowed rate."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=OUTBOX_BYTES)
        self._ssh.connection_made(transport)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        now = self._loop.time()
        self._paid_up_at = max(self._paid_up_at, now) + nbytes / SSH_INPUT_RATE
        too_early = self._paid_up_at - now - SSH_INPUT_BURST / SSH_INPUT_RATE
        if too_early > 0:
            self._transport.pause_reading()
            self._loop.call_later(too_early, self._transport.resume_reading)

        self._ssh.data_received(bytes(self._buffer[:nbytes]))

    def pause_writing(self) -> None:
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._ssh.connection_lost(exc)
        self._on_lost()
