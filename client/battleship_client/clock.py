"""The time, for whatever counts down or gives up. Tests pass in a clock that they move."""

import asyncio
import time
from collections.abc import Callable


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> asyncio.Handle:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
