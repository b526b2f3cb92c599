"""Lines in and lines out."""

import asyncio
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import nullcontext, suppress

from battleship_client import terminal
from battleship_client.plain import tty
from battleship_client.plain.pastes import Pastes
from battleship_client.session.prompter import LINK_WORD, THATS_ME
from battleship_shared.rules import LEVELS, Level
from battleship_shared.text import printable

_LINE_LENGTH = 2000
_KEY_POLL_SECONDS = 0.02
_GIVING_UP = ("cancel", "quit")


class Console:
    def __init__(self, is_command: Callable[[str], bool]) -> None:
        self._is_command = is_command
        self.lines: deque[str] = deque()
        self.ended = False
        self.is_typed = bool(sys.stdin and sys.stdin.isatty())
        self._woken = asyncio.Event()
        self.is_asking = False
        self._pastes = Pastes()
        self._is_unread = False

    def listen(self) -> None:
        # A thread, because Windows cannot wait on a console or pipe in the event loop.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=[loop], daemon=True).start()

    def say(self, *lines: str) -> None:
        try:
            for line in lines:
                terminal.write_line(printable(line))
        except terminal.OutputClosed:
            # This may be any task or callback, so it is `until` that ends the program.
            self._is_unread = True
            self.wake()

    def tell(self, news: str) -> None:
        self.say(news)

    def wake(self) -> None:
        """Make whoever is waiting in `until` check their condition again."""
        self._woken.set()

    async def until(self, condition: Callable[[], object]) -> None:
        while not self._is_unread and not condition():
            self._woken.clear()
            await self._woken.wait()
        if self._is_unread:
            raise terminal.OutputClosed

    @property
    def has_line(self) -> bool:
        """Whether a line waits that is not the answer to a question."""
        return bool(self.lines) and not self.is_asking

    async def prompt(
        self, question: str, problem: str, *, secret: bool, offered: Collection[str] = ()
    ) -> str | None:
        """Ask for a line. A word in `offered` answers even if it is also a command."""
        self.is_asking = True
        try:
            with tty.unechoed() if secret and self.is_typed else nullcontext():
                self.say(f"{problem} {question}".strip())
                await self.until(lambda: self.lines or self.ended)
        finally:
            self.is_asking = False
        if not self.lines:
            return None
        # A script that did not expect the question must not lose a move to it.
        is_offered = self.lines[0].strip().lower().partition(" ")[0] in offered
        if not self.is_typed and not is_offered and self._is_command(self.lines[0]):
            return None
        return self.lines.popleft()

    async def confirm(self, question: str) -> bool:
        return bool(await self.choose(question, {}))

    async def choose(self, question: str, others: Mapping[str, str]) -> str | None:
        """Ask a question, and return `yes`, a word of `others`, or None for no.

        A question can come up while a person is typing a command, which does not answer it.
        """
        more = "".join(f' For "{title}", type {word}.' for word, title in others.items())
        question, problem = f"{question} Type yes or no.{more}", ""
        while True:
            answer = (await self.prompt(question, problem, secret=False) or "").strip().lower()
            if answer in ("y", "yes", *others):
                return answer
            if not answer or not self._is_command(answer):
                self.say("That is taken as no.")
                return None
            problem = "Nothing was done with that line."

    async def name_is_taken(self, problem: str) -> str | None:
        question = (
            f'For "{THATS_ME}", press Enter. Or type another name, or {LINK_WORD} for a code '
            "from your other device."
        )
        answer = await self.prompt(question, problem, secret=False)
        return None if answer is None else answer.strip() or THATS_ME

    async def await_admission(self, word: str, text: str) -> None:
        self.say(f"{text} Type cancel to stop waiting.")
        await self.until(lambda: self.lines and self.lines[-1].strip().lower() in _GIVING_UP)
        self.lines.pop()

    async def choose_level(self, usual: Level) -> Level:
        """Ask a person for a level. A command typed instead is kept for the game."""
        question = f"Whom will you play? Type a level, or press Enter for {usual}."
        if self.is_typed:
            self.say(*(f"{level}: {it.help}" for level, it in LEVELS.items()))
        while self.is_typed and (line := await self.prompt(question, "", secret=False)):
            if chosen := next((it for it in LEVELS if it == line.strip().lower()), None):
                return chosen
            if self._is_command(line):
                self.lines.appendleft(line)
                break
        return usual

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):
            for line in _input_lines(self.is_typed):
                loop.call_soon_threadsafe(self._take, line)
            loop.call_soon_threadsafe(self._take, None)

    def _take(self, line: str | None) -> None:
        if line is None:
            self.ended = True
        elif (whole := self._pastes.whole_line(line)) is None:
            return
        elif len(whole) > _LINE_LENGTH:
            self.say(f"That line has {len(whole)} characters, far too many. Nothing was done.")
        else:
            self.lines.append(printable(whole))
        self.wake()


def _input_lines(is_typed: bool) -> Iterator[str]:
    """Read standard input from a copy, as Python cannot exit while a thread reads sys.stdin."""
    with suppress(OSError, ValueError, AttributeError):
        own = os.dup(sys.stdin.fileno())
        with os.fdopen(own, encoding=sys.stdin.encoding, errors="replace") as file:
            while True:
                while is_typed and not tty.is_typing():
                    time.sleep(_KEY_POLL_SECONDS)
                if not (line := file.readline()):
                    return
                yield line
