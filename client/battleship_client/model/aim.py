"""The volley being put together: what is typed, where the cursor is, and what is picked."""

import re
from collections.abc import Sequence
from contextlib import suppress

from battleship_client.model.record import Record
from battleship_shared.cells import Cell, UnreadableCell, parse_cells
from battleship_shared.commands import Fire
from battleship_shared.text import count

_TYPED_LENGTH = 60


def fire_command(record: Record, cells: Sequence[Cell], *, fill: bool = False) -> Fire:
    """The command for a volley. It names the turn, so that a resend cannot fire twice."""
    most = len(record.view.rules.ocean)
    return Fire(game=record.code, turn=record.view.turn, cells=tuple(cells[:most]), fill=fill)


class Aim:
    def __init__(self, size: int) -> None:
        self._size = size
        self._centre = Cell((size - 1) // 2, (size - 1) // 2)
        self.typed = ""
        self.cursor: Cell | None = None
        self.picks: list[Cell] = []
        self._taken_out: Cell | None = None

    def type(self, text: str) -> None:
        self.typed = (self.typed + text.upper())[:_TYPED_LENGTH]
        with suppress(UnreadableCell):
            self.cursor = parse_cells(self.typed, self._size)[-1]

    def erase(self) -> None:
        if self.typed:
            self.typed = self.typed[:-1]
            self.type("")
        elif self.picks:
            self._taken_out = self.picks.pop()

    def point(self, cell: Cell) -> None:
        self.typed, self.cursor = "", cell

    def step(self, rows: int, columns: int) -> None:
        self.point(self.cursor.step(rows, columns, self._size) if self.cursor else self._centre)

    def suggest(self, cells: Sequence[Cell], record: Record) -> None:
        """Aim at these instead, ready to fire."""
        self.point(cells[0])
        self.picks = list(cells) if record.view.rules.salvo else []

    def drop_stale_picks(self, record: Record) -> None:
        """Drop the picks that have been fired, or that a lost ship leaves no shot for."""
        called = record.called_by(record.near)
        self.picks = [cell for cell in self.picks if cell not in called][: record.my_shots]

    def is_full(self, record: Record) -> bool:
        """Whether a whole salvo is picked, and nothing more is being typed."""
        return not self.typed and 0 < len(self.picks) == record.my_shots

    def salvo_so_far(self, record: Record) -> list[Cell]:
        """The picks, with the cells that are typed but not yet entered."""
        if record.view.rules.salvo:
            with suppress(UnreadableCell):
                return [*self.picks, *parse_cells(self.typed, self._size)]
        return list(self.picks)

    def chosen(self, record: Record) -> list[Cell]:
        """The open cells that the player has picked, typed or aimed at, as many as can be fired."""
        pointed = None if self.cursor == self._taken_out else self.cursor
        aimed = _readable(self.typed, self._size) if self.typed.strip() else [pointed]
        called = record.called_by(record.near)
        cells = dict.fromkeys([*self.picks, *aimed])
        return [cell for cell in cells if cell and cell not in called][: record.my_shots]

    def entered(self, record: Record) -> list[Cell]:
        """The cells typed, or else the one aimed at. Typing is used up, even if it is refused."""
        try:
            return self._cells(record)
        finally:
            self.typed = ""

    def shot(self, record: Record) -> Cell:
        """The one cell to fire at."""
        cell, *others = self.entered(record)
        if others:
            raise UnreadableCell("These rules give one shot a turn. Type one square, such as D7.")
        check_new([cell], record)
        return cell

    def pick(self, record: Record) -> None:
        """Add the cells to the salvo, keeping the good ones even if others are refused.

        A single cell that is in it already comes out, and a whole salvo replaces it.
        """
        most, called = record.my_shots, record.called_by(record.near)
        try:
            cells = self._cells(record)
        except UnreadableCell:
            self._add(
                [cell for cell in _readable(self.typed, self._size) if cell not in called], most
            )
            raise
        finally:
            self.typed = ""
        if len(cells) == 1 and cells[0] in self.picks:
            self.picks.remove(cells[0])
            self._taken_out = cells[0]
            return
        if len(set(cells)) == most:
            self.picks = []
        fitted = self._add([cell for cell in cells if cell not in called], most)
        check_new(cells, record)
        if not fitted:
            raise UnreadableCell(f"You have {count(most, 'shot')}. Backspace takes one back.")

    def _add(self, cells: list[Cell], most: int) -> bool:
        wanted = list(dict.fromkeys([*self.picks, *cells]))
        self.picks = wanted[:most]
        return len(wanted) <= most

    def _cells(self, record: Record) -> list[Cell]:
        if self.typed.strip():
            # The cursor followed the typing as far as A1, which is not what A11 meant.
            self.cursor = None
            cells = parse_cells(self.typed, self._size)
            self.cursor = cells[-1]
            return cells
        if self.cursor:
            return [self.cursor]
        uncalled = set(record.view.rules.ocean) - record.called_by(record.near)
        self.cursor = min(uncalled, key=self._distance_from_centre, default=None)
        raise UnreadableCell("Type a square, such as D7, or aim with the arrows or the mouse.")

    def _distance_from_centre(self, cell: Cell) -> tuple[int, Cell]:
        return abs(cell.row - self._centre.row) + abs(cell.column - self._centre.column), cell


def check_new(cells: list[Cell], record: Record) -> None:
    called = record.called_by(record.near)
    for cell in cells:
        if cell in called:
            raise UnreadableCell(f"You have already fired at {cell}. Pick another square.")


def _readable(typed: str, size: int) -> list[Cell]:
    """Every cell that can be made out, even beside a slip or a cell that is half typed."""
    for text in (typed, typed.rstrip()[:-1] if typed.rstrip()[-1:].isalpha() else ""):
        with suppress(UnreadableCell):
            return parse_cells(text, size)
    cells = []
    for word in re.split(r"[\s,;]+", typed):
        with suppress(UnreadableCell):
            cells += parse_cells(word, size)
    return cells
