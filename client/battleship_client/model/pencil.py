"""A player's guesses on an Advanced Salvo grid, kept with the settings to outlast a restart."""

from collections.abc import Iterable, Iterator

from battleship_client.model.record import Record
from battleship_client.settings import Settings
from battleship_shared.cells import Cell
from battleship_shared.volley import Volley

_NEXT = {"": "x", "x": "o", "o": ""}
_GRIDS_KEPT = 4


class Pencil:
    def __init__(self, settings: Settings, record: Record) -> None:
        self._settings = settings
        self._grid = grid = f"{record.code}/{record.near}"
        self._ocean = record.view.rules.ocean
        kept = zip(self._ocean, settings.saved.pencil.get(grid, ""), strict=False)
        self.marks = {cell: mark for cell, mark in kept if mark in _NEXT}

    def mark(self, cell: Cell) -> None:
        """Guess a hit, then a miss, then rub it out."""
        self.write(cell, _NEXT[self.marks.get(cell, "")])

    def ruled_out(self, volleys: Iterable[Volley]) -> Iterator[tuple[int, list[Cell]]]:
        """Each volley's number, with guesses that cannot all be right given its count."""
        for number, volley in enumerate(volleys, 1):
            for guess, most in (("x", volley.hits), ("o", len(volley.cells) - volley.hits)):
                cells = [cell for cell in volley.cells if self.marks.get(cell) == guess]
                if len(cells) > most:
                    yield number, cells

    def flagged(self, volleys: Iterable[Volley]) -> dict[Cell, str]:
        """The guesses, with `!` after each that is ruled out."""
        doubted = {cell for _, cells in self.ruled_out(volleys) for cell in cells}
        return {cell: it + "!" * (cell in doubted) for cell, it in self.marks.items() if it}

    def write(self, cell: Cell, guess: str) -> None:
        """Save a guess: `x` for a hit, `o` for a miss, or nothing."""
        self.marks[cell] = guess
        with self._settings.editing() as saved:
            saved.pencil[self._grid] = "".join(self.marks.get(it) or "." for it in self._ocean)
            saved.pencil = dict(list(saved.pencil.items())[-_GRIDS_KEPT:])
