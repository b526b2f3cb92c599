"""What a board shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from battleship_client.model.marks import Marks, Square
from battleship_client.tui.game.art.cells import Look
from battleship_client.tui.look.palettes import HEAT_LEVELS
from battleship_client.words.game import percent
from battleship_shared.cells import Cell, ocean
from battleship_shared.volley import Volley

Caption = tuple[tuple[str, str, str], ...]
"""Pieces of text, each with its ink and paper."""

_WATER = Square()


@dataclass(frozen=True)
class Picture:
    size: int
    title: str = ""
    marks: Marks = field(default_factory=dict)
    is_active: bool = False
    caption: Caption = ()
    """Set into the bottom of the frame."""
    cursor: Cell | None = None
    tones: Mapping[Cell, str] = field(default_factory=dict)
    """Cells that stand out: `pick`, `same volley`, `spent`, `legal` or `illegal`."""
    pencil: Mapping[Cell, str] = field(default_factory=dict)
    """A guess that cannot be right ends in `!`."""
    volleys: tuple[Volley, ...] = ()
    """Those fired at these waters."""
    heat: Mapping[Cell, float] = field(default_factory=dict)
    chosen: frozenset[Cell] = frozenset()
    by_clock: frozenset[Cell] = frozenset()
    """Fired with the chosen ones, but not by the player."""
    best: frozenset[Cell] = frozenset()

    def looks(self, effect: Mapping[Cell, str], votes: Mapping[Cell, int]) -> list[Look]:
        """How to draw each cell in turn, with an effect's tones where the picture has none."""
        tones = {**effect, **self.tones} if effect else self.tones
        least, most = min(self.heat.values(), default=0), max(self.heat.values(), default=0)
        looks = []
        for cell in ocean(self.size):
            square = self.marks.get(cell, _WATER)
            if (chance := self.heat.get(cell)) is not None:
                share = (chance - least) / (most - least) if most > least else 0.5
                look = Look(
                    square,
                    0,
                    is_aimed=cell in self.chosen or cell in self.by_clock,
                    is_by_clock=cell in self.by_clock,
                    heat=round(share * (HEAT_LEVELS - 1)),
                    chance=percent(chance),
                    is_best=cell in self.best,
                )
            else:
                guess = self.pencil.get(cell, "")
                tone = tones.get(cell, "")
                look = Look(square, _swell(cell), tone, cell == self.cursor, guess)
                if square.kind == "called":
                    volley = self.volleys[square.volley - 1]
                    look = look._replace(hits=volley.hits, has_sunk=bool(volley.sunk))
                if cell in votes and square.kind == "water":
                    look = look._replace(votes=votes[cell])
            looks.append(look)
        return looks


def _swell(cell: Cell) -> int:
    """A cell's pattern of waves. Neighbours are odd and even, which chequers the sea."""
    return 2 * (cell.number * 37 % 101 % 6) + sum(cell) % 2
