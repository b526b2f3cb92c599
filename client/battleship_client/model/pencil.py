"""A player's guesses on an Advanced Salvo grid, kept with the settings to outlast a restart."""

from battleship_client.settings import Settings
from battleship_shared.cells import OCEAN, Cell

_NEXT = {"": "x", "x": "o", "o": ""}
_GRIDS_KEPT = 4


class Pencil:
    def __init__(self, settings: Settings, grid: str) -> None:
        self._settings = settings
        self._grid = grid
        kept = zip(OCEAN, settings.saved.pencil.get(grid, ""), strict=False)
        self.marks = {cell: mark for cell, mark in kept if mark in _NEXT}

    def mark(self, cell: Cell) -> None:
        """Guess a hit, then a miss, then rub it out."""
        self.marks[cell] = _NEXT[self.marks.get(cell, "")]
        with self._settings.editing() as saved:
            saved.pencil[self._grid] = "".join(self.marks.get(cell) or "." for cell in OCEAN)
            saved.pencil = dict(list(saved.pencil.items())[-_GRIDS_KEPT:])
