"""Lines in and lines out."""

import asyncio
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress

from battleship_shared.text import printable

_LINE_LENGTH = 2000


class Console:
    def __init__(self, is_command: Callable[[str], bool]) -> None:
        self._is_command = is_command
        self.lines: deque[str] = deque()
        self.ended = False
        self.is_typed = bool(sys.stdin and sys.stdin.isatty())
        self._woken = asyncio.Event()
        self.is_asking = False

    def listen(self) -> None:
        # A thread, because Windows cannot wait on a console or pipe in the event loop.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=[loop], daemon=True).start()

    def say(self, *lines: str) -> None:
        for line in lines:
            print(printable(line), flush=True)

    def wake(self) -> None:
        """Something changed, so whoever is waiting should look again."""
        self._woken.set()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._woken.clear()
            await self._woken.wait()

    @property
    def has_line(self) -> bool:
        """Whether a line waits that is not the answer to a question."""
        return bool(self.lines) and not self.is_asking

    async def prompt(self, question: str, problem: str, *, secret: bool) -> str | None:
        self.is_asking = True
        try:
            with _unechoed() if secret and self.is_typed else nullcontext():
                self.say(f"{problem} {question}".strip())
                await self.until(lambda: self.lines or self.ended)
        finally:
            self.is_asking = False
        # A script that did not expect the question must not lose a move to it.
        if not self.lines or (not self.is_typed and self._is_command(self.lines[0])):
            return None
        return self.lines.popleft()

    async def confirm(self, question: str) -> bool:
        answer = await self.prompt(f"{question} Type yes or no.", "", secret=False)
        if not (agreed := (answer or "").strip().lower() in ("y", "yes")):
            self.say("That is taken as no.")
        return agreed

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):
            for line in _input_lines():
                loop.call_soon_threadsafe(self._take, line)
            loop.call_soon_threadsafe(self._take, None)

    def _take(self, line: str | None) -> None:
        if line is None:
            self.ended = True
        else:
            self.lines.append(printable(line.rstrip("\r\n"))[:_LINE_LENGTH])
        self.wake()


@contextmanager
def _unechoed() -> Iterator[None]:
    """getpass cannot be used while a thread is reading. On Windows, typing stays visible."""
    if sys.platform == "win32":
        yield
    else:
        import termios

        usual = termios.tcgetattr(sys.stdin)
        termios.tcsetattr(
            sys.stdin, termios.TCSANOW, [*usual[:3], usual[3] & ~termios.ECHO, *usual[4:]]
        )
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)


def _input_lines() -> Iterator[str]:
    """From a file object of its own: Python cannot exit cleanly while a thread reads sys.stdin."""
    with suppress(OSError, ValueError, AttributeError):
        own = os.dup(sys.stdin.fileno())
        with os.fdopen(own, encoding=sys.stdin.encoding, errors="replace") as file:
            yield from file
