"""Time that passes only while the server runs, so that downtime costs no player anything."""

import time

# The night reads the time several times a second. A longer gap means a closed lid or a stall.
_LONGEST_STEP = 1.0


class RunningTime:
    def __init__(self) -> None:
        self._seconds = 0.0
        self._read_at = time.monotonic()

    def now(self) -> float:
        previous, self._read_at = self._read_at, time.monotonic()
        self._seconds += min(self._read_at - previous, _LONGEST_STEP)
        return self._seconds
