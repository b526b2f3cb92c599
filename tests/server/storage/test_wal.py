"""A crash's WAL is applied to its own database, and to no other copy that is put beside it."""

import random
import shutil
from contextlib import closing

import pytest

from battleship_server.config import CannotStart
from battleship_server.storage import backups, files, wal
from battleship_server.storage.database import Database

FRAME = 24 + 1024


@pytest.fixture(autouse=True)
def seeded_stamps(monkeypatch):
    monkeypatch.setattr(wal.secrets, "randbelow", random.Random(1).randrange)


async def play(db, *words):
    for word in words:
        await db.commit(
            ("CREATE TABLE IF NOT EXISTS said (word, padding)", ()),
            ("INSERT INTO said VALUES (?, zeroblob(700))", (word,)),
        )


def checkpoint(db, how="TRUNCATE"):
    db.rows(f"PRAGMA wal_checkpoint({how})")


def on_disk(db):
    return db.path.read_bytes(), files.wal_of(db.path).read_bytes()


def said_in(path):
    with closing(Database(path)) as db:
        assert db.rows("PRAGMA integrity_check") == [("ok",)]
        return "".join(word for (word,) in db.rows("SELECT word FROM said"))


@pytest.fixture
def db(tmp_path):
    with closing(Database(tmp_path / "live.db")) as db:
        yield db


@pytest.fixture
def lay_out(tmp_path_factory):
    def lay_out(main, log):
        path = tmp_path_factory.mktemp("crashed") / "battleship.db"
        path.write_bytes(main)
        files.wal_of(path).write_bytes(log)
        return path

    return lay_out


@pytest.mark.parametrize("how", ["TRUNCATE", "PASSIVE"])
async def test_a_copy_from_any_moment_opens_whole_beside_a_wal_from_any_other(db, lay_out, how):
    moments = []
    for words in ("ab", "cd", "ef", "gh"):
        await play(db, *words)
        log = on_disk(db)[1]
        checkpoint(db, how)
        moments.append((on_disk(db)[0], log))

    for copied, (main, _) in enumerate(moments, 1):
        for crashed, (_, log) in enumerate(moments, 1):
            reached = crashed if crashed == copied + 1 else copied
            assert said_in(lay_out(main, log)) == "abcdefgh"[: 2 * reached]


@pytest.mark.parametrize("is_twin", [False, True])
async def test_another_servers_copy_is_not_given_our_moves(db, lay_out, tmp_path, is_twin):
    await play(db, "a")
    checkpoint(db)
    if is_twin:
        shutil.copyfile(db.path, tmp_path / "other.db")
    with closing(Database(tmp_path / "other.db")) as other:
        await play(other, *("x" if is_twin else "ax"))
    await play(db, "b")
    checkpoint(db)
    await play(db, "c")

    path = lay_out(other.path.read_bytes(), log := on_disk(db)[1])
    backups.back_up(path.parent, tmp_path / "backup.db")
    assert (said_in(path), said_in(tmp_path / "backup.db")) == ("ax", "ax")
    assert [stray.read_bytes() for stray in path.parent.glob("stray-*.wal")] == [log]


async def test_a_crash_at_any_point_of_a_checkpoint_loses_nothing(db, lay_out):
    await play(db, *"ab")
    checkpoint(db)
    await play(db, *"cde")
    before, log = on_disk(db)
    checkpoint(db)
    after = on_disk(db)[0]
    for written in (0, 1024, len(before) - 1024, len(before), len(after)):
        assert said_in(lay_out(after[:written] + before[written:], log)) == "abcde"


async def test_a_crash_in_the_first_write_over_a_used_wal_is_no_stray(db, lay_out):
    await play(db, *"abc")
    checkpoint(db, "PASSIVE")
    main, old = on_disk(db)
    await play(db, "d")
    new = on_disk(db)[1]
    for written in (0, 32, 32 + 24, 32 + 24 + 100, 32 + FRAME, 32 + FRAME + 24):
        path = lay_out(main, new[:written] + old[written:])
        assert (wal.is_stray(path), said_in(path)) == (False, "abc")


async def test_a_damaged_copy_is_refused_with_the_wal_left_in_place(db, lay_out):
    await play(db, "a")
    checkpoint(db)
    main = on_disk(db)[0][:5000]
    await play(db, "b")
    checkpoint(db)
    await play(db, "c")
    path = lay_out(main, log := on_disk(db)[1])
    with pytest.raises(CannotStart, match="is damaged"):
        Database(path)
    assert sorted(file.read_bytes() for file in path.parent.iterdir()) == sorted([main, log])


async def test_the_wal_of_a_database_that_was_moved_away_is_kept(db, lay_out):
    await play(db, "a")
    (path := lay_out(*on_disk(db))).unlink()
    Database(path).close()
    assert [stray.read_bytes() for stray in path.parent.glob("stray-*")] == [on_disk(db)[1]]
