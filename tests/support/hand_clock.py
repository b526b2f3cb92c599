"""A clock for the client that moves only when a test moves it."""

import asyncio

from battleship_client.clock import Clock


class HandClock(Clock):
    def __init__(self):
        self._now = 100.0
        self._alarms = []

    def now(self):
        return self._now

    def call_later(self, seconds, callback):
        handle = asyncio.Handle(callback, (), asyncio.get_running_loop())
        self._alarms.append((self._now + seconds, handle, callback))
        return handle

    async def sleep(self, seconds):
        over = asyncio.Event()
        self.call_later(seconds, over.set)
        await over.wait()

    def advance(self, seconds):
        """Whatever falls due has been called by the time this returns."""
        self._now += seconds
        due = [alarm for alarm in self._alarms if alarm[0] <= self._now]
        self._alarms = [alarm for alarm in self._alarms if alarm[0] > self._now]
        for _, handle, callback in due:
            if not handle.cancelled():
                callback()
