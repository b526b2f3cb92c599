"""One connection as the night sees it: who it is, and the frames waiting for it."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from battleship_server.config import OUTBOX_BYTES
from battleship_shared.errors import Close, Refusal
from battleship_shared.messages import Message
from battleship_shared.wire import write_message


class Outbox:
    """Putting never waits, so a guest who stops reading holds up nobody. They are dropped."""

    def __init__(self, on_overflow: Callable[[], None]) -> None:
        self._on_overflow = on_overflow
        self._frames: deque[str] = deque()
        self._size = 0
        self._ready = asyncio.Event()
        self.closed: Close | None = None

    def __len__(self) -> int:
        return len(self._frames)

    def put(self, frame: str) -> None:
        if self.closed:
            return
        if self._size > OUTBOX_BYTES:
            self._frames.clear()
            self.close(Close.REFUSED)
            self._on_overflow()
            return
        self._frames.append(frame)
        self._size += len(frame)
        self._ready.set()

    def close(self, code: Close) -> None:
        """Take no more frames, and end the connection once those waiting have gone."""
        self.closed = self.closed or code
        self._ready.set()

    async def get(self) -> str | Close:
        while not self._frames:
            if self.closed:
                return self.closed
            self._ready.clear()
            await self._ready.wait()
        self._size -= len(self._frames[0])
        return self._frames.popleft()


@dataclass(eq=False, slots=True)
class Guest:
    outbox: Outbox
    name: str | None = None
    is_host: bool = False
    told: dict[str, int] = field(default_factory=dict)
    """For each game, how many of its volleys this connection has been sent."""

    @property
    def player(self) -> str:
        if self.name is None:
            raise Refusal("name_required", "Spectators only watch. Join with a name to take part.")
        return self.name

    def send(self, message: Message) -> None:
        self.outbox.put(write_message(message))
