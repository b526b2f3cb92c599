"""A rate limit that lets bursts through."""

import time


class Allowance:
    """A token bucket that refills at `rate` a second, up to `burst`. A rate of 0 is no limit."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = self._left = burst
        self._filled_at = time.monotonic()

    @property
    def available(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._filled_at) * self._rate)
        self._filled_at = now
        return self._left >= 1 or not self._rate

    def spend(self) -> bool:
        if allowed := self.available:
            self._left -= 1
        return allowed
