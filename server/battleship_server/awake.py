"""Keeping the host's machine from going to sleep under its guests."""

import logging
import threading

log = logging.getLogger(__name__)


class StayAwake:
    """Asking the system can take seconds, so a thread asks, and holds the request."""

    def __init__(self) -> None:
        self._release: threading.Event | None = None

    def want(self, is_wanted: bool) -> None:
        if is_wanted and not self._release:
            self._release = threading.Event()
            threading.Thread(target=_hold, args=[self._release], daemon=True).start()
        elif self._release and not is_wanted:
            self._release.set()
            self._release = None


def _hold(release: threading.Event) -> None:
    """A container or a machine with no desktop has nobody to ask, and no cause to hear of it."""
    try:
        from wakepy import keep

        with keep.running(on_fail="pass"):
            release.wait()
    except Exception as error:
        log.info("Cannot keep this machine awake: %s", error)
