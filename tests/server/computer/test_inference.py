"""The chances agree with exhaustive counts and with the known figures."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from battleship_server.computer import inference
from battleship_server.computer.berth_tables import HULL, LENGTH, fits
from battleship_server.computer.inference import heat_map, infer, infer_closely
from battleship_server.engine.answers import Waters, answer
from battleship_shared.cells import OCEAN, parse_cell
from battleship_shared.fleet import berths, mask_of, random_fleet, ship_cells
from battleship_shared.rules import Ship, make_rules
from tests.server.computer.records import (
    BUILT_IN_RULES,
    SOME_RULES,
    TWIN_RULES,
    fleet_of,
    label,
    random_record,
    record,
)

CLASSIC = make_rules("classic")
SMALL_RULES = [r for r in BUILT_IN_RULES if not {"russian_fleet", "shoot_again"} & {*r.house_rules}]


def chances(rules, volleys, rng):
    return heat_map(infer_closely(rules, volleys, rng))


def chance(heat, name):
    return heat[parse_cell(name).number]


def every_fleet(rules, pond):
    outside = ~mask_of(pond)
    choices = [[b for b in berths(s.length).values() if not b.hull & outside] for s in rules.ships]
    return [
        tuple(berth.placement for berth in fleet)
        for fleet in product(*choices)
        if not any(
            (one.halo if rules.no_touching else one.hull) & other.hull
            for one, other in combinations(fleet, 2)
        )
    ]


def ships_of(*lengths):
    return [Ship(f"Ship {index}", length) for index, length in enumerate(lengths)]


def against_every_fleet(rules, ships, rows, columns, seed=""):
    """Our chances and the true ones, turn by turn, in a corner with all the rest called."""
    rules = replace(rules, ships=tuple(ships))
    rng = Random(f"{label(rules)}{seed}")
    pond = [cell for cell in OCEAN if cell.row < rows and cell.column < columns]
    fleets = every_fleet(rules, pond)
    truth = Waters.of(rules, rng.choice(fleets))
    volleys = record(rules, truth.fleet, [[cell] for cell in OCEAN if cell not in pond])
    fitting = [Waters.of(rules, fleet) for fleet in fleets]
    rng.shuffle(pond)
    while truth.afloat:
        cells = [pond.pop() for _ in range(min(3 if rules.salvo else 1, len(pond)))]
        truth, volley = answer(rules, truth, 0, cells)
        volleys.append(volley)
        answers = (answer(rules, waters, 0, cells) for waters in fitting)
        fitting = [waters for waters, told in answers if told == volley]
        counts = Counter(cell for waters in fitting for cell in ship_cells(rules, waters.fleet))
        exact = np.array([counts[cell] / len(fitting) for cell in OCEAN])
        yield np.array(chances(rules, volleys, rng)), exact


@pytest.mark.parametrize("rules", SMALL_RULES, ids=label)
def test_the_chances_for_three_crowded_ships_equal_an_exhaustive_count(rules):
    for ours, exact in against_every_fleet(rules, ships_of(4, 3, 2), rows=4, columns=5):
        assert ours == pytest.approx(exact, abs=1e-5)
        assert ((ours == 0) == (exact == 0)).all()


@pytest.mark.parametrize("name", ["classic", "advanced-salvo"])
def test_the_chances_for_equal_lengths_and_one_cell_ships_equal_an_exhaustive_count(name):
    ships = ships_of(3, 3, 1, 1)
    for ours, exact in against_every_fleet(make_rules(name), ships, rows=3, columns=4):
        assert ours == pytest.approx(exact, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", TWIN_RULES, ids=label)
def test_the_chances_for_twins_of_one_name_equal_an_exhaustive_count(rules, seed):
    ships = [Ship("Destroyer", 2), Ship("Cruiser", 3), Ship("Destroyer", 2)]
    for ours, exact in against_every_fleet(rules, ships, rows=3, columns=4, seed=seed):
        assert ours == pytest.approx(exact, abs=1e-5)
        assert ((ours == 0) == (exact == 0)).all()


def test_the_tables_hold_exactly_the_known_number_of_fleets():
    together = fits(False).astype(np.float64)
    five, four, three, two = (np.flatnonzero(length == LENGTH) for length in (5, 4, 3, 2))
    threes, three_two = together[np.ix_(three, three)], together[np.ix_(three, two)]
    total = 0
    # The ocean's eight symmetries carry each of these carriers to eight different berths.
    for carrier in (b for b in five if HULL[b].reshape(10, 10)[:5, :7].sum(axis=1).max() == 5):
        for battleship in four[together[carrier, four] > 0]:
            free = together[carrier] * together[battleship]
            beside_two = three_two * free[three, None] * free[two]
            total += 8 * int((threes @ beside_two * beside_two).sum())
    assert total == 30_093_975_536


def test_a_corner_starts_at_8_percent_and_the_centre_at_21():
    heat = chances(CLASSIC, [], Random(0))
    assert chance(heat, "A1") == pytest.approx(0.080, abs=0.0005)
    assert chance(heat, "E5") == pytest.approx(0.214, abs=0.0005)
    assert sum(heat) == pytest.approx(17)


def test_a_sinking_does_not_say_which_hits_were_that_ships():
    fleet = fleet_of("J1 across, H1 across, E6 down, A1 across, E4 across")
    heat = chances(CLASSIC, record(CLASSIC, fleet, ["E4", "E6", "E5"]), Random(0))
    # The Destroyer is E4 and E5, or E5 and E6, so another ship goes on from one end or the other.
    assert min(chance(heat, name) for name in ("E3", "D4", "F4", "E7", "D6", "F6")) > 0.15


def test_no_ship_lies_beside_a_wreck_when_ships_may_not_touch():
    rules = make_rules("classic", ["no_touching"])
    fleet = fleet_of("J1 across, H1 across, A8 down, A1 across, E4 across")
    heat = chances(rules, record(rules, fleet, ["E4", "E5"]), Random(0))
    assert [chance(heat, name) for name in ("D3", "E6", "F5", "E4")] == [0, 0, 0, 1]


def test_a_sample_of_scenarios_gives_the_chances_of_them_all():
    fleet = fleet_of("E3 across, H1 across, A8 down, A1 across, J4 across")
    volleys = record(CLASSIC, fleet, ["E4", "E5"])
    whole = infer(CLASSIC, volleys, 20_000, Random(0))
    samples = [infer(CLASSIC, volleys, 1_000, Random(seed)) for seed in range(10)]
    assert whole.complete and not samples[0].complete
    assert np.mean([s.heat() for s in samples], axis=0) == pytest.approx(whole.heat(), abs=0.03)


@pytest.mark.parametrize("rules", SOME_RULES, ids=label)
def test_a_cell_that_holds_a_ship_never_has_no_chance(rules, monkeypatch):
    # So little effort that most scenarios are left out, and sometimes all that fit.
    monkeypatch.setattr(inference, "_REVIEW_EFFORT", 300)
    rng = Random(label(rules))
    fleet = random_fleet(rules, rng)
    volleys = random_record(rules, fleet, rng)
    for turn in range(0, len(volleys) + 1, 1 if rules.salvo else 7):
        heat = chances(rules, volleys[:turn], rng)
        assert all(0 <= value <= 1 for value in heat)
        assert all(heat[cell.number] > 0 for cell in ship_cells(rules, fleet))
