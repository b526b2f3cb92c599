"""The chance of winning follows the game under any rules, and comes true about as often."""

from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from battleship_server.computer.forecast import winning_chances
from battleship_shared.cells import OCEAN
from battleship_shared.fleet import random_fleet, ship_cells
from battleship_shared.rules import make_rules
from battleship_shared.view import HeadStart
from benchmarks import calibration
from benchmarks.calibration import calibrate, duel
from tests.server.computer.records import SOME_RULES, fleet_of, label, record

CLASSIC, SALVO = make_rules("classic"), make_rules("salvo")
FLEET = fleet_of("E3 across, H1 across, A8 down, A1 across, J4 across")


def chance_after(rules, calls, replies=()):
    """Seat 0's chance after all its calls and then all seat 1's."""
    volleys = record(rules, FLEET, calls) + record(rules, FLEET, replies, by=1)
    return winning_chances(rules, volleys)[-1]


@pytest.mark.parametrize("rules", SOME_RULES, ids=label)
def test_the_starter_has_an_edge_and_only_the_last_sinking_is_certain(rules):
    # Seat 0 misses only once, while seat 1 calls the cells in order.
    fleet = random_fleet(rules, Random(label(rules)))
    ships = list(ship_cells(rules, fleet))
    water = [cell for cell in rules.ocean if cell not in ships]
    size = min(5, len(rules.ships)) if rules.salvo else 1
    ours, theirs = (
        record(rules, fleet, [cells[at : at + size] for at in range(0, len(ships) + 1, size)], by)
        for by, cells in enumerate([[water[0], *ships], rules.ocean])
    )
    volleys = list(chain(*zip(ours, theirs, strict=True)))[:-1]

    *during, end = winning_chances(rules, volleys)
    assert len(during) == len(volleys)
    assert 0.5 < during[0] < (0.75 if rules.salvo else 0.56)
    assert all(0 < chance < 1 for chance in during)
    assert during[-1] > 0.7 and end == 1


def test_swapping_the_seats_mirrors_the_chances():
    volleys = duel("captain", SALVO, seed=0)
    swapped = [replace(volley, by=1 - volley.by) for volley in volleys]
    mirrored = [1 - chance for chance in winning_chances(SALVO, swapped)]
    assert mirrored == pytest.approx(winning_chances(SALVO, volleys))


def test_a_game_cut_short_has_the_chances_of_the_whole_one_so_far():
    volleys = duel("captain", SALVO, seed=0)
    assert winning_chances(SALVO, volleys[:7]) == winning_chances(SALVO, volleys)[:8]


def test_hits_on_the_smallest_ship_count_for_more_than_hits_on_the_largest():
    rules = make_rules("1967")
    assert chance_after(rules, ["J4", "J5"], ["E4", "E5"]) > 0.6


def test_a_sure_last_hit_all_but_wins_however_close_the_other_side_is():
    calls = [[cell] for cell in sorted(ship_cells(CLASSIC, FLEET)) if str(cell) != "E5"]
    assert chance_after(CLASSIC, calls, calls) > 0.99


def test_sure_hits_in_hand_cost_no_time_when_a_hit_keeps_the_turn():
    rules = make_rules("1967", ["shoot_again"])
    water = [cell for cell in OCEAN if cell not in ship_cells(rules, FLEET)][-1:]
    in_hand, taken = ["E3", "E7", water], ["E3", "E7", "E4", "E5", "E6", water]
    assert chance_after(rules, in_hand, [water]) == pytest.approx(
        chance_after(rules, taken, [water]), abs=0.03
    )


@pytest.fixture(scope="module")
def salvo_games():
    return [duel("captain", SALVO, seed) for seed in range(20)]


def test_forecasts_mostly_come_true(salvo_games):
    result = calibrate(SALVO, salvo_games)
    # A coin scores 0.25. The benchmark plays enough games to tell these two apart.
    assert result.brier < 0.16 and result.hits_brier < 0.2
    assert result.fifths[0].outcome < 0.15 and result.fifths[-1].outcome > 0.85


def test_the_benchmark_fails_a_forecast_that_is_wrong(salvo_games, monkeypatch):
    monkeypatch.setattr(calibration, "winning_chances", lambda _, game: [0.9] * (len(game) + 1))
    result = calibrate(SALVO, salvo_games)
    assert result.worst_gap > 0.2 and not result.passed


@pytest.mark.parametrize("name", ["classic", "salvo"])
def test_a_bigger_head_start_is_a_better_chance(name):
    rules = make_rules(name)
    volleys = record(rules, FLEET, [rules.ocean[-5 if rules.salvo else -1 :]])
    leads = [None, *(HeadStart(1, every) for every in (4, 2, 1))]
    chances = [1 - winning_chances(rules, volleys, head_start=lead)[0] for lead in leads]
    assert chances == sorted(set(chances)) and chances[0] < 0.5 < 0.9 < chances[-1]
