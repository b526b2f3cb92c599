"""Opening a database in any state, and committing to it."""

import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from battleship_server.config import CannotStart, Config
from battleship_server.night.night import Night
from battleship_server.storage.database import Database, inspect
from battleship_server.storage.schema import FORMAT
from battleship_shared.errors import Refusal
from tests.server.storage.crashes import CRASHES, crash_with_a_wal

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


@pytest.mark.parametrize("crash", CRASHES)
def test_what_a_crash_left_opens_whole_and_becomes_one_synced_file(tmp_path, crash):
    path = crash(tmp_path / "crashed")
    with closing(Database(path)) as db:
        db.commit(("UPDATE server SET paused = 1", ()))
        assert (db.night, db.rows("PRAGMA integrity_check")) == (7, [("ok",)])
        assert db.rows("PRAGMA synchronous") == [(3,)]
        assert list(path.parent.glob("*.db-*")) == []


def test_the_copy_that_an_upgrade_leaves_has_what_was_in_the_wal(tmp_path):
    with closing(Database(path := crash_with_a_wal(tmp_path / "crashed"))) as db:
        db.keep_upgrade()
    with closing(sqlite3.connect(f"{path}.format-3")) as older:
        assert older.execute("SELECT night FROM server").fetchall() == [(7,)]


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


@pytest.mark.parametrize(
    "bad",
    [
        ("INSERT INTO server VALUES (1, NULL, 0, 0)", ()),
        ("UPDATE nothing SET night = 1", ()),
        ("UPDATE server SET night = ?", (2**70,)),
        ("UPDATE server SET identity = ?", ("\ud800",)),
        None,
    ],
)
def test_a_bad_write_undoes_all_of_its_own_commit_and_does_not_blame_the_disk(path, bad):
    with closing(Database(path)) as db:
        db.commit(("UPDATE server SET night = 7", ()))
        with pytest.raises((sqlite3.Error, OverflowError, UnicodeError, TypeError)):
            db.commit(("DELETE FROM players", ()), bad)
        assert not db.is_failing
        db.commit(("UPDATE server SET night = night + 1", ()))
    with closing(Database(path)) as db:
        assert db.night == 8
        assert db.rows("SELECT 1 FROM players")


def test_a_database_is_failing_until_a_real_write_succeeds(tmp_path):
    with closing(Database(tmp_path / "new.db")) as db, closing(sqlite3.connect(db.path)) as reader:
        db.rows("PRAGMA busy_timeout = 0")
        reader.executescript("BEGIN; SELECT * FROM server")
        for writes in ([("UPDATE server SET night = 7", ())], []):
            with pytest.raises(Refusal, match="nothing changed"):
                db.commit(*writes)
            assert db.is_failing

        reader.rollback()
        db.commit()
        assert (db.is_failing, db.rows("SELECT night FROM server")) == (False, [(1,)])


def test_a_commit_waits_for_a_backup_that_is_reading(tmp_path):
    with closing(Database(tmp_path / "new.db")) as db:
        reader = sqlite3.connect(db.path, check_same_thread=False)
        reader.executescript("BEGIN; SELECT * FROM server")
        threading.Timer(0.05, reader.close).start()
        db.commit(("UPDATE server SET night = 7", ()))
        assert db.rows("SELECT night FROM server") == [(7,)]


def test_a_damaged_file_is_not_written_to_from_the_log_that_a_kill_left(tmp_path):
    data = (killed := crash_with_a_wal(tmp_path / "killed")).read_bytes()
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
@pytest.mark.parametrize("is_upgrade", [False, True])
def test_a_database_and_its_older_copy_are_private(path, is_upgrade):
    path.chmod(0o644) if is_upgrade else path.unlink()
    with closing(Database(path)) as db:
        db.keep_upgrade()
    assert [it.stat().st_mode & 0o777 for it in path.parent.iterdir()] == [0o600] * (1 + is_upgrade)
