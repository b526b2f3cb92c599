"""Opening the database safely, and committing everyone's writes together."""

import asyncio
import logging
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from battleship_server.config import CannotStart
from battleship_server.storage import Write, files, wal
from battleship_server.storage.schema import APPLICATION_ID, FORMAT, upgrade
from battleship_shared.errors import Refusal

log = logging.getLogger(__name__)

_GATHER_SECONDS = 0.002
_IDLE_SECONDS = 1
_PAGES_TO_REWRITE_IN_PLAY = 2000
_NOT_SAVED = "The server could not save that, so nothing changed. Is the host's disk full?"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            _set_aside_stray_wal(path)
        except OSError as error:
            raise _unusable(path, error) from None
        self._found_version = inspect(path)
        with suppress(OSError):
            # It holds every fleet and the SSH key, and the host may have chosen a shared folder.
            path.touch(mode=0o600, exist_ok=False)
        try:
            self._db = sqlite3.connect(path, isolation_level=None, timeout=5)
            # Every move rewrites two pages, so small pages make for a cheap shot.
            self._db.execute("PRAGMA page_size = 1024")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute(files.USUAL_CACHE)
            self._db.execute("PRAGMA wal_autocheckpoint = 4000")
            self._db.execute("PRAGMA secure_delete = ON")
            self._db.execute("PRAGMA synchronous = FULL")
            # Without this, macOS leaves a commit in the drive's cache.
            self._db.execute("PRAGMA fullfsync = ON")
            self._begin_upgrade()
            # Commits run on the event loop, so another program's lock must not hold it for long.
            self._db.execute("PRAGMA busy_timeout = 20")
            server = self.rows("SELECT identity, night FROM server")
        except sqlite3.Error as error:
            raise _unusable(path, error) from None
        if not server:
            raise damaged(path, "its identity is missing")
        self.identity: str = server[0][0]
        self.night: int = server[0][1]
        self._batch: list[tuple[tuple[Write, ...], asyncio.Future[None]]] = []
        self._failing = self._crowded = False
        self._written_at: float | None = time.monotonic()
        """When the last commit was, or None if the main file has everything."""

    def keep_upgrade(self) -> None:
        """Commit the upgrade from an older format, and leave a copy in that format beside it.

        Until this is called the file is as it was, so one that proves damaged stays untouched.
        """
        if not self._db.in_transaction:
            return
        older = self.path.with_name(f"{self.path.name}.format-{self._found_version}")
        try:
            files.copy_whole(self.path, older)
            self._stamp_and_commit()
        except (OSError, sqlite3.Error) as error:
            raise _unusable(self.path, error) from None

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()

    def commit(self, *writes: Write) -> asyncio.Future[None]:
        """Make all of these writes durable, or none. A failure is a `storage_failed` refusal.

        Writes that arrive together share a transaction and its one fsync. In a crowd they wait a
        moment for company, or the event loop would spend half of its time on the disk.
        """
        loop = asyncio.get_running_loop()
        if not self._batch:
            self.keep_upgrade()
            loop.call_later(_GATHER_SECONDS if self._crowded else 0, self._flush)
        done = loop.create_future()
        self._batch.append((writes, done))
        return done

    async def start_new_night(self) -> None:
        await self.commit(("UPDATE server SET night = night + 1", ()))
        self.night += 1

    async def checkpoint_when_idle(self) -> None:
        """Until cancelled, empty the WAL into the main file at each lull, so that it is whole."""
        while True:
            await asyncio.sleep(_IDLE_SECONDS / 2)
            if self._written_at is None or time.monotonic() - self._written_at < _IDLE_SECONDS:
                continue
            # A reader or a full disk only puts it off: the WAL still holds every commit.
            with suppress(sqlite3.Error):
                [(blocked, _, _)] = self.rows("PRAGMA wal_checkpoint(TRUNCATE)")
                if not blocked:
                    self._written_at = None

    def scrub(self, *, is_serving: bool) -> None:
        """Leave nothing in the files of someone who has been forgotten.

        Deleting overwrites a row, but a copy can linger in a page that the row was once moved from.
        Only rewriting the file reaches those, which for a large one waits until the next start.
        """
        with suppress(sqlite3.Error):
            is_quick = self.rows("PRAGMA page_count")[0][0] < _PAGES_TO_REWRITE_IN_PLAY
            if self.rows("SELECT 1 FROM server WHERE needs_vacuum") and (
                is_quick or not is_serving
            ):
                self._db.execute("VACUUM")
                self._transact([("UPDATE server SET needs_vacuum = 0", ())])
            self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._db.close()

    def _begin_upgrade(self) -> None:
        if self._found_version < FORMAT:
            upgrade(self._db, self._found_version)
        if not self._found_version:
            self._stamp_and_commit()

    def _stamp_and_commit(self) -> None:
        wal.stamp(self._db)
        self._db.execute("COMMIT")

    def _flush(self) -> None:
        batch, self._batch = self._batch, []
        self._crowded = len(batch) > 1
        self._written_at = time.monotonic()
        saved = self._transact([write for writes, _ in batch for write in writes])
        for _, done in batch:
            if done.cancelled():
                continue
            if saved:
                done.set_result(None)
            else:
                done.set_exception(Refusal("storage_failed", _NOT_SAVED))

    def _transact(self, writes: list[Write]) -> bool:
        try:
            self._db.execute("BEGIN IMMEDIATE")
            for statement, values in writes:
                self._db.execute(statement, values)
            self._stamp_and_commit()
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                self._db.rollback()
            if not self._failing:
                log.error("Cannot save to %s (%s). Moves are refused meanwhile.", self.path, error)
            self._failing = True
            return False
        if self._failing:
            log.warning("Saving works again.")
        self._failing = False
        return True


def damaged(path: Path, problem: object) -> CannotStart:
    return CannotStart(
        f"The database {path} is damaged ({problem}). It has been left as it is. "
        "Restore a backup, or move it away to start afresh."
    )


def _unusable(path: Path, error: Exception) -> CannotStart:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return damaged(path, error)
    return CannotStart(f"Cannot use the database {path}: {error}. Check its disk and permissions.")


def _set_aside_stray_wal(path: Path) -> None:
    """A copy that was put back by hand must not be overridden by its predecessor's WAL."""
    if wal.is_stray(path):
        inspect(path, alone=True)
        stray = files.wal_of(path)
        kept = stray.replace(files.unused_name(path.parent, "stray", ".wal"))
        log.warning("%s belonged to an earlier database. It is now %s.", stray.name, kept)


def inspect(path: Path, *, alone: bool = False) -> int:
    """The schema version of a sound database, found without writing to it."""
    if not path.exists():
        return 0
    try:
        with closing(files.read_only(path, alone=alone)) as db:
            db.execute(files.USUAL_CACHE)
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
            ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
            empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
            verdict = db.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        raise _unusable(path, error) from None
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
