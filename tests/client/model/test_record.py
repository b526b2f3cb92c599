"""Joining views into a record, and refusing those that cannot be true."""

import pytest

from battleship_client.model.history import BadView
from battleship_client.model.marks import mark_waters
from tests.support.fake_server import latest, rules, seated, view

SO_FAR = view("A1", "B1")
NEXT = view("A1", "B1", "A2")
TWINS = (("Sub", 2), ("Sub", 2), ("Tug", 1))


def with_volley(**changes):
    return {**latest(NEXT), "volleys": [{**NEXT["volleys"][-1], **changes}]}


BAD_VIEWS = {
    "a gap": latest(view("A1", "B1", "A2", "B2")),
    "a negative start": {**latest(NEXT), "since": -1},
    "a rewritten volley": latest(view("A1", "J9")),
    "new rules": latest(view("A1", "B1", "A2", rules=rules("1967"))),
    "a wrong turn": {**NEXT, "turn": 7},
    "a third seat": {**NEXT, "to_move": 2},
    "a winner from nowhere": {**NEXT, "winner": -1},
    "no players": {**NEXT, "players": []},
    "a battle for one": view(players=[seated("Ada")]),
    "a turn with no shots": {**NEXT, "shots": 0},
    "a short fleet": {**NEXT, "fleet": NEXT["fleet"][1:]},
    "a fleet off the board": {**NEXT, "fleet": [{"at": "J10", "direction": "down"}] * 5},
    "no ships": view(rules=rules(ships=())),
    "a ship with no length": view(rules=rules(ships=[("Ghost", 0)])),
    "an endless clock": {**NEXT, "time_left": float("inf")},
    "a volley from nobody": with_volley(by=5),
    "an empty volley": with_volley(cells=[], marks=[], hits=0),
    "too few marks": with_volley(marks=[]),
    "a sinking of no ship": with_volley(sunk=["Raft"]),
}


def test_views_add_up_to_the_whole_history(record_of):
    assert record_of(SO_FAR, latest(NEXT), latest(NEXT)).view == record_of(NEXT).view


def test_a_whole_view_replaces_whatever_was_known(record_of):
    assert record_of(NEXT, view("J9")).view == record_of(view("J9")).view


@pytest.mark.parametrize("fault", BAD_VIEWS)
def test_a_view_that_cannot_be_true_is_refused(record_of, fault):
    with pytest.raises(BadView):
        record_of(SO_FAR, BAD_VIEWS[fault])


@pytest.mark.parametrize("name", ["classic", "1967"])
def test_sinking_one_twin_leaves_the_other_afloat(record_of, name):
    record = record_of(view("A1", "A1", "C1", "C1", "C2", "C2", rules=rules(name, TWINS)))
    for seat in (0, 1):
        assert [ship.name for ship in record.afloat(seat)] == ["Sub", "Tug"]
        kinds = {str(cell): it.kind for cell, it in mark_waters(record, seat).items() if it.volley}
        assert kinds == {"A1": "hit", "C1": "sunk", "C2": "sunk"}
    assert record.is_afloat(0) == [True, False, True]
