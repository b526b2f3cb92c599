"""What can be marked on one player's waters, from the record alone."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from battleship_client.model.record import Record
from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet
from battleship_shared.rules import Rules
from battleship_shared.volley import Wreck

Kind = Literal["water", "ship", "miss", "hit", "sunk", "called"]

_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Hull(NamedTuple):
    """A ship whose every cell is known."""

    name: str
    length: int
    is_across: bool
    struck: frozenset[int] = frozenset()
    """The parts that have been hit."""


@dataclass(frozen=True, slots=True)
class Square:
    kind: Kind = "water"
    """`called` is a shot whose own outcome the rules do not tell."""
    ship: str | None = None
    """Its name, where the answers or a fleet in plain sight give it."""
    hull: Hull | None = None
    part: int = 0
    """Which cell of that hull it is, from the top or the left."""
    shade: int = 0
    """Differs between ships that touch."""
    volley: int = 0
    """Which of the shooter's volleys called it, from 1."""
    is_last: bool = False


Marks = dict[Cell, Square]


def mark_fleet(rules: Rules, fleet: Fleet, called: Collection[Cell] = ()) -> Marks:
    """The ships alone, with no mark of a shot. Cells off the grid are left out."""
    marks: Marks = {}
    for ship, placement in zip(rules.ships, fleet, strict=True):
        hull = placement.cells(ship.length)
        beside = {cell.step(*side, rules.size) for cell in hull for side in _SIDES}
        shades_beside = {marks[cell].shade for cell in beside if cell in marks}
        shade = min(set(range(len(fleet))) - shades_beside)
        struck = frozenset(part for part, cell in enumerate(hull) if cell in called)
        whole = Hull(ship.name, ship.length, placement.direction == "across", struck)
        marks |= {cell: Square("ship", ship.name, whole, n, shade) for n, cell in enumerate(hull)}
    return {cell: square for cell, square in marks.items() if cell in rules.ocean}


def mark_waters(record: Record, seat: int, *, public: bool = False) -> Marks:
    """The marks on that seat's waters. With `public`, only what the shooter knew."""
    rules, volleys = record.view.rules, record.volleys_by(1 - seat)
    fleet = None if public else record.fleet(seat)
    if fleet:
        marks = mark_fleet(rules, fleet, record.called_by(1 - seat))
    else:
        marks = _mark_wrecks(next((it.wrecks for it in reversed(volleys) if it.wrecks), ()))
    earlier = len(volleys) - len(record.last_run(1 - seat))
    sunk = {name for volley in volleys for name in volley.sunk}

    for number, volley in enumerate(volleys, 1):
        for index, cell in enumerate(volley.cells):
            under = marks.get(cell, Square())
            ship = under.ship or (volley.ships[index] if volley.ships else None)
            kind: Kind = volley.marks[index] if volley.marks else "miss" if fleet else "called"
            if ship:
                kind = "sunk" if ship in sunk else "hit"
            is_last = number > earlier
            marks[cell] = replace(under, kind=kind, ship=ship, volley=number, is_last=is_last)
    return marks


def _mark_wrecks(wrecks: Iterable[Wreck]) -> Marks:
    """Mark the wrecks' proven cells. Only one that is wholly proven gets a hull."""
    marks: Marks = {}
    for wreck in wrecks:
        whole = wreck.placement
        hull = Hull(wreck.name, len(wreck.cells), whole.direction == "across") if whole else None
        marks |= {cell: Square("sunk", wreck.name, hull, n) for n, cell in enumerate(wreck.cells)}
    return marks
