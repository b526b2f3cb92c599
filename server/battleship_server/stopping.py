"""The ways in which a host stops the server on purpose."""

import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress

_STANDARD_INPUT = 0


def stop_on_signals(stop: Callable[[], None]) -> None:
    """Stop at Ctrl+C, `kill`, Ctrl+Break, or the closing of the server's terminal."""
    for name in ("SIGINT", "SIGTERM", "SIGBREAK", "SIGHUP"):
        number = getattr(signal, name, None)
        under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
        if number and not under_nohup:
            signal.signal(number, lambda *_: stop())


def stop_with_parent(stop: Callable[[], None]) -> None:
    """Stop when standard input closes, as it does however the parent ends.

    The pipe moves out of the way first. On Windows, a worker that inherited it would hang as it
    starts, behind the thread that is reading it.
    """
    pipe = os.dup(_STANDARD_INPUT)
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, _STANDARD_INPUT)
    os.close(nothing)

    def wait() -> None:
        with suppress(OSError):
            while os.read(pipe, 1024):
                pass
        stop()

    threading.Thread(target=wait, daemon=True).start()
