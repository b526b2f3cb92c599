"""A sinking shows only those cells that the answers prove."""

from random import Random

import pytest

from battleship_server.engine.answers import Waters, answer
from battleship_server.engine.wrecks import proven_wrecks
from battleship_shared.cells import parse_cells
from battleship_shared.fleet import Placement, random_fleet
from battleship_shared.rules import RULE_SETS, Rules, Ship, make_rules

SHIPS = Ship("Cruiser", 3), Ship("Destroyer", 2)


def wrecks_after(rules, fleet, calls):
    waters, volleys = Waters.of(rules, fleet), []
    for cells in calls:
        waters, volley = answer(rules, waters, 0, cells)
        volleys.append(volley)
    return proven_wrecks(rules, volleys)


@pytest.mark.parametrize(
    ("told", "fleet", "calls", "proven"),
    [
        ({}, "A1 F6", "A1,A2", {}),
        ({}, "F6 A1", "A1,F6,A2", {"Destroyer": "A1 A2"}),
        # In a longer run only the last shot is certain, until one wreck settles the other.
        ({}, "C1 C4", "C1,C2,C4,C3", {"Cruiser": "C2 C3"}),
        ({}, "C1 C4", "C1,C2,C4,C3,C5", {"Cruiser": "C1 C2 C3", "Destroyer": "C4 C5"}),
        # A later hit is no part of an earlier wreck.
        ({}, "C4 C2", "C2,C3,C4", {"Destroyer": "C2 C3"}),
        # A salvo does not say which of its hits sank the ship, unless it names them.
        ({}, "F1 A1", "A1 A2 F1 F2", {"Destroyer": ""}),
        ({"names_hits": True}, "A3 A1", "A1 A2 A3", {"Destroyer": "A1 A2"}),
        ({"marks_cells": False}, "F1 A1", "A1 A2", {"Destroyer": ""}),
    ],
)
def test_which_cells_a_sinking_proves(told, fleet, calls, proven):
    lying = tuple(Placement(cell, "across") for cell in parse_cells(fleet))
    wrecks = wrecks_after(Rules("case", SHIPS, **told), lying, map(parse_cells, calls.split(",")))
    assert {it.name: " ".join(map(str, it.cells)) for it in wrecks} == proven
    lengths = {ship.name: ship.length for ship in SHIPS}
    assert all(bool(it.placement) == (len(it.cells) == lengths[it.name]) for it in wrecks)


@pytest.mark.parametrize("house_rules", [[], ["russian_fleet"], ["small_board"]])
@pytest.mark.parametrize("name", RULE_SETS)
def test_a_proven_cell_is_always_a_cell_of_that_ship(name, house_rules):
    rules, rng = make_rules(name, house_rules), Random(1)
    for _ in range(5):
        fleet, order = random_fleet(rules, rng), rng.sample(rules.ocean, len(rules.ocean))
        hulls = {it.name: at.cells(it.length) for it, at in zip(rules.ships, fleet, strict=True)}
        wrecks = wrecks_after(rules, fleet, ([cell] for cell in order))
        assert len(wrecks) == len(fleet)
        assert all({*it.cells} <= {*hulls[it.name]} for it in wrecks)
