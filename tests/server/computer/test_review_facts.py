"""A review carries every fact that a client shows, so that no client works one out."""

from dataclasses import replace

import pytest

from battleship_server.night.games.reviews import for_reader
from battleship_shared.fleet import ship_cells
from battleship_shared.rules import make_rules
from tests.server.computer.records import fleet_of, record, review_of

CLASSIC, SALVO = make_rules("classic"), make_rules("salvo")
FLEET = fleet_of("E3 across, H1 across, A8 down, A1 across, J4 across")

pytestmark = pytest.mark.usefixtures("little_effort")


def game(first, second):
    seats = record(CLASSIC, FLEET, first), record(CLASSIC, FLEET, second, by=1)
    return [volley for pair in zip(*seats, strict=True) for volley in pair]


def test_the_graph_ends_in_certainty_only_when_a_fleet_is_sunk():
    calls = [[cell] for cell in ship_cells(CLASSIC, FLEET)]
    *volleys, _ = game(calls, calls)
    sunk, given_up = review_of(CLASSIC, volleys), review_of(CLASSIC, volleys[:3])
    assert sunk.graph == (*sunk.winning, 1)
    assert given_up.graph == (*given_up.winning, sunk.winning[3])


def test_every_cell_as_good_as_the_likeliest_is_among_the_best():
    [move] = review_of(CLASSIC, record(CLASSIC, FLEET, ["A1"])).moves
    best = {str(it.cell) for it in move.best}
    assert best >= {"E5", "E6", "F5", "F6"}
    assert not best & {"A1", "B2", "A5"}


def test_a_salvo_has_a_best_cell_for_every_shot_likeliest_first():
    volleys = record(SALVO, FLEET, ["E4 A5 C1 J1 J10", "A10 B10 C10 D10 E10"])
    move = review_of(SALVO, volleys).moves[1]
    chances = [it.chance for it in move.best]
    assert len(chances) >= 5
    assert chances == sorted(chances, reverse=True)
    assert {str(it.cell) for it in move.best} >= {"E3", "E5", "D4", "F4"}


def test_a_move_costs_the_hits_that_it_gave_up_unless_the_clock_made_it():
    volleys = record(CLASSIC, FLEET, ["E5", "E6", "J10"])
    review = review_of(CLASSIC, volleys)
    shot = review.shots[2]
    assert review.moves[2].cost == pytest.approx(shot.best_chance - shot.chance, abs=1e-3)
    assert review.by_cost[0] == review.accuracy[0].worst == 2

    late = review_of(CLASSIC, [*volleys[:2], replace(volleys[2], timed_out=True)])
    assert late.moves[2].cost == 0
    assert late.accuracy[0].worst is None


def test_a_player_is_led_through_their_own_mistakes_and_a_spectator_through_all():
    review = review_of(CLASSIC, game(["A10", "E5", "J10"], ["J1", "F6", "A10"]))
    player, spectator = for_reader(review, 0), for_reader(review, None)
    assert (player.mistakes, player.opens_at) == ((0, 4), 4)
    assert [move.next_mistake for move in player.moves] == [4, 4, 4, 4, 0, 0]
    assert (spectator.mistakes, spectator.opens_at) == ((0, 1, 4, 5), review.turning_point)


def test_a_player_who_made_no_mistake_is_not_shown_the_opponents():
    review = for_reader(review_of(CLASSIC, game(["E5"], ["J1"])), 0)
    assert (review.mistakes, review.opens_at) == ((), review.turning_point)
