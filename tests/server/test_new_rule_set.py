"""A rule set is one row: this one, with twin ships, exists only here."""

import sys

import pytest

from tests.support.server import Server

WITH_THE_ROW = """
import sys
from battleship_shared.rules import RULE_SETS, Rules, RuleSet, Ship

ships = Ship("Raft", 2), Ship("Raft", 2), Ship("Ferry", 6)
RULE_SETS["twins"] = RuleSet("Twins", "Two rafts.", Rules("twins", ships, salvo=True))

from battleship_server.cli import main
main()
"""


class ServerWithTwins(Server):
    @property
    def command(self):
        return [sys.executable, "-c", WITH_THE_ROW, *super().command[3:]]


@pytest.fixture
def server(tmp_path):
    yield (server := ServerWithTwins(tmp_path / "server").start())
    server.kill()
    assert "Traceback" not in server.log


def across(*cells):
    return [{"at": cell, "direction": "across"} for cell in cells]


async def test_a_new_row_brings_its_own_fleet_and_plays_to_the_end(server, shared_server, arrive):
    ada = await arrive(server)
    assert await (await arrive(shared_server)).refused("create", rules="twins") == "bad_message"
    renamed = {"ship_names": "2002"}
    assert await ada.refused("create", rules="twins", options=renamed) == "bad_options"

    game = (await ada.do("create", rules="twins", opponent="admiral", first="me"))["game"]
    assert [ship["length"] for ship in ada.view["rules"]["ships"]] == [2, 2, 6]
    refusal = await ada.send("place", game=game, fleet=across("A1", "A2", "C1"))
    assert refusal["message"] == "The Raft overlaps the Raft."
    await ada.place(across("A1", "A3", "C1"))
    assert (await ada.sees(phase="battle"))["shots"] == 3

    assert len((await ada.do("hint", game=game))["cells"]) == 3

    server.restart()
    await ada.connect()
    view = await ada.play_on()
    sunk = [ship for v in view["volleys"] if v["by"] == view["winner"] for ship in v["sunk"]]
    assert (view["reason"], sorted(sunk)) == ("fleet sunk", ["Ferry", "Raft", "Raft"])

    review = await ada.do("review", game=game)
    assert len(review["winning"]) == len(review["moves"]) == view["turn"]
    assert (len(review["accuracy"]), review["turning_point"] < view["turn"]) == (2, True)
