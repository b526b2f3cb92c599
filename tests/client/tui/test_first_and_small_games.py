"""The first game's tips, the small board and a head start."""

import pytest

from battleship_client.model.damage import Damage
from battleship_client.model.fleet_draft import FleetDraft
from battleship_client.tui.game.layout import Layout
from battleship_client.tui.game.roster import roster
from battleship_shared.rules import SHIP_NAMES, make_rules
from tests.support.fake_server import fake_server, placing, view
from tests.support.screens import at_table, client

SMALL_FLEET = [{"at": f"{row}1", "direction": "across"} for row in "ACE"]


async def test_each_tip_lasts_for_its_moment_and_comes_once_ever():
    moments = (
        (placing(), "PLACE YOUR SHIPS", ["The goal", "First hide"]),
        (view(), "YOUR TURN", ["Guess where"]),
        (view("J1"), "J1: miss", []),
        (view("J1", "J1", "A1"), "A1: hit", ["You found"]),
        (view("J1", "J1", "A1", "J2", "A2"), "A2: hit", []),
    )
    every_tip = [tip for *_, tips in moments for tip in tips]
    async with fake_server(placing()) as server:
        for is_first in (True, False):
            async with client(server, name="Ada") as screen:
                await screen.shows("PLACE YOUR SHIPS")
                for game, sign, tips in moments:
                    await server.send(game)
                    await screen.shows(sign)
                    for tip in tips * is_first:
                        await screen.shows(tip)
                    assert [tip for tip in every_tip if tip in screen.text] == tips * is_first


def test_a_ship_stops_at_the_edge_of_the_small_board():
    draft = FleetDraft(make_rules("classic", ["small_board"]))
    for _ in range(2):
        draft.nudge(9, 9)
        assert str(max(draft.hull(0))) == "G7"
        draft.rotate()


@pytest.mark.parametrize("ship_names", SHIP_NAMES)
@pytest.mark.parametrize("house_rules", [[], ["small_board"]])
def test_the_roster_has_whole_names_in_the_smallest_terminal(house_rules, ship_names):
    rules = make_rules("classic", house_rules, ship_names)
    layout = Layout.fitting(80, 24, rules, may_be_tight=True)
    rows = roster([Damage(it.name, (False,) * it.length, False) for it in rules.ships], layout)
    assert max(row.cell_length for row in rows) <= layout.side
    assert all(any(ship.name in row.plain for row in rows) for ship in rules.ships)


async def test_a_small_game_with_a_head_start(shared_server, lin):
    terms = {"options": {"small_board": True}, "head_start": {"player": "opponent", "every": 1}}
    async with at_table(shared_server, lin, fleet=SMALL_FLEET, **terms) as screen:
        await screen.shows(r"(?s)you get.*two.*turns")
        screen.press("enter")
        await screen.shows("YOUR TURN")
        screen.type("h1")
        await screen.shows("Rows are A–G and columns 1–7")
        screen.press("up", *["right", "down"] * 9, "enter")
        await screen.shows("(?s)You fired at G7: miss.*YOUR EXTRA TURN")
        for _ in range(2):
            screen.point(screen.page.far_board, "E2")
        await screen.shows("Extra turn: You fired at E2: hit")
