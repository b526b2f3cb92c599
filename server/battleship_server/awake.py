"""Keeping the host's machine from going to sleep under its guests."""

import logging
import sys
import threading
from contextlib import suppress

log = logging.getLogger(__name__)

_NOT_HELD = (
    "This computer could not be asked to stay awake. If it sleeps when it is left alone, turn that "
    "off for tonight."
)


class StayAwake:
    """Holds a request not to sleep, in a thread, since asking the system can take seconds."""

    def __init__(self, *, warns: bool) -> None:
        self._warns = warns
        self._release: threading.Event | None = None

    def want(self, is_wanted: bool) -> None:
        if is_wanted and not self._release:
            self._release = threading.Event()
            threading.Thread(target=self._hold, args=[self._release], daemon=True).start()
        elif self._release and not is_wanted:
            self._release.set()
            self._release = None

    def _hold(self, release: threading.Event) -> None:
        """Keep the machine awake until released, or else tell the host, once."""
        with suppress(Exception):
            from wakepy import keep

            # A laptop with Modern Standby sleeps when its screen goes off, whatever else is held.
            mode = keep.presenting if sys.platform == "win32" else keep.running
            with mode(on_fail="error"):
                self._warns = False
                release.wait()
        if self._warns:
            self._warns = False
            log.warning(_NOT_HELD)
