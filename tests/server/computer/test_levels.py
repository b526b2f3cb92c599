"""Every level plays legally, from a player's view alone, and as well as its name says."""

import ast
import sys
from pathlib import Path
from random import Random
from statistics import mean

import pytest

from battleship_server import computer
from battleship_server.computer import inference
from battleship_server.computer.levels import choose_fleet, choose_volley
from battleship_server.engine.answers import Waters, answer
from battleship_shared.cells import parse_cells
from battleship_shared.fleet import check_fleet, random_fleet
from battleship_shared.rules import LEVELS, make_rules
from benchmarks.strength import Trial, play
from tests.server.computer.records import (
    EVERY_RULES,
    SOME_RULES,
    fleet_of,
    label,
    random_record,
    record,
)

CLASSIC = make_rules("classic")
# Whose turn comes next makes no difference to where a level aims.
AIMING_RULES = [rules for rules in EVERY_RULES if not rules.shoot_again]


def assert_legal(rules, cells, volleys, shots):
    called = {cell for volley in volleys for cell in volley.cells}
    assert len(set(cells)) == len(cells) == min(shots, len(rules.ocean) - len(called))
    assert set(cells) <= set(rules.ocean) - called


def mean_turns(trial):
    return mean(len(play(trial, seed)) for seed in range(trial.games))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", SOME_RULES, ids=label)
def test_every_level_plays_a_whole_legal_game(level, rules):
    rng = Random(label(rules))
    fleet = choose_fleet(level, rules, rng)
    check_fleet(rules, fleet)
    waters, volleys = Waters.of(rules, fleet), []
    while waters.afloat:
        shots = rng.randint(min(4, len(rules.ships)), len(rules.ships)) if rules.salvo else 1
        cells = choose_volley(level, rules, volleys, shots, rng)
        assert_legal(rules, cells, volleys, shots)
        waters, volley = answer(rules, waters, 0, cells)
        volleys.append(volley)


@pytest.mark.parametrize("rules", AIMING_RULES, ids=label)
def test_every_level_can_take_over_from_random_shots_under_all_rules(rules):
    rng = Random(label(rules))
    volleys = random_record(rules, random_fleet(rules, rng), rng)
    shots = len(rules.ships) if rules.salvo else 1
    for level in LEVELS:
        for so_far in (volleys[: len(volleys) // 2], volleys[:-1]):
            assert_legal(rules, choose_volley(level, rules, so_far, shots, rng), so_far, shots)


def test_the_admiral_still_fires_when_it_finds_no_fleet_that_fits(monkeypatch):
    monkeypatch.setattr(inference, "_weigh", lambda clues, scenarios: None)
    rules, rng = make_rules("advanced-salvo"), Random(0)
    volleys = random_record(rules, random_fleet(rules, rng), rng)[:12]
    assert_legal(rules, choose_volley("admiral", rules, volleys, 5, rng), volleys, 5)


def test_the_computer_imports_nothing_that_knows_a_fleet():
    allowed = ("battleship_server.computer", "battleship_shared", "numpy")
    for path in Path(computer.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                plain = isinstance(node, ast.Import)
                for name in [alias.name for alias in node.names] if plain else [node.module]:
                    assert name.startswith(allowed) or name.split(".")[0] in sys.stdlib_module_names


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_answers_and_seed_give_the_same_volley(level):
    rules, rng = make_rules("advanced-salvo"), Random(0)
    volleys = random_record(rules, random_fleet(rules, rng), rng)[:8]
    first, second = (choose_volley(level, rules, volleys, 5, Random(1)) for _ in range(2))
    assert first == second


@pytest.mark.parametrize("level", LEVELS)
def test_fleets_and_opening_shots_vary(level):
    assert len({choose_fleet(level, CLASSIC, Random(seed)) for seed in range(20)}) == 20
    assert len({choose_volley(level, CLASSIC, [], 1, Random(seed))[0] for seed in range(20)}) > 2


@pytest.mark.parametrize("level", ["captain", "admiral"])
def test_a_hit_left_over_after_a_sinking_is_followed_up(level):
    fleet = fleet_of("J1 across, H1 across, E6 down, A1 across, E4 across")
    volleys = record(CLASSIC, fleet, ["E6", "E4", "E5"])
    [cell] = choose_volley(level, CLASSIC, volleys, 1, Random(0))
    assert cell in parse_cells("E3 D4 F4 E7 D6 F6")


def test_each_level_needs_fewer_shots_than_the_one_below():
    cadet, captain = (mean_turns(Trial(level, "classic", 8)) for level in ("cadet", "captain"))
    assert 90 > cadet > 60 > captain
    captain, admiral = (mean_turns(Trial(level, "salvo", 20)) for level in ("captain", "admiral"))
    assert captain > admiral


def test_hugging_the_edge_does_not_fool_the_admiral():
    assert mean_turns(Trial("admiral", "1967", 8, "along-edge")) < 44


def test_random_shooting_needs_95_shots():
    rng = Random(0)
    games = [random_record(CLASSIC, random_fleet(CLASSIC, rng), rng) for _ in range(300)]
    assert mean(map(len, games)) == pytest.approx(95.4, abs=0.8)
