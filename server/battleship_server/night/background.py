"""Work that runs beside the commands, and whose failure must not stop the server."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from typing import TypeVar

from battleship_shared.errors import Refusal

log = logging.getLogger(__name__)

Item = TypeVar("Item")


class BackgroundTasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, job: Coroutine[object, object, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def attempt(job: Callable[[], Awaitable[None] | None]) -> None:
    """Run a job that will be tried again, pausing after a failure so as not to spin."""
    try:
        if unfinished := job():
            await unfinished
    except Refusal:
        await asyncio.sleep(0.2)
    except Exception:
        log.exception("A background task failed and will be tried again.")
        await asyncio.sleep(5)


async def paced(items: Iterable[Item]) -> AsyncIterator[Item]:
    """For a loop that is long in a crowd: other tasks run between its items.

    The night goes on meanwhile, so pass a copy of anything that may change.
    """
    for item in items:
        yield item
        await asyncio.sleep(0)
