"""Grades and accuracy judge the choice of cells, and keep luck apart from it."""

from dataclasses import replace
from random import Random
from statistics import correlation, fmean, stdev

import pytest

from battleship_server.computer.admiral import hint
from battleship_server.engine.answers import Waters, answer
from battleship_shared.fleet import random_fleet
from battleship_shared.review import GRADES
from battleship_shared.rules import make_rules
from benchmarks.calibration import duel
from benchmarks.luck import luck_of
from tests.server.computer.records import fleet_of, random_record, record, review_of

CLASSIC, SALVO = make_rules("classic"), make_rules("salvo")
FLEET = fleet_of("E3 across, H1 across, A8 down, A1 across, J4 across")

pytestmark = pytest.mark.usefixtures("little_effort")


def last_move(calls, rules=CLASSIC):
    return review_of(rules, record(rules, FLEET, calls)).moves[-1]


def share_of_mistakes(review):
    return sum(move.mistake for move in review.moves) / len(review.moves)


@pytest.mark.parametrize(
    ("calls", "grade", "note"),
    [
        (["F6"], "best", "F6 had a 21% chance, about as good as any square."),
        (["C3"], "sound", "C3 had an 18% chance: a good try, though E5 had a 21% chance."),
        (["J10"], "weak", "J10 had an 8% chance, while E5 had a 21% chance."),
        (["A1", "B1", "A2"], "best", "A2 was a sure hit."),
        (["A1", "B1", "F6"], "weak", "F6 had an 18% chance, while A2 was a sure hit."),
        (["J9", "I10", "J10"], "wasted", "No ship could be at J10, while F6 had a 22% chance."),
    ],
)
def test_a_shot_gets_a_grade_and_the_reason_for_it(calls, grade, note):
    move = last_move(calls)
    assert (move.grade, move.note) == (grade, note)
    assert move.mistake == (grade in ("weak", "wasted"))


def test_a_salvo_spread_over_the_middle_is_a_good_opening():
    assert last_move(["C3 D6 E4 G7 H5"], SALVO).grade in ("best", "sound")


def test_one_wasted_shot_makes_a_salvo_weak_and_half_make_it_wasted():
    walls = ["J9 I10 A9 B10 F6"]
    fleet = fleet_of("E1 across, H1 across, C3 across, A1 across, J4 across")
    one, two = (
        review_of(SALVO, record(SALVO, fleet, [*walls, call])).moves[-1]
        for call in ("J10 D5 E4 G5 D7", "J10 A10 D5 E4")
    )
    assert (one.grade, two.grade) == ("weak", "wasted")
    assert two.note.startswith("No ship could be at J10 or A10, while")


def test_the_clocks_shot_is_graded_but_is_no_mistake_of_the_players():
    chosen, late = record(CLASSIC, FLEET, ["F6", "J10"])
    review = review_of(CLASSIC, [chosen, replace(late, timed_out=True)])
    move, accuracy = review.moves[1], review.accuracy[0]
    assert (move.grade, move.mistake) == ("weak", False)
    assert move.note.startswith("Fired by the clock: J10 had an 8% chance")
    assert (accuracy.skill, accuracy.best, accuracy.weak, accuracy.shots) == (1, 1, 0, 2)


def test_a_player_who_chose_no_shot_has_luck_but_no_skill():
    [volley] = record(CLASSIC, FLEET, ["A1"])
    accuracy = review_of(CLASSIC, [replace(volley, timed_out=True)]).accuracy[0]
    assert accuracy.skill is None and accuracy.luck > 1


def test_the_same_salvo_shows_the_same_skill_whether_it_hits_or_misses():
    elsewhere = fleet_of("B1 across, C1 across, D1 across, F1 across, G1 across")
    lucky, unlucky = (
        review_of(SALVO, record(SALVO, fleet, ["E4 E6 H2 A8 J5"])).accuracy[0]
        for fleet in (FLEET, elsewhere)
    )
    assert lucky.skill == unlucky.skill
    assert (lucky.verdict, unlucky.verdict) == ("Good aim, good luck", "Good aim, average luck")


@pytest.mark.parametrize("rules", [CLASSIC, SALVO], ids=["classic", "salvo"])
def test_the_admiral_seldom_errs_and_random_shooting_mostly_does(rules):
    admirals = review_of(rules, duel("admiral", rules, seed=0))
    assert share_of_mistakes(admirals) < 0.1
    assert all(seat.skill > 0.85 for seat in admirals.accuracy)

    rng = Random(0)
    random = review_of(rules, random_record(rules, random_fleet(rules, rng), rng))
    assert share_of_mistakes(random) > 0.6
    assert random.accuracy[0].skill < 0.5
    assert sum(getattr(random.accuracy[0], grade) for grade in GRADES) == len(random.moves)


@pytest.mark.parametrize("house_rule", ["russian_fleet", "small_board"])
@pytest.mark.parametrize("name", ["classic", "advanced-salvo"])
def test_following_hints_is_never_a_mistake(name, house_rule):
    rules, volleys = make_rules(name, [house_rule]), []
    waters = Waters.of(rules, random_fleet(rules, Random(0)))
    while waters.afloat and len(volleys) < (4 if rules.salvo else 20):
        cells = hint(rules, volleys, len(rules.ships) if rules.salvo else 1)
        waters, volley = answer(rules, waters, 0, cells)
        volleys.append(volley)

    review = review_of(rules, volleys)
    assert {move.grade for move in review.moves} == {"best"}
    assert (review.accuracy[0].skill, review.accuracy[0].worst) == (1, None)
    assert review.summary[0][-1] == "There was not one mistake."


def test_luck_averages_zero_and_a_quick_win_is_lucky():
    rules = make_rules("classic", ["small_board"])
    shots, luck = zip(*(luck_of("captain", rules, seed) for seed in range(24)), strict=True)
    assert abs(fmean(luck)) < 2 * stdev(luck) / len(luck) ** 0.5
    assert correlation(shots, luck) < -0.7
    assert luck[shots.index(min(shots))] > 2


def test_a_part_salvo_is_graded_on_the_players_own_cells():
    volleys = record(SALVO, FLEET, ["E5 F6 A10 J1 J10"])
    whole = review_of(SALVO, volleys)
    part = review_of(SALVO, [replace(volleys[0], filled=3)])
    assert (whole.moves[0].grade, part.moves[0].grade) == ("sound", "best")
    assert part.moves[0].note.startswith("Leaving aside the clock's 3 shots, ")
    assert part.moves[0].cost < 0.01 < whole.moves[0].cost
    assert part.accuracy[0].luck == whole.accuracy[0].luck
