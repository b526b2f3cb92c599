"""Joining each view to the history before it, and refusing a view that cannot be true.

Whatever passes here can be drawn and described without further checks.
"""

import math
from dataclasses import replace

from battleship_shared.cells import SIZE
from battleship_shared.fleet import Fleet, berths
from battleship_shared.rules import Rules
from battleship_shared.view import View
from battleship_shared.volley import Volley


class BadView(ValueError):
    """A view skips part of the history, or contradicts itself or an earlier view."""


def with_history(view: View, earlier: View | None) -> View:
    """The view with every volley from the first. One that starts at turn 0 stands alone."""
    if view.since:
        view = _joined(view, earlier)
    _require(view.turn == len(view.volleys), "its turn is not the number of volleys")
    _check_seats(view)
    _check_fleets(view)
    for volley in view.volleys:
        _check_volley(volley, view)
    for seconds in (view.time_left, view.claim_in):
        _require(seconds is None or math.isfinite(seconds), "a countdown is not a number")
    return view


def _joined(view: View, earlier: View | None) -> View:
    if earlier is None or not 0 < view.since <= earlier.turn:
        raise BadView("it skips part of the history")
    _require(view.rules == earlier.rules, "its rules have changed")
    volleys = earlier.volleys[: view.since] + view.volleys
    _require(volleys[: earlier.turn] == earlier.volleys, "it rewrites the history")
    return replace(view, since=0, volleys=volleys)


def _check_seats(view: View) -> None:
    seats = range(len(view.players))
    _require(len(seats) in (1, 2), "a game has one or two players")
    for seat in (view.you, view.to_move, view.winner):
        _require(seat is None or seat in seats, "it names a seat that nobody is in")
    if view.phase == "battle":
        _require(len(seats) == 2, "a battle has two players")
    if view.to_move is not None:
        _require(view.shots > 0, "the player to move has no shots")


def _check_fleets(view: View) -> None:
    ships = view.rules.ships
    _require(0 < len(ships) <= SIZE * SIZE, "the rules have no fleet that fits the board")
    _require(all(0 < ship.length <= SIZE for ship in ships), "a ship does not fit the board")
    for fleet in (view.fleet, *view.revealed):
        _require(fleet is None or _fits(fleet, view.rules), "a fleet does not match the rules")


def _fits(fleet: Fleet, rules: Rules) -> bool:
    return len(fleet) == len(rules.ships) and all(
        placement in berths(ship.length) for ship, placement in zip(rules.ships, fleet, strict=True)
    )


def _check_volley(volley: Volley, view: View) -> None:
    shots = len(volley.cells)
    _require(0 <= volley.by < len(view.players), "a volley comes from an empty seat")
    _require(shots > 0 and 0 <= volley.hits <= shots, "a volley's count cannot be right")
    for answers in (volley.marks, volley.ships):
        _require(answers is None or len(answers) == shots, "a volley's answers miss a cell")
    names = {ship.name for ship in view.rules.ships}
    _require(names.issuperset(volley.sunk), "it sinks a ship that is not in the fleet")


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise BadView(otherwise)
