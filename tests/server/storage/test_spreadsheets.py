"""What a spreadsheet finds in the results."""

import csv
import io
import re
import shutil
import time
from contextlib import closing
from datetime import date, datetime

import pytest

from battleship_server.storage import players, spreadsheets
from battleship_server.storage.database import Database
from tests.server.storage.crashes import RELEASED


@pytest.fixture
def db(tmp_path):
    with closing(Database(shutil.copyfile(RELEASED, tmp_path / "battleship.db"))) as db:
        db.keep_upgrade()
        yield db


def text_of(db, file):
    return b"".join(spreadsheets.FILES[file](db, 0)).decode("utf-8-sig")


def rows_of(db, file):
    return list(csv.DictReader(io.StringIO(text_of(db, file))))


def test_the_shots_to_sink_are_only_ever_the_winners(db):
    sunk = next(row for row in rows_of(db, "games.csv") if row["shots_to_sink"])
    db.rows("UPDATE results SET winner = player0 + player1 - winner WHERE game = ?", sunk["game"])
    (overturned,) = (row for row in rows_of(db, "games.csv") if row["game"] == sunk["game"])
    assert overturned["winner"] != sunk["winner"]
    assert overturned["shots_to_sink"] == ""


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change a process's zone")
def test_times_have_their_offset_and_downloads_their_nights_date(db, monkeypatch):
    db.rows("UPDATE results SET ended_at = 1790000000 + id")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "IST-5:30")
        time.tzset()
        ended = rows_of(db, "games.csv")[0]["ended"]
        name = spreadsheets.download_name(db, "games.csv", 1)
    time.tzset()
    assert ended.endswith("+05:30") and datetime.fromisoformat(ended).timestamp() == 1790000001
    assert name == "battleship-games-2026-09-21-night-1.csv"
    ever = spreadsheets.download_name(db, "standings.csv", 0)
    assert ever == f"battleship-standings-{date.today()}-all-time.csv"


@pytest.mark.parametrize("file", spreadsheets.FILES)
@pytest.mark.parametrize("name", ["=1+1", "Al;=1+1;", "Al; +1+1", 'Al;"=1+1', "A;B;@C", "A;＝1"])
def test_no_name_is_a_formula_whether_commas_or_semicolons_split_it(db, file, name):
    db.transact([players.rename(1, name)])
    text = text_of(db, file)
    assert name.replace('"', '""') in text.replace("'", "")
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if re.match(r'[\s"]*[-=+@＝]', cell)]


def test_a_team_battle_is_marked_as_one(tmp_path):
    with closing(
        Database(shutil.copyfile(RELEASED.with_name("database-4.db"), tmp_path / "4.db"))
    ) as db:
        assert [it["player_1"] for it in rows_of(db, "games.csv") if it["teams"] == "1"] == [
            "Sharks"
        ]


def test_players_who_are_wholly_level_share_a_place(db):
    db.rows("DELETE FROM results")
    db.rows("DELETE FROM tallies WHERE opponent > 0")
    db.rows("UPDATE tallies SET wins = (player < 3), losses = 1")
    places = [row["place"] for row in rows_of(db, "standings.csv")]
    assert places == ["1", "1", "3"]
