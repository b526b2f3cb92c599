"""Time that passes only while the server runs and is not paused, and stopwatches that read it."""

import time
from typing import Literal

Cause = Literal["pause", "network", "disk"]
"""Why time stops: the host says so, their machine is off the network, or nothing can be saved."""

# The night reads the time several times a second. A longer gap means a closed lid or a stall.
_LONGEST_STEP = 1.0


class RunningTime:
    def __init__(self, paused: bool = False) -> None:
        self.stopped_by: set[Cause] = {"pause"} if paused else set()
        self._seconds = 0.0
        self._read_at = time.monotonic()

    @property
    def stopped(self) -> bool:
        return bool(self.stopped_by)

    @property
    def paused(self) -> bool:
        return "pause" in self.stopped_by

    def hold(self, cause: Cause, holds: bool) -> None:
        self.now()
        (self.stopped_by.add if holds else self.stopped_by.discard)(cause)

    def now(self) -> float:
        previous, self._read_at = self._read_at, time.monotonic()
        if not self.stopped:
            self._seconds += min(self._read_at - previous, _LONGEST_STEP)
        return self._seconds


class Stopwatch:
    """Adds up the spells for which it runs."""

    __slots__ = ("_counted", "_running_since")

    def __init__(self) -> None:
        self._counted = 0.0
        self._running_since: float | None = None

    @property
    def running(self) -> bool:
        return self._running_since is not None

    def read(self, now: float) -> float:
        return self._counted + (0 if self._running_since is None else now - self._running_since)

    def run_if(self, running: bool, now: float) -> None:
        self._counted = self.read(now)
        self._running_since = now if running else None

    def reset(self, now: float) -> None:
        """Back to zero, running or not as before."""
        self._counted = 0.0
        self._running_since = now if self.running else None
