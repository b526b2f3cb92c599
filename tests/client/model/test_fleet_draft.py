"""Arranging a fleet, with no screen."""

import pytest

from battleship_client.model.fleet_draft import FleetDraft
from battleship_shared.cells import parse_cell
from battleship_shared.fleet import Placement
from battleship_shared.rules import make_rules


def in_rows(rules):
    rows = "ACEGI"[: len(rules.ships)]
    return FleetDraft(rules, tuple(Placement(parse_cell(f"{row}1"), "across") for row in rows))


def where(draft):
    placement = draft.fleet[draft.selected]
    return f"{placement.at} {placement.direction}"


@pytest.fixture
def draft():
    return in_rows(make_rules("classic"))


def test_a_ship_stops_at_the_edge_and_slides_back_when_it_turns_there(draft):
    draft.nudge(99, 99)
    assert where(draft) == "J6 across"
    draft.rotate()
    assert where(draft) == "F6 down"


def test_a_ship_moves_and_turns_about_the_cell_that_holds_it(draft):
    draft.grab(parse_cell("E3"))
    draft.drag_to(parse_cell("F8"))
    assert (draft.selected, where(draft)) == (2, "F6 across")
    draft.rotate()
    assert where(draft) == "D8 down"


def test_a_clash_stands_and_is_told_from_the_side_of_the_selected_ship(draft):
    draft.select(1)
    draft.nudge(-2, 0)
    assert draft.problem == "The Battleship overlaps the Carrier."
    assert draft.ship_at(parse_cell("A1")) == 1
    draft.nudge(1, 0)
    assert draft.problem is None


def test_a_ship_is_named_by_any_start_that_only_it_has(draft):
    typed = ("CAR", "sub", "c", "tug")
    assert [draft.ship_named(text) for text in typed] == [0, 3, None, None]
