"""Joining each view to the history before it."""

from dataclasses import replace

from battleship_shared.view import View


class BadView(ValueError):
    """A view does not follow from the last one, as when one between them could not be read."""


def with_history(view: View, earlier: View | None) -> View:
    """The view with every volley from the first. One that starts at turn 0 stands alone."""
    if not view.since:
        return view
    if earlier is None or view.since > earlier.turn:
        raise BadView
    return replace(view, since=0, volleys=earlier.volleys[: view.since] + view.volleys)
