"""Admiral learns a player's habits from what it was told, and only from that."""

import itertools
from random import Random

import pytest

from battleship_server.computer.earlier_game import EarlierGame
from battleship_server.computer.levels import choose_volley
from battleship_server.computer.memory import was_foreseen
from battleship_server.computer.placing import judge_placing
from battleship_shared.fleet import random_fleet, ship_cells
from battleship_shared.rules import make_rules
from benchmarks.memory import PLAYERS, series, sink
from benchmarks.strength import PLACINGS
from tests.server.computer.records import SOME_RULES, fleet_of, label, record

CLASSIC = make_rules("classic")
CUNNING = fleet_of("A1 down, E4 down, J1 across, E5 down, G1 down")


@pytest.mark.parametrize("rules", SOME_RULES, ids=label)
def test_a_fleet_that_was_shown_is_sunk_with_hardly_a_miss(rules):
    fleet = random_fleet(rules, Random(0))
    shown = (EarlierGame(rules, (), fleet),)
    game = sink(rules, fleet, Random(0), shown)
    spare = len(rules.ships) if rules.salvo else 3
    assert sum(len(it.cells) for it in game.volleys) <= len(ship_cells(rules, fleet)) + spare
    assert was_foreseen(rules.size, (*shown, game))


@pytest.mark.parametrize(
    ("player", "most", "is_told"), [("same", 20, True), ("turned", 25, True), ("new", 70, False)]
)
def test_its_own_hits_are_memory_enough_even_for_a_fleet_that_is_turned(player, most, is_told):
    turns, was_told = series(CLASSIC, PLAYERS[player], seed=0)
    assert turns <= most and was_told == is_told


def test_ships_that_it_never_found_are_not_remembered():
    hits_on_the_carrier = tuple(record(CLASSIC, CUNNING, ["A1", "B1", "C1", "D1", "E1"]))
    game = sink(CLASSIC, CUNNING, Random(0), (EarlierGame(CLASSIC, hits_on_the_carrier),))
    assert len(game.volleys) > 25


def opening_after(fleets):
    """Admiral's first shot in each of ten games, after being shown these fleets."""
    shown = tuple(EarlierGame(CLASSIC, (), fleet) for fleet in fleets)
    return [choose_volley("admiral", CLASSIC, [], 1, Random(it), shown)[0] for it in range(10)]


def test_a_player_who_keeps_to_the_edge_is_looked_for_there():
    fleets = [PLACINGS["touching-edge"](CLASSIC, Random(seed)) for seed in range(4)]
    assert all({0, 9} & set(cell) for cell in opening_after(fleets))
    assert not any({0, 9} & set(cell) for cell in opening_after([]))


def test_a_ship_that_is_always_left_in_place_is_fired_at_first():
    drawn = (random_fleet(CLASSIC, Random(seed)) for seed in itertools.count())
    fleets = list(itertools.islice((it for it in drawn if it[1] == CUNNING[1]), 4))
    assert set(opening_after(fleets)) <= set(CUNNING[1].cells(4))


def test_a_fleet_is_judged_on_how_far_it_lay_from_the_likeliest_squares():
    in_the_open = fleet_of("D3 across, E4 across, F4 across, G5 across, E2 down")
    assert judge_placing(CLASSIC, in_the_open).startswith("Your fleet was poorly hidden")
    assert judge_placing(CLASSIC, CUNNING).startswith("Your fleet was well hidden")
    round_the_edge = fleet_of("A1 across, J1 across, C1 down, C10 down, J9 across")
    assert "Every ship touched the edge" in judge_placing(CLASSIC, round_the_edge)
