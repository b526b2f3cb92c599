"""Joining views into a record."""

import pytest

from battleship_client.model.marks import mark_waters
from battleship_client.model.record import BadView
from tests.support.fake_server import latest, rules, view

SO_FAR = view("A1", "B1")
NEXT = view("A1", "B1", "A2")
TWINS = (("Sub", 2), ("Sub", 2), ("Tug", 1))


def test_views_add_up_to_the_whole_history(record_of):
    assert record_of(SO_FAR, latest(NEXT), latest(NEXT)).view == record_of(NEXT).view


def test_a_whole_view_replaces_whatever_was_known(record_of):
    assert record_of(NEXT, view("J9")).view == record_of(view("J9")).view


def test_a_view_that_leaves_a_gap_is_refused(record_of):
    with pytest.raises(BadView):
        record_of(SO_FAR, latest(view("A1", "B1", "A2", "B2")))


@pytest.mark.parametrize("name", ["classic", "1967"])
def test_sinking_one_twin_leaves_the_other_afloat(record_of, name):
    record = record_of(view("A1", "A1", "C1", "C1", "C2", "C2", rules=rules(name, TWINS)))
    for seat in (0, 1):
        assert [ship.name for ship in record.afloat(seat)] == ["Sub", "Tug"]
        kinds = {str(cell): it.kind for cell, it in mark_waters(record, seat).items() if it.volley}
        assert kinds == {"A1": "hit", "C1": "sunk", "C2": "sunk"}
    assert record.is_afloat(0) == [True, False, True]
