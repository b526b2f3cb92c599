"""Keeping the host's machine from going to sleep under its guests."""

import logging
import threading

log = logging.getLogger(__name__)


class StayAwake:
    """Holds a request not to sleep, in a thread, since asking the system can take seconds."""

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
    """Keep the machine awake until released. A container cannot, and nobody need hear of that."""
    try:
        from wakepy import keep

        with keep.running(on_fail="pass"):
            release.wait()
    except Exception as error:
        log.info("Cannot keep this machine awake: %s", error)
