"""What can be marked on one player's waters, from the record alone."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from battleship_client.model.record import Record
from battleship_client.model.wrecks import proven_wrecks
from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet, ship_cells
from battleship_shared.rules import Rules

Kind = Literal["water", "ship", "miss", "hit", "sunk", "called", "unfamiliar"]

_ANSWERS: dict[str | None, Kind] = {"hit": "hit", "miss": "miss"}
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
    """`called` is a shot whose own outcome the rules do not tell. `unfamiliar` is one that a
    newer server answered with neither hit nor miss."""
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
    """With `public`, only what the shooter knew, even if the viewer can see the fleet."""
    rules, volleys = record.view.rules, record.volleys_by(1 - seat)
    fleet = None if public else record.fleet(seat)
    marks = mark_fleet(rules, fleet, record.called_by(1 - seat)) if fleet else {}
    wrecks = _visible_wrecks(record, seat, fleet) if fleet else proven_wrecks(rules, volleys)

    for number, volley in enumerate(volleys, 1):
        for index, cell in enumerate(volley.cells):
            under = marks.get(cell, Square())
            answer = volley.marks[index] if volley.marks else None
            named = volley.ships[index] if volley.ships else None
            ship = under.ship or named or wrecks.get(cell)

            kind: Kind
            if ship:
                kind = "sunk" if cell in wrecks else "hit"
            elif answer is not None:
                kind = _ANSWERS.get(answer, "unfamiliar")
            else:
                kind = "miss" if fleet else "called"
            is_last = number == len(volleys)
            marks[cell] = replace(under, kind=kind, ship=ship, volley=number, is_last=is_last)
    return marks if fleet else marks | _whole_wrecks(rules, marks)


def _whole_wrecks(rules: Rules, marks: Marks) -> Marks:
    """A wreck gets a bow and a stern only once every cell of it is proven."""
    found: Marks = {}
    names = [ship.name for ship in rules.ships]
    for ship in rules.ships:
        cells = sorted(c for c, it in marks.items() if it.kind == "sunk" and it.ship == ship.name)
        if len(cells) == ship.length and names.count(ship.name) == 1:
            hull = Hull(ship.name, ship.length, is_across=cells[0].row == cells[-1].row)
            found |= {cell: replace(marks[cell], hull=hull, part=n) for n, cell in enumerate(cells)}
    return found


def _visible_wrecks(record: Record, seat: int, fleet: Fleet) -> dict[Cell, str]:
    rules, is_afloat = record.view.rules, record.is_afloat(seat)
    covered = ship_cells(rules, fleet).items()
    return {cell: rules.ships[index].name for cell, index in covered if not is_afloat[index]}
