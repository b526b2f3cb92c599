"""What a hidden fleet answers to a volley."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet, berths, mask_of
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley


@dataclass(frozen=True, slots=True)
class Waters:
    """One player's fleet and the cells that have been called against it."""

    fleet: Fleet = field(repr=False)
    hulls: tuple[int, ...] = field(repr=False)
    afloat: int
    called: int = 0

    @classmethod
    def of(cls, rules: Rules, fleet: Fleet) -> "Waters":
        hulls = (
            berths(ship.length, rules.size)[at].hull
            for ship, at in zip(rules.ships, fleet, strict=True)
        )
        return cls(fleet, tuple(hulls), len(fleet))

    def was_called(self, cell: Cell) -> bool:
        return bool(self.called >> cell.number & 1)


def answer(
    rules: Rules,
    waters: Waters,
    by: int,
    cells: Sequence[Cell],
    timed_out: bool = False,
    filled: int = 0,
    extra: bool = False,
) -> tuple[Waters, Volley]:
    """The waters after a legal volley, and as much of the outcome as the rules let anyone know."""
    shots = mask_of(cells)
    called = waters.called | shots
    struck = [(s.name, h) for s, h in zip(rules.ships, waters.hulls, strict=True) if h & shots]
    ships = tuple(next((n for n, h in struck if h >> c.number & 1), None) for c in cells)
    volley = Volley(
        by=by,
        cells=tuple(cells),
        hits=len(ships) - ships.count(None),
        marks=tuple("hit" if ship else "miss" for ship in ships) if rules.marks_cells else None,
        ships=ships if rules.names_hits else None,
        sunk=tuple(name for name, hull in struck if not hull & ~called),
        timed_out=timed_out,
        filled=filled,
        extra=extra,
    )
    return Waters(waters.fleet, waters.hulls, waters.afloat - len(volley.sunk), called), volley
