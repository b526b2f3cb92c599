"""Every use of Textual's private names. A test checks each one, for the sake of upgrades."""

import codecs
import locale
import sys
import time
from collections.abc import Iterable
from functools import partial
from typing import Any, TypeVar

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.timer import Timer
from textual.worker import WorkerFailed

from battleship_client import terminal
from battleship_client.tui.terminal.escapes import EscapeMender

Result = TypeVar("Result")


class QuietApp(App[Result]):
    """An app that keeps a fault for its caller to log, since players never see a traceback."""

    @property
    def fault(self) -> BaseException | None:
        fault = self._exception
        return fault.error if isinstance(fault, WorkerFailed) else fault

    def set_timer(self, *args: Any, **kwargs: Any) -> Timer:
        """Set a timer that is never dropped. Losing a resize's would stop all later resizes."""
        return never_skipped(super().set_timer(*args, **kwargs))

    def _print_error_renderables(self) -> None:
        """Print nothing, where Textual would print the traceback."""


def never_skipped(timer: Timer) -> Timer:
    """Make a timer fire even if it falls due while starting, when Textual would drop it."""
    timer._skip = False
    return timer


class MendingParser(XTermParser):
    """Textual's reader of keys, given whole escape sequences only."""

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._mender = EscapeMender()

    def feed(self, data: str) -> Iterable[Message]:
        mended = self._mender.feed(data, time.monotonic())
        # To Textual, no text means the end of input.
        return super().feed(mended) if mended or not data else ()

    def tick(self) -> Iterable[Message]:
        yield from super().tick()
        if self._mender.is_escape_key(time.monotonic()):
            yield events.Key("escape", "\x1b")


def read_keys_leniently() -> None:
    """Replace Textual's key reader, which garbles split sequences and dies on bad UTF-8."""
    if sys.platform == "win32":
        from textual.drivers import win32

        vars(win32)["XTermParser"] = MendingParser
    else:
        from textual.drivers import linux_driver

        vars(linux_driver)["XTermParser"] = MendingParser
        encoding = "utf-8" if terminal.is_unicode() else locale.getencoding()
        decoder = partial(codecs.getincrementaldecoder(encoding), errors="ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: decoder
