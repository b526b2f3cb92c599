"""Arranging a fleet, with no screen."""

from random import Random

import pytest

from battleship_client.model.fleet_draft import FleetDraft, ship_labels
from battleship_shared.cells import parse_cell
from battleship_shared.fleet import Placement, check_fleet
from battleship_shared.rules import Rules, Ship, make_rules

TWINS = Rules("twins", (Ship("Sub", 2), Ship("Sub", 2), Ship("Submarine", 3)))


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


def test_twins_are_told_apart_by_number_and_may_not_overlap():
    draft = in_rows(TWINS)
    assert ship_labels(TWINS) == ["Sub 1", "Sub 2", "Submarine"]
    assert [draft.ship_named(text) for text in ("sub", "SUB 2", "subm", "tug")] == [
        None,
        1,
        2,
        None,
    ]
    draft.place(1, draft.fleet[0])
    assert draft.problem == "The Sub overlaps the Sub."


def test_a_crowded_fleet_still_gets_a_legal_proposal():
    rules = Rules("armada", (Ship("Sloop", 3),) * 22)
    check_fleet(rules, FleetDraft(rules, rng=Random(1)).fleet)


def test_a_fleet_that_cannot_fit_is_proposed_with_its_problem():
    rules = Rules("armada", (Ship("Barge", 10),) * 11)
    assert "overlaps" in FleetDraft(rules, rng=Random(1)).problem
