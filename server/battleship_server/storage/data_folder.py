"""The data folder: one server at a time, and the host's key."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from battleship_server.config import CannotStart

DATABASE = "battleship.db"
HOST_KEY = "host.key"
LOG = "server.log"
SSH_GUESTS = "ssh-guests"
_CONTACT = "serving.json"


class AlreadyServed(CannotStart):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Another Battleship server is already using {folder}. "
            "Join that one, stop it, or pass --data to use another folder."
        )
        self.contact = contact(folder)


def contact(folder: Path) -> str:
    """The line of JSON that the folder's server left, with its address and key; or nothing."""
    with suppress(OSError):
        return (folder / _CONTACT).read_text(encoding="utf-8")
    return ""


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Hold the folder. The system frees the lock if the process dies."""
    lock = FileLock(folder / "server.lock")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Long enough for a server that was just stopped or killed to let go.
        lock.acquire(timeout=1)
        (folder / _CONTACT).unlink(missing_ok=True)
    except Timeout:
        raise AlreadyServed(folder) from None
    except OSError as error:
        raise _unusable(folder, error) from None
    try:
        yield
    finally:
        lock.release()


def host_key(folder: Path) -> str:
    path = folder / HOST_KEY
    try:
        if path.exists() and (key := path.read_text("utf-8-sig", "replace").strip()):
            return key
        key = secrets.token_hex(24)
        _write_private(path, key)
    except OSError as error:
        raise _unusable(folder, error) from None
    return key


def leave_contact(folder: Path, contact: str) -> None:
    """Say where this server listens, so that a second `battleship host` can join it instead."""
    with suppress(OSError):
        _write_private(folder / _CONTACT, contact)


def _write_private(path: Path, line: str) -> None:
    path.touch(mode=0o600)
    path.write_text(line + "\n", encoding="utf-8")


def _unusable(folder: Path, error: OSError) -> CannotStart:
    return CannotStart(f"Cannot use the folder {folder}: {error.strerror}. Pass another as --data.")
