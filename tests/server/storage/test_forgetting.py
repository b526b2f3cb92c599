"""A forgotten player is in no file that the server made, and every game still is."""

import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from battleship_server.config import Config
from battleship_server.night.night import Night
from battleship_server.storage import backups, chat, forgetting, games, players
from battleship_server.storage.database import Database
from tests.server.storage.crashes import crash_with_a_wal

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def data(tmp_path):
    (data := tmp_path / "data").mkdir()
    return data


def start(data, format=None):
    if format:
        shutil.copyfile(FIXTURES / f"database-{format}.db", data / "battleship.db")
    db = Database(data / "battleship.db")
    db.keep_upgrade()
    forgetting.scrub(db)
    return closing(db)


def forget(db, name):
    db.commit(*forgetting.forget(players.by_name(db, name)))


def files_with(data, text):
    """Finished games' logs are compressed, so those are unpacked too."""

    def contents(path):
        if not path.read_bytes().startswith(b"SQLite"):
            return path.read_bytes()
        with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as db:
            logs = db.execute("SELECT log FROM games WHERE log IS NOT NULL").fetchall()
        return path.read_bytes() + b"".join(zlib.decompress(log) for (log,) in logs)

    found = (path for path in data.rglob("*") if path.is_file())
    return sorted(path.name for path in found if text.encode() in contents(path))


def games_in(path):
    with closing(Database(path)) as db:
        Night(db, Config(path.parent))
        return {code: games.load(db, code).game for (code,) in db.rows("SELECT code FROM games")}


@pytest.mark.parametrize("format", [1, 2, 3])
def test_the_copy_that_an_upgrade_left_loses_the_player_and_no_game(data, format):
    with start(data, format) as db:
        before = games_in(data / f"battleship.db.format-{format}")
        assert len(files_with(data, "Zoë")) == 2
        forget(db, "Zoë")
        forgetting.scrub(db)

    assert files_with(data, "Zoë") == files_with(data, "zoë") == []
    (copy,) = set(data.iterdir()) - {db.path}
    assert copy.match("replaced-*.db") and games_in(copy) == before


def test_a_copy_that_never_had_the_player_still_suits_the_older_release(data):
    with start(data, 2) as db:
        before = (older := data / "battleship.db.format-2").read_bytes()
        db.commit(*players.add(db, "Newcomer", "token"))
        forget(db, "Newcomer")
        forgetting.scrub(db)
    assert older.read_bytes() == before


@pytest.mark.parametrize(("name", "token"), [("ZOË", "another"), ("Zed", "token-of-Kim")])
def test_a_replaced_copy_knows_them_by_name_or_device_and_never_by_id(tmp_path, name, token):
    Database(empty := tmp_path / "empty.db").close()
    data = crash_with_a_wal(tmp_path / "data").parent
    before = games_in(crash_with_a_wal(tmp_path / "twin"))
    kept = backups.restore(data, empty, lambda db: None)
    with start(data) as db:
        db.commit(*players.add(db, name, token))
        forget(db, name)
        forgetting.scrub(db)

    assert files_with(data, "Zoë") == []
    assert games_in(kept) == before
    with closing(Database(kept)) as copy:
        assert (copy.night, players.by_id(copy, 1).name) == (7, "Ada")


def test_a_large_database_is_rewritten_at_once(data):
    with start(data) as db:
        db.commit(*players.add(db, "Ada", "a"), *players.add(db, "Lin", "l"))
        # As a row does that a page split has moved, these leave their bytes behind.
        db.rows("PRAGMA secure_delete = OFF")
        lines = [(1, "secret plan"), (2, "x" * 300)] * 8000
        db.commit(*(chat.append(db, None, *line) for line in lines))
        forget(db, "Ada")
        assert db.path.stat().st_size > 2_000_000 and files_with(data, "secret plan")
        forgetting.scrub(db)
        assert files_with(data, "secret plan") == []


def test_the_next_start_finishes_what_a_crash_cut_short(data):
    with start(data, 1) as db:
        forget(db, "Zoë")
    (data / ".battleship-draft").mkdir()
    shutil.copy(FIXTURES / "database-1.db", data / ".battleship-draft")
    assert len(files_with(data, "Zoë")) >= 2

    with start(data) as db:
        assert files_with(data, "Zoë") == []
        assert db.rows("SELECT needs_vacuum FROM server UNION SELECT * FROM names_to_forget") == [
            (0,)
        ]


def test_a_copy_that_cannot_be_written_is_tried_again(data, monkeypatch, caplog):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    with start(data, 3) as db, monkeypatch.context() as patch:
        forget(db, "Zoë")
        patch.setattr(Database, "keep_upgrade", full)
        forgetting.scrub(db)
    assert files_with(data, "Zoë") == ["battleship.db.format-3"]
    assert "format-3" in caplog.text and "disk is full" in caplog.text

    with start(data):
        assert files_with(data, "Zoë") == []


@pytest.mark.parametrize("name", ["replaced-20270101-120000-1.db", "stray-20270101-120000-1.wal"])
def test_the_host_is_told_once_of_a_copy_that_cannot_be_read(data, caplog, name):
    (data / name).write_bytes(ruin := (FIXTURES / "database-3.db").read_bytes()[100:])
    with start(data, 3) as db:
        forget(db, "Zoë")
        forgetting.scrub(db)
    with start(data):
        assert (files_with(data, "Zoë"), (data / name).read_bytes()) == ([name], ruin)
    assert caplog.text.count(f"may still be in {data / name}. It is damaged") == 1
