"""A review judges each shot on what its shooter knew, and says so plainly."""

from dataclasses import replace
from itertools import chain, pairwise, zip_longest
from random import Random

import pytest

from battleship_server.computer.review import study
from battleship_shared.cells import parse_cell
from battleship_shared.fleet import random_fleet
from battleship_shared.rules import make_rules
from battleship_shared.text import NAME_LENGTH
from benchmarks.calibration import duel
from tests.server.computer.records import (
    SOME_RULES,
    fleet_of,
    label,
    random_record,
    record,
    review_of,
)

CLASSIC = make_rules("classic")
FLEET = fleet_of("E3 across, H1 across, A8 down, A1 across, J4 across")

pytestmark = pytest.mark.usefixtures("little_effort")


def said_of(calls, rules=CLASSIC):
    return " ".join(review_of(rules, record(rules, FLEET, calls)).summary[0])


@pytest.mark.parametrize(
    "rules",
    [make_rules("classic", ["small_board"]), *(r for r in SOME_RULES if r.salvo)],
    ids=label,
)
def test_a_whole_game_gets_every_shot_judged_and_three_short_sentences_a_seat(rules):
    rng = Random(label(rules))
    seats = [random_record(rules, random_fleet(rules, rng), rng, by) for by in (0, 1)]
    volleys = list(filter(None, chain(*zip_longest(*seats))))
    review = review_of(rules, volleys, ["W" * NAME_LENGTH] * 2)
    fired = [(turn, cell) for turn, volley in enumerate(volleys) for cell in volley.cells]
    assert [(shot.turn, shot.cell) for shot in review.shots] == fired
    for shot in review.shots:
        heat = review.heat[shot.turn][rules.ocean.index(shot.cell)]
        assert shot.chance == pytest.approx(heat, rel=1e-3)
        assert shot.chance <= shot.best_chance
        earlier = [v for v in volleys[: shot.turn] if v.by == volleys[shot.turn].by]
        assert not any(shot.best in volley.cells for volley in earlier)
    assert [len(sentences) for sentences in review.summary] == [3, 3]
    assert all(len(s) < 150 and s.endswith(".") for s in chain(*review.summary))
    assert len(review.winning) == len(volleys)
    assert [(move.turn, move.by) for move in review.moves] == list(enumerate(v.by for v in volleys))
    assert all(len(move.note) < 80 and move.note.endswith(".") for move in review.moves)


def test_a_game_without_shots_has_nothing_to_judge():
    review = review_of(CLASSIC, [])
    assert review.shots == review.heat == review.winning == review.moves == ()
    assert review.turning_point is None
    assert [(seat.skill, seat.luck) for seat in review.accuracy] == [(None, 0), (None, 0)]
    assert review.summary[1] == ("Bob fired no shots, so there is nothing to judge.",)


def test_a_shot_as_good_as_any_is_its_own_best():
    [shot] = review_of(CLASSIC, record(CLASSIC, FLEET, ["F6"])).shots
    assert shot.best == parse_cell("F6")


def test_a_shot_at_a_walled_in_cell_is_called_wasted():
    assert "1 shot went where no ship could be: J10." in said_of(["J9", "I10", "J10"])


def test_wandering_off_from_a_hit_is_pointed_out():
    assert "not followed up on 2 turns" in said_of(["E4", "E5", "J10", "A10"])


def test_a_shot_elsewhere_that_hits_is_not_called_neglect():
    assert "followed up" not in said_of(["E4", "E5", "A1", "H1"])


def test_long_shots_that_hit_are_called_luck():
    assert "Luck helped" in said_of(["A1", "H1", "A8", "J4"])


def test_a_player_is_not_blamed_for_the_shots_of_the_clock():
    *chosen, last = record(CLASSIC, FLEET, ["J9", "I10", "J10"])
    review = review_of(CLASSIC, [*chosen, replace(last, timed_out=True)])
    assert "no ship could be" not in " ".join(review.summary[0])


def test_the_turning_point_is_the_turn_that_moved_the_graph_most():
    rules = make_rules("salvo")
    volleys = duel("captain", rules, seed=1)
    review = review_of(rules, volleys)
    graph = [*review.winning, float(volleys[-1].by == 0)]
    steps = [after - before for before, after in pairwise(graph)]
    for move, step in zip(review.moves, steps, strict=True):
        assert move.swing == pytest.approx(-step if move.by else step, abs=1e-4)
    assert steps[review.turning_point] == max(steps[:-1], key=abs)


def test_the_last_shot_is_no_turning_point_however_much_it_swung():
    volleys = record(CLASSIC, FLEET, ["A10", "J4", "J5"])
    review = review_of(CLASSIC, volleys)
    assert max(review.moves, key=lambda move: abs(move.swing)).turn == 2
    assert review.turning_point in (0, 1)


def test_the_aim_score_in_the_sentences_is_the_skill_in_the_figures():
    review = review_of(CLASSIC, record(CLASSIC, FLEET, ["A10", "E5", "E6", "J10"]))
    score = round(100 * review.accuracy[0].skill)
    assert review.summary[0][0] == f"Ann had loose aim, with an aim score of {score} out of 100."


@pytest.mark.parametrize("rules", [make_rules("salvo"), make_rules("1967", ["shoot_again"])])
def test_turns_studied_during_play_come_out_as_they_would_afterwards(rules):
    volleys = duel("captain", rules, seed=1)[:14]
    stretches = (study(rules, volleys[: start + 5], start) for start in (0, 5, 10))
    assert list(chain(*stretches)) == study(rules, volleys)
