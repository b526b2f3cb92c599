"""Writing a whole copy of the database, and putting one back."""

import itertools
import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from battleship_server.config import CannotStart
from battleship_server.storage import files, folder
from battleship_server.storage.database import Database, inspect
from battleship_server.storage.schema import APPLICATION_ID

_SQLITE = b"SQLite format 3\0"
_ARCHIVES = (b"PK\3\4", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd")


def back_up(data: Path, backup: Path) -> None:
    """Safe while a server runs. The file appears whole or not at all."""
    database = data / folder.DATABASE
    with _explained(f"Cannot back up to {backup}"):
        if not database.exists():
            raise CannotStart(f"There are no games in {data}. Pass the server's folder as --data.")
        _check_may_overwrite(backup, database)
        inspect(database)

        with _draft_in(backup.parent) as draft:
            files.copy_whole(database, draft)
            files.replace(draft, backup)
        files.remove_side_files(backup)


def restore(data: Path, backup: Path, try_out: Callable[[Database], object]) -> Path | None:
    """Put the backup in place, if `try_out` can load it. Returns where the old games are kept."""
    database = data / folder.DATABASE
    with _explained(f"Cannot restore {backup}"):
        _check_is_ours(backup)
        try:
            with folder.claim(data), _draft_in(data) as draft:
                _prepare(backup, draft, try_out)
                kept = _keep(database)
                # Should the power fail between these two, `Database` sets the old WAL aside.
                files.replace(draft, database)
                files.remove_side_files(database)
        except folder.AlreadyServed:
            raise CannotStart(f"A server is using {data}. Stop it, then restore.") from None
    return kept


def _check_may_overwrite(backup: Path, database: Path) -> None:
    if backup.is_dir():
        example = backup / "battleship-backup.db"
        raise CannotStart(f"{backup} is a folder. Name a file, such as {example}")
    if backup.parent.resolve() == database.parent.resolve() and backup.name.startswith(
        database.name
    ):
        raise CannotStart(f"{backup} would be one of the server's own files. Name another.")
    if not backup.exists():
        return
    if backup.samefile(database):
        raise CannotStart(f"{backup} is the server's own database. Name another file.")
    if not backup.is_file() or (backup.stat().st_size and not _is_ours(_header(backup))):
        raise CannotStart(f"{backup} exists, and is not an earlier backup. Name another file.")


def _check_is_ours(backup: Path) -> None:
    if backup.is_dir():
        problem = f"is a folder. Name the file, such as {backup / folder.DATABASE}"
    elif _is_ours(header := _header(backup)):
        return
    elif header.startswith(_SQLITE) and files.wal_of(backup).exists():
        # A server that was killed may have left everything in its WAL, the header's mark too.
        return
    elif header.startswith(_ARCHIVES):
        problem = "is compressed. Unpack it, and restore the file inside."
    elif not header:
        problem = "is empty. Try another backup."
    elif header.startswith(_SQLITE):
        problem = "holds no Battleship games. Name a file that --backup wrote."
    else:
        problem = "is not a database. Name a file that --backup wrote."
    raise CannotStart(f"{backup} {problem}")


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _is_ours(header: bytes) -> bool:
    return header.startswith(_SQLITE) and header[68:72] == APPLICATION_ID.to_bytes(4)


def _prepare(backup: Path, draft: Path, try_out: Callable[[Database], object]) -> None:
    """Check a copy, so that the backup is never written to and may be on a read-only disk."""
    trial = draft.with_name("trial.db")
    _copy_with_wal(backup, trial)
    try:
        if not inspect(trial):
            raise CannotStart(f"{backup} holds no Battleship games.")
        files.copy_whole(trial, draft)
        with closing(Database(trial)) as db:
            try_out(db)
    except CannotStart as fault:
        # The fault's own advice is for a server's database, and it names the copy.
        problem = str(fault).replace(str(trial), str(backup)).partition("). ")
        what = f"{problem[0]})." if problem[1] else problem[0]
        raise CannotStart(f"{what} Nothing was restored.") from None


def _keep(database: Path) -> Path | None:
    """Byte for byte, since it may be damaged."""
    if not database.exists():
        return None
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (database.with_name(f"replaced-{stamp}-{number}.db") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    _copy_with_wal(database, kept)
    return kept


def _copy_with_wal(database: Path, copy: Path) -> None:
    for source, target in ((database, copy), (files.wal_of(database), files.wal_of(copy))):
        if source.exists() and (source == database or source.stat().st_size):
            target.touch(mode=0o600)
            shutil.copyfile(source, target)
            with target.open("rb+") as file:
                os.fsync(file.fileno())


@contextmanager
def _draft_in(parent: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(
        prefix=".battleship-", dir=parent, ignore_cleanup_errors=True
    ) as scratch:
        yield Path(scratch, "draft.db")


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotStart(f"{failure}: {error.strerror or error}.") from None
    except sqlite3.Error as error:
        raise CannotStart(f"{failure}: {error}.") from None
