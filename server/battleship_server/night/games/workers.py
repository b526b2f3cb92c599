"""Thinking in other processes, so that it never holds up a game. `jobs` has what they run."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from battleship_server.night.games.jobs import become_worker
from battleship_shared.errors import Refusal

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Workers:
    def __init__(self, most: int, *, every_core: bool = False) -> None:
        # Where workers cannot be given a low priority, the server always keeps a core to itself.
        spare = 0 if every_core and hasattr(os, "nice") else 1
        self._size = max(1, min(most, (os.cpu_count() or 1) - spare))
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        # A worker that died while idle is found out only by the next job, which gets a new one.
        for _ in range(2):
            pool = self._pool = self._pool or ProcessPoolExecutor(
                self._size, multiprocessing.get_context("spawn"), become_worker
            )
            try:
                return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
            except BrokenProcessPool:
                if self._pool is pool:
                    self._pool = None
        raise Refusal("server_error", "The computer lost its thread. Try again.")

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
