"""The two things that the plain client asks of a terminal: to hide a password, and mark pastes."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from battleship_client import terminal
from battleship_client.signals import handling

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes

    _ENABLE_ECHO_INPUT = 4
    _INPUT_RECORD_BYTES = 20

    @contextmanager
    def unechoed() -> Iterator[None]:
        """Hide what is typed. Start the read inside, as one under way may keep the old mode."""
        console, usual = wintypes.HANDLE(msvcrt.get_osfhandle(0)), wintypes.DWORD()
        system = ctypes.windll.kernel32
        system.GetConsoleMode(console, ctypes.byref(usual))
        system.SetConsoleMode(console, usual.value & ~_ENABLE_ECHO_INPUT)
        try:
            yield
        finally:
            system.SetConsoleMode(console, usual.value)

    def is_typing() -> bool:
        """Whether a key waits to be read."""
        # Wine's console listens to the keyboard only once something has peeked at it.
        record, count = ctypes.create_string_buffer(_INPUT_RECORD_BYTES), wintypes.DWORD()
        console = wintypes.HANDLE(msvcrt.get_osfhandle(0))
        peeked = ctypes.windll.kernel32.PeekConsoleInputW(console, record, 1, ctypes.byref(count))
        # NUL passes for a terminal, but is no console, and must be read to find its end.
        return not peeked or bool(msvcrt.kbhit())

    @contextmanager
    def marking_pastes() -> Iterator[None]:
        """Do nothing: a Windows console that edits lines cannot mark pastes."""
        yield

else:
    import termios

    _LOCAL_MODES = 3

    @contextmanager
    def unechoed() -> Iterator[None]:
        """Hide what is typed. getpass cannot be used while a thread is reading."""
        with _without(termios.ECHO):
            yield

    def is_typing() -> bool:
        """Always true: echo can be turned off in mid-read, so no read need wait for a key."""
        return True

    @contextmanager
    def marking_pastes() -> Iterator[None]:
        """Have the terminal mark pastes, with ECHOCTL off so that the marks are not shown."""
        if not terminal.can_draw() or not _is_in_foreground():
            yield
            return

        def stop(*_: object) -> None:
            _mark_pastes(False)
            with handling((signal.SIGTSTP,), signal.SIG_DFL):
                signal.raise_signal(signal.SIGTSTP)
            _mark_pastes(True)

        with _without(termios.ECHOCTL), handling((signal.SIGTSTP,), stop):
            _mark_pastes(True)
            try:
                yield
            finally:
                _mark_pastes(False)

    def _mark_pastes(wanted: bool) -> None:
        if _is_in_foreground():
            with suppress(OSError):
                os.write(1, b"\x1b[?2004h" if wanted else b"\x1b[?2004l")

    def _is_in_foreground() -> bool:
        with suppress(OSError):
            return os.tcgetpgrp(0) == os.getpgrp()
        return False

    @contextmanager
    def _without(mode: int) -> Iterator[None]:
        usual = termios.tcgetattr(0)
        changed = [*usual]
        changed[_LOCAL_MODES] &= ~mode
        termios.tcsetattr(0, termios.TCSANOW, changed)
        try:
            yield
        finally:
            if _is_in_foreground():
                with suppress(termios.error):
                    termios.tcsetattr(0, termios.TCSANOW, usual)
