"""Handling a database's files in ways that hold on every system."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path, PurePath
from urllib.parse import quote

_REPLACE_TRIES = 20
_REPLACE_PAUSE_SECONDS = 0.1


def wal_of(database: Path) -> Path:
    """Where SQLite keeps the commits that the main file does not have yet."""
    return database.with_name(f"{database.name}-wal")


def remove_side_files(database: Path) -> None:
    for ending in ("-wal", "-shm", "-journal"):
        database.with_name(database.name + ending).unlink(missing_ok=True)


def read_only(database: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{sqlite_uri(database.absolute())}?mode=ro", uri=True)


def copy_whole(database: Path, copy: Path) -> None:
    """One moment's state, WAL included, as a single file."""
    copy.touch(mode=0o600)
    with closing(read_only(database)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


def sqlite_uri(path: PurePath) -> str:
    """`as_uri` puts a network share's machine where SQLite allows only `localhost`."""
    slashed = path.as_posix()
    rooted = slashed if slashed.startswith("/") else f"/{slashed}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}"


def replace(draft: Path, target: Path) -> None:
    """On Windows this is refused while a virus scanner reads either file, so it tries again."""
    for tries_left in reversed(range(_REPLACE_TRIES)):
        try:
            draft.replace(target)
        except PermissionError:
            if not tries_left:
                raise
            time.sleep(_REPLACE_PAUSE_SECONDS)
        else:
            return
