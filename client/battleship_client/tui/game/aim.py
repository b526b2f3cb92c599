"""The volley being put together: what is typed, where the cursor is, and what is picked."""

from contextlib import suppress

from battleship_client.session.record import Record
from battleship_shared.cells import OCEAN, Cell, UnreadableCell, parse_cells
from battleship_shared.text import count

_CENTRE = Cell(4, 4)
_TYPED_LENGTH = 60


class Aim:
    def __init__(self) -> None:
        self.typed = ""
        self.cursor: Cell | None = None
        self.picks: list[Cell] = []

    def type(self, text: str) -> None:
        self.typed = (self.typed + text.upper())[:_TYPED_LENGTH]
        with suppress(UnreadableCell):
            self.cursor = parse_cells(self.typed)[-1]

    def erase(self) -> None:
        if self.typed:
            self.typed = self.typed[:-1]
            self.type("")
        elif self.picks:
            self.picks.pop()

    def point(self, cell: Cell) -> None:
        self.typed, self.cursor = "", cell

    def step(self, rows: int, columns: int) -> None:
        self.point(self.cursor.step(rows, columns) if self.cursor else _CENTRE)

    def cells(self, record: Record) -> list[Cell]:
        """What Enter would act on. Typing is used up, whether or not it names open cells."""
        typed, self.typed = self.typed.strip(), ""
        if not typed and not self.cursor:
            called = record.called_by(record.near)
            self.cursor = min(set(OCEAN) - called, key=_distance_from_centre)
            raise UnreadableCell("Type a cell, such as D7, or aim with the arrows or the mouse.")
        try:
            cells = parse_cells(typed) if typed or not self.cursor else [self.cursor]
        except UnreadableCell:
            # The cursor followed the typing as far as A1, which is not what A11 meant.
            self.cursor = None
            raise
        record.check_new(cells)
        return cells

    def pick(self, cells: list[Cell], most: int) -> None:
        """Add cells to the salvo. A single cell that is in it already comes out."""
        if len(cells) == 1 and cells[0] in self.picks:
            self.picks.remove(cells[0])
            return
        picks = list(dict.fromkeys([*self.picks, *cells]))
        if len(cells) == most == len(set(cells)):
            picks = cells
        if len(picks) > most:
            raise UnreadableCell(f"You have {count(most, 'shot')}. Backspace takes one back.")
        self.picks = picks


def _distance_from_centre(cell: Cell) -> tuple[int, Cell]:
    return abs(cell.row - _CENTRE.row) + abs(cell.column - _CENTRE.column), cell
