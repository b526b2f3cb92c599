"""Opening the database safely, and committing writes to it."""

import logging
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from battleship_server.config import CannotStart
from battleship_server.storage import Write, sqlite_files
from battleship_server.storage.schema import APPLICATION_ID, FORMAT, upgrade
from battleship_shared.errors import Refusal

log = logging.getLogger(__name__)

_SETTINGS = (
    # Deleting the journal is what commits, and only EXTRA syncs that too.
    "synchronous = EXTRA",
    # Without this, macOS leaves a commit in the drive's cache.
    "fullfsync = ON",
    # An upgrade stays in memory until it is kept, so the file can still be copied as it was.
    "cache_spill = OFF",
    # These two leave nothing of a forgotten player in free pages or in a temporary file.
    "secure_delete = ON",
    "temp_store = MEMORY",
)
# A backup holds commits up while it reads, for much less than this.
_LOCK_WAIT_MILLISECONDS = 2000
_ROOM_TO_PLAY_BYTES = 256 * 1024
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_DISK_TROUBLE = (
    *("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_BUSY", "SQLITE_READONLY", "SQLITE_CANTOPEN"),
    *("SQLITE_PERM", *_DAMAGE),
)
_NOT_SAVED = "The host's computer could not save that, so nothing changed. Is its disk full?"


class Damaged(CannotStart):
    """The file is no sound database of ours, and trying again will not help."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_failing = False
        """True from a commit that the disk refused until one succeeds with room to spare."""
        self._found_version = inspect(path)
        with suppress(OSError):
            # It holds every fleet and the SSH key, and the host may have chosen a shared folder.
            if not path.exists():
                path.touch(mode=0o600)
            path.chmod(0o600)

        try:
            self._db = sqlite3.connect(path, isolation_level=None)
            for setting in (*_SETTINGS, f"busy_timeout = {_LOCK_WAIT_MILLISECONDS}"):
                self._db.execute(f"PRAGMA {setting}")
            if self._found_version < FORMAT:
                upgrade(self._db, self._found_version)
            if self._found_version in (0, FORMAT):
                self.keep_upgrade(leave_copy=False)
            server = self.rows("SELECT identity, night FROM server")
        except sqlite3.Error as error:
            raise unusable(path, error) from None
        if not server:
            raise damaged(path, "its identity is missing")
        self.identity: str = server[0][0]
        self.night: int = server[0][1]

    def keep_upgrade(self, *, leave_copy: bool = True) -> None:
        """Commit the upgrade from an older format, and leave a copy in that format beside it.

        Until this is called the file is as it was, so one that proves damaged stays untouched.
        """
        older = self.path.with_name(f"{self.path.name}.format-{self._found_version}")
        try:
            if self._db.in_transaction and leave_copy:
                sqlite_files.copy_whole(self.path, older)
            self._db.commit()
            # Formats 1 to 3 had a write-ahead log. This moves what is in it into the main file.
            self._db.execute("PRAGMA journal_mode = DELETE")
        except (OSError, sqlite3.Error) as error:
            raise unusable(self.path, error) from None

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()

    def commit(self, *writes: Write) -> None:
        """Make all of these writes durable, or none. A disk that fails gives a `Refusal`.

        While `is_failing`, a commit of no writes finds out whether saving works again.
        """
        if self._db.in_transaction:
            self.keep_upgrade()
        # A transaction that changes no byte would succeed without trying the disk.
        trial = [(f"PRAGMA user_version = {FORMAT}", ())] if self.is_failing else []
        try:
            self.transact([*writes, *trial])
        except sqlite3.Error as error:
            if not _is_among(error, _DISK_TROUBLE):
                raise
            self._note_failure(error)
            raise Refusal("storage_failed", _NOT_SAVED) from None
        self._note_success()

    def transact(self, writes: Iterable[Write]) -> None:
        """Make these writes now, in a transaction that any exception rolls back."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for statement, values in writes:
                self._db.execute(statement, values)

    def close(self) -> None:
        self._db.close()

    def _note_failure(self, error: Exception) -> None:
        if not self.is_failing:
            log.error("Cannot save to %s (%s). Moves are refused meanwhile.", self.path, error)
            # Commits run on the event loop, so a lock that stays is waited for only once.
            self._db.execute("PRAGMA busy_timeout = 0")
            self.is_failing = True

    def _note_success(self) -> None:
        """Stop failing if there is room: on a disk all but full, only small commits fit."""
        with suppress(OSError):
            if self.is_failing and shutil.disk_usage(self.path.parent).free >= _ROOM_TO_PLAY_BYTES:
                log.warning("Saving works again.")
                self._db.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_MILLISECONDS}")
                self.is_failing = False


def damaged(path: Path, problem: object) -> Damaged:
    return Damaged(
        f"The database {path} is damaged ({problem}). It has been left as it is. "
        "Restore a backup, or move it away to start afresh."
    )


def unusable(path: Path, error: Exception) -> CannotStart:
    if _is_among(error, _DAMAGE):
        return damaged(path, error)
    return CannotStart(f"Cannot use the database {path}: {error}. Check its disk and permissions.")


def _is_among(error: Exception, names: tuple[str, ...]) -> bool:
    return str(getattr(error, "sqlite_errorname", "")).startswith(names)


def inspect(path: Path) -> int:
    """The format of a sound database. It is written to only to undo a commit that was cut short."""
    if not path.exists():
        return 0
    try:
        sqlite_files.undo_unfinished_commit(path)
        with closing(sqlite_files.read_only(path)) as db:
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
            ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
            empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
            verdict = db.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        raise unusable(path, error) from None
    if version > FORMAT:
        raise CannotStart(
            f"The database {path} comes from a newer version of Battleship (format {version}; "
            f"this one reads up to {FORMAT}). Upgrade, or move it away to start afresh."
        )
    if verdict != "ok":
        raise damaged(path, " ".join(verdict.split()))
    if not ours and not empty:
        raise damaged(path, "it belongs to some other program")
    return version
