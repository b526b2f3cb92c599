"""Opening a database that is newer, damaged or someone else's."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from battleship_server.config import CannotStart, Config
from battleship_server.night.night import Night
from battleship_server.storage.database import Database, inspect
from battleship_server.storage.schema import FORMAT
from battleship_shared.errors import Refusal

STORED = Path(__file__).parents[2] / "fixtures" / "database-1.db"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(STORED, tmp_path / "battleship.db"))


def alter(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def assert_refused_and_untouched(path, words):
    before = path.read_bytes()
    with pytest.raises(CannotStart, match=words), closing(Database(path)) as db:
        Night(db, Config(path.parent))
    assert path.read_bytes() == before


def test_commits_are_logged_ahead_and_fully_synced(path):
    with closing(Database(path)) as db:
        assert db.rows("PRAGMA journal_mode") + db.rows("PRAGMA synchronous") == [("wal",), (2,)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 500,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xff" * 8192 + data[16384:],
    ],
    ids=["replaced", "cut short", "overwritten"],
)
def test_a_damaged_file_is_reported_and_left_untouched(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    assert_refused_and_untouched(path, "is damaged")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("PRAGMA user_version = 99", "newer version"),
        ("PRAGMA application_id = 7", "some other program"),
        ("UPDATE moves SET move = replace(move, 'across', 'aslant')", "log of game"),
        ("DELETE FROM moves WHERE move LIKE '%place%'", "log of game"),
        ("UPDATE tournaments SET bracket = '{'", "tournament is unreadable"),
        ("DELETE FROM server", "is damaged"),
    ],
)
def test_contents_that_cannot_be_used_are_reported_and_left_untouched(path, caplog, script, words):
    alter(path, script)
    assert_refused_and_untouched(path, words)
    assert "direction" not in caplog.text


def test_a_damaged_old_game_locks_nobody_out(path):
    alter(path, "UPDATE games SET log = 'nonsense' WHERE over")
    with closing(Database(path)) as db:
        assert Night(db, Config(path.parent)).matches.latest("Kim") is None


async def test_a_commit_is_all_or_nothing(path):
    with closing(Database(path)) as db:
        with pytest.raises(Refusal, match="nothing changed"):
            await db.commit(
                ("DELETE FROM players", ()), ("INSERT INTO server VALUES (1, NULL)", ())
            )
        assert db.rows("SELECT 1 FROM players")


def test_a_damaged_file_is_not_written_to_from_the_log_that_a_kill_left(path, tmp_path):
    with closing(Database(path)) as db:
        db.keep_upgrade()
        db.rows("UPDATE server SET night = 2")
        killed = shutil.copytree(tmp_path, tmp_path / "killed") / path.name
    data = killed.read_bytes()
    killed.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])
    assert_refused_and_untouched(killed, "is damaged")
    assert killed.with_name("battleship.db-wal").stat().st_size


def test_an_upgrade_leaves_a_copy_that_the_older_release_can_open(path):
    with closing(Database(path)) as db:
        db.keep_upgrade()
        server = db.rows("SELECT identity, night FROM server")
    older = path.with_name("battleship.db.format-1")
    assert (inspect(older), inspect(path)) == (1, FORMAT)
    with closing(sqlite3.connect(older)) as db:
        assert db.execute("SELECT identity, night FROM server").fetchall() == server


def test_an_upgrade_with_no_room_for_its_copy_leaves_everything_as_it_was(path, monkeypatch):
    def cramped(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 2")
        return db

    connect = sqlite3.connect
    with closing(Database(path)) as db:
        monkeypatch.setattr(sqlite3, "connect", cramped)
        with pytest.raises(CannotStart, match="disk is full"):
            db.keep_upgrade()
    assert (list(path.parent.iterdir()), inspect(path)) == ([path], 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permission bits")
def test_a_new_database_is_private(tmp_path):
    with closing(Database(tmp_path / "new.db")):
        assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("new.db*")} == {0o600}
