"""Building a volley and pencilling guesses, with no screen."""

import pytest

from battleship_client.model.aim import Aim, fire_command
from battleship_client.model.pencil import Pencil
from battleship_client.settings import Settings
from battleship_shared.cells import UnreadableCell, parse_cell, parse_cells
from tests.support.fake_server import rules, view

SALVO = rules("salvo")


def enter(aim, record, typed):
    aim.type(typed)
    aim.pick(record)


def test_the_cursor_follows_the_typing_and_the_shot_names_its_turn(record_of):
    aim, record = Aim(10), record_of(view("A1", "A1"))
    aim.type("d1")
    assert aim.cursor == parse_cell("D1")
    aim.type("0")
    shot = fire_command(record, [aim.shot(record)])
    assert (shot.turn, shot.cells, aim.typed) == (2, (parse_cell("D10"),), "")


@pytest.mark.parametrize(
    ("typed", "problem"),
    [("a1", "already fired at"), ("a11", "off the board"), ("b1 b2", "one shot")],
)
def test_a_bad_shot_is_refused_and_its_typing_dropped(record_of, typed, problem):
    aim = Aim(10)
    aim.type(typed)
    with pytest.raises(UnreadableCell, match=problem):
        aim.shot(record_of(view("A1", "A1")))
    assert not aim.typed


def test_a_salvo_keeps_its_good_cells_and_drops_one_named_twice(record_of):
    aim, record = Aim(10), record_of(view(rules=SALVO))
    with pytest.raises(UnreadableCell, match="K4"):
        enter(aim, record, "a1 k4 b2 c3")
    enter(aim, record, "b2")
    assert aim.picks == parse_cells("a1 c3")
    assert not aim.is_full(record)
    enter(aim, record, "j1 j2 j3 j4 j5")
    assert aim.picks == parse_cells("j1 j2 j3 j4 j5")
    assert aim.is_full(record)


def test_a_lost_ship_takes_a_pick_with_it(record_of):
    aim = Aim(10)
    enter(aim, record_of(view("B1 B2 B3 B4 B5", rules=SALVO)), "j1 j2 j3 j4 j5")
    aim.drop_stale_picks(record_of(view("B1 B2 B3 B4 B5", "I1 I2 J1 J2 J3", rules=SALVO)))
    assert aim.picks == parse_cells("j1 j2 j3 j4")


def test_a_guess_goes_from_hit_to_miss_to_nothing_and_outlasts_a_restart(record_of, home):
    guesses = []
    for _ in range(3):
        Pencil(Settings(home), record_of(view())).mark(parse_cell("D7"))
        guesses.append(Pencil(Settings(home), record_of(view())).marks.get(parse_cell("D7")))
    assert guesses == ["x", "o", None]
