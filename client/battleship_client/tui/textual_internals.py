"""Every use of Textual's private names. A test checks each one, for the sake of upgrades."""

import codecs
import locale
import sys
from functools import partial
from typing import Any, TypeVar

from textual.app import App
from textual.worker import WorkerFailed

from battleship_client import terminal

Result = TypeVar("Result")


class QuietApp(App[Result]):
    """An app that keeps a fault for its caller to log, since players never see a traceback."""

    @property
    def fault(self) -> BaseException | None:
        fault = self._exception
        return fault.error if isinstance(fault, WorkerFailed) else fault

    def _print_error_renderables(self) -> None:
        """This is where Textual would print the traceback."""


def stop_on_fault(app: App[Any], fault: Exception) -> None:
    """From an `except` block, end the app as if one of its own handlers had raised this."""
    app._handle_exception(fault)


def read_keys_leniently() -> None:
    """Textual's reader dies on the first byte that is not UTF-8, and has no setting for that."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        encoding = "utf-8" if terminal.is_unicode() else locale.getencoding()
        decoder = partial(codecs.getincrementaldecoder(encoding), errors="ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: decoder
