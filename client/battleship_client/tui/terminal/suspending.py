"""Ctrl+Z, `fg` and `bg`: giving the terminal back to the shell, and taking it again."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from typing import Any

from textual.app import App

from battleship_client.signals import ENDING_SIGNALS, handling


def follow_job_control(app: App[Any]) -> None:
    """Handle Ctrl+Z and `fg`. Textual's handlers leave the terminal raw after a lone SIGCONT."""
    if sys.platform != "win32":
        later = asyncio.get_running_loop().call_soon_threadsafe
        signal.signal(signal.SIGTSTP, lambda *_: later(suspend, app))
        signal.signal(signal.SIGCONT, lambda *_: later(lambda: suspend(app, stops=False)))


def suspend(app: App[Any], *, stops: bool = True) -> None:
    """Give the terminal back to the shell, until this job is in the foreground again."""
    if sys.platform != "win32" and app.is_running and not app.is_headless:
        # While the shell has the terminal there is nothing to tidy, so `kill %1` acts at once.
        usual = (signal.SIGTSTP, signal.SIGCONT, *ENDING_SIGNALS)
        with app.suspend(), handling(usual, signal.SIG_DFL):
            if stops:
                signal.raise_signal(signal.SIGTSTP)
            with suppress(OSError):
                while os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp():
                    signal.raise_signal(signal.SIGSTOP)
