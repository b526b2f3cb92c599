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
SCRATCH = ".battleship-"
# A crash leaves a commit to undo in the first. Up to format 3, it left commits in the second.
JOURNALS = ("-journal", "-wal")


def header(database: Path) -> bytes:
    with database.open("rb") as file:
        return file.read(100)


def is_single_file(header: bytes) -> bool:
    """Whether it is a database, and not one that is marked as having a write-ahead log."""
    return header.startswith(SQLITE) and header[18:20] == b"\1\1"


def beside(database: Path, ending: str) -> Path:
    return database.with_name(database.name + ending)


def remove_side_files(database: Path) -> None:
    for ending in (*JOURNALS, "-shm"):
        beside(database, ending).unlink(missing_ok=True)


def undo_unfinished_commit(database: Path) -> None:
    """Roll back a crash's journal, which SQLite does only for a connection that may write."""
    if beside(database, "-journal").exists():
        with closing(sqlite3.connect(database)) as db:
            db.execute("PRAGMA user_version")


def unused_name(folder: Path) -> Path:
    """A name under which to keep a database that has been replaced."""
    now = time.strftime("%Y%m%d-%H%M%S")
    names = (folder / f"replaced-{now}-{number}.db" for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def read_only(database: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{sqlite_uri(database.absolute())}?mode=ro", uri=True)


def copy_whole(database: Path, copy: Path) -> None:
    """Copy one moment's state, as a single private file that appears whole or not at all."""
    with scratch_in(copy.parent) as scratch, closing(sqlite3.connect(":memory:")) as memory:
        # A server cannot commit while its file is being read, so that must not wait on a slow disk.
        with closing(read_only(database)) as source:
            source.backup(memory)

        (draft := scratch / "draft.db").touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as target:
            memory.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        replace(draft, copy)


@contextmanager
def scratch_in(parent: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(
        prefix=SCRATCH, dir=parent, ignore_cleanup_errors=True
    ) as scratch:
        yield Path(scratch)


def sqlite_uri(path: PurePath) -> str:
    """A path as a URI. `as_uri` puts a share's machine where SQLite allows only `localhost`."""
    slashed = path.as_posix()
    rooted = slashed if slashed.startswith("/") else f"/{slashed}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}"
