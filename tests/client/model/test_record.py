"""Joining views into a record."""

from tests.support.fake_server import latest, view

SO_FAR = view("A1", "B1")
NEXT = view("A1", "B1", "A2")


def test_views_add_up_to_the_whole_history(record_of):
    assert record_of(SO_FAR, latest(NEXT), latest(NEXT)).view == record_of(NEXT).view


def test_a_whole_view_replaces_whatever_was_known(record_of):
    assert record_of(NEXT, view("J9")).view == record_of(view("J9")).view
