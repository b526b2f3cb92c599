"""Ending in good order on a signal, so that the terminal is left usable."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAMES = (
    *("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGABRT", "SIGBREAK"),
    *("SIGUSR1", "SIGUSR2", "SIGALRM", "SIGVTALRM", "SIGPROF", "SIGXCPU", "SIGPWR"),
)
ENDING_SIGNALS = tuple(getattr(signal, name) for name in _NAMES if hasattr(signal, name))
_TIDYING_SECONDS = 8

Handler = Callable[..., object] | signal.Handlers


@contextmanager
def handling(numbers: tuple[int, ...], handler: Handler) -> Iterator[None]:
    """Use this handler for those signals, except any that are ignored, as under nohup."""
    wanted = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, handler) for number in wanted}
    try:
        yield
    finally:
        for number, usual in before.items():
            signal.signal(number, usual)


@contextmanager
def ending_on_signals(end: Callable[[], object]) -> Iterator[None]:
    """On a signal, call `end` in the event loop. Afterwards, exit as a shell would report it."""
    loop = asyncio.get_running_loop()
    caught: list[int] = []

    def catch(number: int, _frame: object) -> None:
        if not caught:
            caught.append(number)
            # A terminal that has gone or stalled can block the tidying for ever.
            deadline = threading.Timer(_TIDYING_SECONDS, os._exit, [128 + number])
            deadline.daemon = True
            deadline.start()
            loop.call_soon_threadsafe(end)

    try:
        with handling(ENDING_SIGNALS, catch):
            yield
    finally:
        if caught:
            raise Signalled(caught[0])


class Signalled(Exception):
    def __init__(self, number: int) -> None:
        self.exit_status = 128 + number
