"""Where ships may lie, and which rules go together."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from battleship_shared.cells import parse_cell, parse_cells
from battleship_shared.errors import Refusal
from battleship_shared.fleet import Placement, berths, check_fleet, random_fleet, ship_cells
from battleship_shared.rules import Rules, Ship, make_rules
from tests.support.variants import VARIANTS, every_variant

CLASSIC = make_rules("classic")


def across(corners):
    return tuple(Placement(cell, "across") for cell in parse_cells(corners))


@pytest.mark.parametrize(
    ("corners", "reason"),
    [
        ("A7 C1 E1 G1 I1", "Carrier runs off"),
        ("A1 A5 E1 G1 I1", "Carrier overlaps the Battleship"),
        ("A1 C1 E1 E1 I1", "Cruiser overlaps the Submarine"),
        ("A1 C1 E1 G1", "5 ships, not 4"),
    ],
)
def test_an_illegal_fleet_is_refused_with_the_reason(corners, reason):
    with pytest.raises(Refusal, match=reason):
        check_fleet(CLASSIC, across(corners))


@pytest.mark.parametrize("corners", ["A1 B1 E1 G1 I1", "A1 B6 E1 G1 I1"], ids=["side", "corner"])
def test_ships_may_touch_unless_the_house_says_not(corners):
    check_fleet(CLASSIC, across(corners))
    with pytest.raises(Refusal, match="may not touch"):
        check_fleet(make_rules("classic", ["no_touching"]), across(corners))


@every_variant
def test_a_random_fleet_is_legal(rules):
    fleet = random_fleet(rules, Random(1))
    covered = ship_cells(rules, fleet)
    assert len(covered) == sum(ship.length for ship in rules.ships)
    assert all(0 <= row < 10 and 0 <= column < 10 for row, column in covered)
    if rules.no_touching:
        for one, other in product(covered, repeat=2):
            apart = max(abs(one.row - other.row), abs(one.column - other.column))
            assert apart > 1 or covered[one] == covered[other]


def test_random_fleets_cover_corners_and_centre_as_all_legal_fleets_do():
    rng, draws = Random(1), 8000
    seen = Counter(c for _ in range(draws) for c in ship_cells(CLASSIC, random_fleet(CLASSIC, rng)))
    for cells, share in [("A1 A10 J1 J10", 0.080), ("E5 E6 F5 F6", 0.214)]:
        found = sum(seen[cell] for cell in parse_cells(cells)) / draws / 4
        assert found == pytest.approx(share, abs=0.008)


def test_the_first_ship_drawn_is_no_likelier_to_lie_anywhere_than_the_last():
    """Two ten-cell ships that may not touch: retrying only the second would give 0.2."""
    rules = Rules("classic", (Ship("One", 10), Ship("Two", 10)), house_rules=("no_touching",))
    rng, draws = Random(1), 20_000
    rim = {p for p in berths(10) if p.at in parse_cells("A1 A10 J1")}
    on_rim = sum(random_fleet(rules, rng)[0] in rim for _ in range(draws))
    assert on_rim / draws == pytest.approx(16 / 72, abs=0.009)


def test_a_placement_names_its_top_left_cell():
    assert Placement(parse_cell("B2"), "down").cells(3) == parse_cells("B2 C2 D2")


def test_only_sensible_house_rules_go_together():
    def taking(rule):
        return {rules.name for rules in VARIANTS if rule in rules.house_rules}

    assert taking("shoot_again") == {"classic", "1967"}
    assert taking("unnamed_salvo") == {"salvo"}
    assert len(taking("no_touching")) == len(taking("russian_fleet")) == 4
    with pytest.raises(Refusal, match="its own names"):
        make_rules("classic", ["russian_fleet"], "2002")


def test_the_2002_names_rename_the_last_three_ships():
    names = [ship.name for ship in make_rules("classic", ship_names="2002").ships]
    assert names == ["Carrier", "Battleship", "Destroyer", "Submarine", "Patrol Boat"]
