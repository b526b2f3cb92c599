"""Delivering input in the order that it was typed, however fast."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.worker import WorkType

Deliver = Callable[[events.Event], Awaitable[bool]]
"""Says whether the event went to a widget, and so has yet to take effect."""

# A widget that is closing never answers.
_ANSWER_SECONDS = 0.25


class KeyOrder:
    """Holds input back while a widget is still acting on the last key.

    Textual acts on Enter or Backspace only once it has bubbled up through several queues, by which
    time the letters typed after it have gone to the same widget.
    """

    def __init__(self, app: App[Any], deliver: Deliver) -> None:
        self._app = app
        self._deliver = deliver
        self._held: deque[events.Event] = deque()
        self._is_holding = False

    async def take(self, event: events.Event) -> None:
        if self._is_holding:
            self._held.append(event)
        elif await self._deliver(event):
            self._is_holding = True
            # Not called here: after a key that quits, Python would warn that it never ran.
            release: WorkType[None] = self._release
            self._app.run_worker(release)

    async def _release(self) -> None:
        await self._take_effect()
        while self._held:
            if await self._deliver(self._held.popleft()):
                await self._take_effect()
        self._is_holding = False

    async def _take_effect(self) -> None:
        """Wait while the key bubbles up to its binding, and then the message that this sends."""
        app = self._app
        for _ in range(2):
            if not app.screen_stack:
                return
            for node in (app.focused or app.screen).ancestors_with_self:
                await _caught_up(node)


async def _caught_up(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), _ANSWER_SECONDS)
