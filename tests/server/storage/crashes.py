"""What a `kill -9` can leave of a database. In each, the last commit made it night 7."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from battleship_server.storage.database import Database

RELEASED = Path(__file__).parents[2] / "fixtures" / "database-3.db"


def crash_with_a_wal(folder):
    """As releases up to 1.2 left it, with commits that the main file lacks."""
    return _killed_after("PRAGMA journal_mode = WAL; UPDATE server SET night = 7", folder, "-wal")


def crash_in_mid_commit(folder):
    """Half of a commit is in the main file."""
    script = """PRAGMA journal_mode = DELETE; UPDATE server SET night = 7; PRAGMA cache_size = 1;
        BEGIN; UPDATE server SET night = 8; UPDATE games SET log = zeroblob(50000)"""
    return _killed_after(script, folder, "-journal")


CRASHES = crash_with_a_wal, crash_in_mid_commit


def night_in(path):
    with closing(Database(path)) as db:
        assert db.rows("PRAGMA integrity_check") == [("ok",)]
        return db.night


def _killed_after(script, folder, ending):
    (running := folder.with_suffix(".running")).mkdir()
    with closing(sqlite3.connect(shutil.copyfile(RELEASED, running / "battleship.db"))) as db:
        db.executescript(script)
        shutil.copytree(running, folder)
    assert (folder / f"battleship.db{ending}").stat().st_size
    return folder / "battleship.db"
