"""Handling a database's files in ways that hold on every system."""

import itertools
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from battleship_shared.folders import replace

SQLITE = b"SQLite format 3\0"
# Without it, SQLite would take the header's stamp for a cache size. See wal.py.
USUAL_CACHE = "PRAGMA cache_size = -2000"


def header(database: Path) -> bytes:
    with database.open("rb") as file:
        return file.read(100)


def is_single_file(header: bytes) -> bool:
    """As `copy_whole` leaves a database. One that a server has opened is marked as having a WAL."""
    return header.startswith(SQLITE) and header[18:20] == b"\1\1"


def wal_of(database: Path) -> Path:
    """Where SQLite keeps the commits that the main file does not have yet."""
    return database.with_name(f"{database.name}-wal")


def remove_side_files(database: Path) -> None:
    for ending in ("-wal", "-shm", "-journal"):
        database.with_name(database.name + ending).unlink(missing_ok=True)


def unused_name(folder: Path, kind: str, ending: str) -> Path:
    now = time.strftime("%Y%m%d-%H%M%S")
    names = (folder / f"{kind}-{now}-{number}{ending}" for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def read_only(database: Path, *, alone: bool = False) -> sqlite3.Connection:
    """`alone` takes no lock and no notice of a WAL, and makes no file beside it."""
    uri = f"{sqlite_uri(database.absolute())}?mode=ro&immutable={alone:d}"
    return sqlite3.connect(uri, uri=True)


def copy_whole(database: Path, copy: Path) -> None:
    """One moment's state, WAL included, as a single file that appears whole or not at all."""
    with scratch_in(copy.parent) as scratch:
        (draft := scratch / "draft.db").touch(mode=0o600)
        with closing(read_only(database)) as source, closing(sqlite3.connect(draft)) as target:
            source.execute(USUAL_CACHE)
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        replace(draft, copy)


@contextmanager
def scratch_in(parent: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(
        prefix=".battleship-", dir=parent, ignore_cleanup_errors=True
    ) as scratch:
        yield Path(scratch)


def sqlite_uri(path: PurePath) -> str:
    """`as_uri` puts a network share's machine where SQLite allows only `localhost`."""
    slashed = path.as_posix()
    rooted = slashed if slashed.startswith("/") else f"/{slashed}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}"
