"""Writing a whole copy of the database, and putting one back."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from battleship_server.config import CannotStart
from battleship_server.storage import data_folder, sqlite_files
from battleship_server.storage.database import Database, inspect
from battleship_server.storage.schema import APPLICATION_ID
from battleship_shared.folders import replace

TryOut = Callable[[Database], object]

_ARCHIVES = (b"PK\3\4", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd")


def back_up(data: Path, backup: Path) -> None:
    """Write a backup, even while a server runs. The file appears whole or not at all."""
    with _explained(f"Cannot back up to {backup}"):
        _check_is_free_or_a_backup(backup, data)
        with sqlite_files.scratch_in(backup.parent) as scratch:
            draft = _snapshot(data, scratch)
            if backup.exists() and _identity(backup) != _identity(draft):
                raise CannotStart(
                    f"{backup} is not a backup of the server in {data}. "
                    "Check --data, or name another file."
                )
            replace(draft, backup)


def back_up_to_stream(data: Path, stream: BinaryIO) -> None:
    with _explained("Cannot back up"), sqlite_files.scratch_in(None) as scratch:
        with _snapshot(data, scratch).open("rb") as draft:
            shutil.copyfileobj(draft, stream)
        stream.flush()


def restore(data: Path, backup: Path, try_out: TryOut) -> Path | None:
    """Put the backup in place, if `try_out` can load it. Returns where the old games are kept."""
    database = data / data_folder.DATABASE
    with _explained(f"Cannot restore {backup}"):
        _check_is_ours(backup)
        try:
            with data_folder.claim(data), sqlite_files.scratch_in(data) as scratch:
                draft = _tried_copy(backup, scratch, try_out)
                kept = _keep(database)
                # The key marks the folder as a server's, so that no backup overwrites its files.
                data_folder.host_key(data)
                # SQLite would apply a crash's journal to whichever file it finds beside it.
                sqlite_files.remove_side_files(database)
                replace(draft, database)
        except data_folder.AlreadyServed:
            raise CannotStart(f"A server is using {data}. Stop it, then restore.") from None
    return kept


def restore_from_stream(data: Path, stream: BinaryIO, try_out: TryOut) -> Path | None:
    with _explained("Cannot restore"), sqlite_files.scratch_in(None) as scratch:
        with (backup := scratch / "input").open("wb") as file:
            shutil.copyfileobj(stream, file)
        with _reported_as(backup, "standard input"):
            return restore(data, backup, try_out)


def _snapshot(data: Path, scratch: Path) -> Path:
    """A checked copy in one file."""
    if not (database := data / data_folder.DATABASE).exists():
        raise CannotStart(f"There are no games in {data}. Pass the server's folder as --data.")
    source, before = database, _last_written(database)
    if not _opens_in_place(database):
        source = _working_copy(database, scratch)
        if _last_written(database) != before:
            raise CannotStart(f"{database} changed while it was being copied. Try again.")
        with _reported_as(source, str(database)):
            inspect(source)

    sqlite_files.copy_whole(source, draft := scratch / "draft.db")
    with _reported_as(draft, str(database)):
        inspect(draft)
    return draft


def _opens_in_place(database: Path) -> bool:
    """Whether it can be read as it lies. What a crash left may need a write to recover."""
    with suppress(sqlite3.Error), closing(sqlite_files.read_only(database)) as db:
        return bool(db.execute("PRAGMA user_version").fetchone())
    return False


def _last_written(database: Path) -> list[int]:
    return [sqlite_files.beside(database, it).stat().st_mtime_ns for it in _parts(database)]


def _check_is_free_or_a_backup(backup: Path, data: Path) -> None:
    in_a_servers_folder = (
        backup.parent.resolve() == data.resolve() or (backup.parent / data_folder.HOST_KEY).exists()
    )
    if backup.is_dir():
        problem = f"is a folder. Name a file, such as {backup / 'battleship-backup.db'}"
    elif in_a_servers_folder and backup.name.lower().startswith(
        (data_folder.DATABASE, "replaced-")
    ):
        problem = "would be one of a server's own files. Name another."
    elif backup.exists() and not (
        backup.is_file() and sqlite_files.is_single_file(sqlite_files.header(backup))
    ):
        problem = "exists, and is not an earlier backup. Name another file."
    else:
        return
    raise CannotStart(f"{backup} {problem}")


def _identity(backup: Path) -> object:
    with suppress(sqlite3.Error), closing(sqlite_files.read_only(backup)) as db:
        return db.execute("SELECT identity FROM server").fetchone()
    return None


def _check_is_ours(backup: Path) -> None:
    if backup.is_dir():
        problem = f"is a folder. Name the file, such as {backup / data_folder.DATABASE}"
    elif not (header := sqlite_files.header(backup)):
        problem = "is empty. Try another backup."
    elif header.startswith(_ARCHIVES):
        problem = "is compressed. Unpack it, and restore the file inside."
    elif not header.startswith(sqlite_files.SQLITE):
        problem = "is not a database. Name a file that --backup wrote."
    # An earlier release that was killed may have left everything in its WAL, this mark too.
    elif (
        header[68:72] != APPLICATION_ID.to_bytes(4)
        and not sqlite_files.beside(backup, "-wal").exists()
    ):
        problem = "holds no Battleship games. Name a file that --backup wrote."
    else:
        return
    raise CannotStart(f"{backup} {problem}")


def _tried_copy(backup: Path, scratch: Path, try_out: TryOut) -> Path:
    """A copy of the backup that is known to load. The backup itself is never written to."""
    trial = _working_copy(backup, scratch)
    try:
        with _reported_as(trial, str(backup)):
            if not inspect(trial):
                raise CannotStart(f"{backup} holds no Battleship games.")
            sqlite_files.copy_whole(trial, draft := scratch / "draft.db")
            with closing(Database(trial)) as db:
                try_out(db)
    except CannotStart as fault:
        # The fault's own advice is for a server's database.
        problem, advised, _ = str(fault).partition("). ")
        raise CannotStart(f"{problem}{advised or ' '}Nothing was restored.") from None
    return draft


def _keep(database: Path) -> Path | None:
    """Copy the database that is to be replaced, byte for byte, since it may be damaged."""
    if not database.exists():
        return None
    _copy_with_journal(database, kept := sqlite_files.unused_name(database.parent))
    return kept


def _working_copy(database: Path, scratch: Path) -> Path:
    _copy_with_journal(database, copy := scratch / "copy.db")
    return copy


def _copy_with_journal(database: Path, copy: Path) -> None:
    for ending in _parts(database):
        (target := sqlite_files.beside(copy, ending)).touch(mode=0o600)
        shutil.copyfile(sqlite_files.beside(database, ending), target)
        with target.open("rb+") as file:
            os.fsync(file.fileno())


def _parts(database: Path) -> list[str]:
    """The endings of the files that make it up: its own, and that of a crash's journal."""
    return ["", *(it for it in sqlite_files.JOURNALS if sqlite_files.beside(database, it).exists())]


@contextmanager
def _reported_as(copy: Path, name: str) -> Iterator[None]:
    """Make a fault in a scratch copy name the original, which the host knows."""
    try:
        yield
    except CannotStart as fault:
        raise CannotStart(str(fault).replace(str(copy), name)) from None


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotStart(f"{failure}: {error.strerror or error}.") from None
    except sqlite3.Error as error:
        raise CannotStart(f"{failure}: {error}.") from None
