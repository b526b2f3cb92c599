"""The ocean's cells, and the one reader of the ways people write them."""

import re
import string
import unicodedata
from functools import cache
from typing import Any, NamedTuple

from pydantic_core import core_schema

SIZE = 10
"""Of the usual board, which is the largest. A game's own is its `rules.size`."""
ROWS = string.ascii_uppercase[:SIZE]


class UnreadableCell(ValueError):
    """Text that names no cell. The message says what to type instead."""


class Cell(NamedTuple):
    """A cell, counted from 0 at the top left. `str` gives its name, such as D7."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{ROWS[self.row]}{self.column + 1}"

    @property
    def number(self) -> int:
        """Its place in `OCEAN`, and its bit in a mask of cells, on a board of any size."""
        return self.row * SIZE + self.column

    def step(self, rows: int, columns: int, size: int = SIZE) -> "Cell":
        """The cell that far away, stopping at the edge."""
        return Cell(
            min(max(self.row + rows, 0), size - 1), min(max(self.column + columns, 0), size - 1)
        )

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> Any:
        return core_schema.no_info_plain_validator_function(
            _from_wire, serialization=core_schema.to_string_ser_schema(when_used="always")
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, *_: object) -> dict[str, str]:
        return {"type": "string", "pattern": f"^[{ROWS}][0-9]+$"}


@cache
def ocean(size: int) -> tuple[Cell, ...]:
    """A board's cells, row by row."""
    return tuple(Cell(row, column) for row in range(size) for column in range(size))


def off_the_board(name: str, size: int) -> str:
    return f"{name} is off the board. Rows are A–{ROWS[size - 1]} and columns 1–{size}."


OCEAN = ocean(SIZE)

_BY_NAME = {str(cell): cell for cell in OCEAN}
_GAP = r"[\s\-–—_.,:]*"
_CELL = re.compile(rf"([A-Z]){_GAP}([0-9]+)|([0-9]+){_GAP}([A-Z])")
_BETWEEN = re.compile(r"(?:[\s,;.+&/、。()\[\]\"'!]|\bAND\b)*")
# Cyrillic and Greek capitals that are drawn like a row's letter. A letter that merely shares a key
# with one is refused: Cyrillic А looks like A but is on the F key, so both cannot be honoured.
_LOOK_ALIKES = str.maketrans("АВСЕНІЈΑΒΕΗΙ", "ABCEHIJABEHI")
_FOREIGN_ROW = re.compile(rf"(?:[0-9]+{_GAP})?([^\W\dA-Z_])(?![^\W\d])")
_EXAMPLE = "Type a row letter and a column number, such as D7."


def parse_cells(text: str, size: int = SIZE) -> list[Cell]:
    """Read one or more cells: `d7`, `D-7`, `7d`, `a1 b2`, `A1,B2`, `a1b2`."""
    text = _in_latin_capitals(text)
    cells: list[Cell] = []
    position = _skip(text, 0)
    while position < len(text) or not cells:
        found = _CELL.match(text, position)
        if not found:
            if foreign := _FOREIGN_ROW.match(text, position):
                rows = f"Rows are the Latin letters A–{ROWS[size - 1]}."
                raise UnreadableCell(f"{foreign[1]} is not a row. {rows}")
            raise UnreadableCell(f"That is not a square. {_EXAMPLE}")
        letter, digits = found[1] or found[4], (found[2] or found[3]).lstrip("0") or "0"
        if not (cell := _BY_NAME.get(letter + digits)) or max(cell) >= size:
            raise UnreadableCell(off_the_board(letter + digits[:6], size))
        cells.append(cell)
        position = _skip(text, found.end())
    return cells


def parse_cell(text: str, size: int = SIZE) -> Cell:
    """Read exactly one cell."""
    cell, *others = parse_cells(text, size)
    if others:
        raise UnreadableCell(f"That is more than one square. {_EXAMPLE}")
    return cell


def is_part_of_a_cell(character: str) -> bool:
    """Whether it is a digit, or is read as the letter of a row."""
    return _in_latin_capitals(character) in {*ROWS, *"0123456789"}


def _in_latin_capitals(text: str) -> str:
    """With the digits of any script as 0 to 9, and without the invisible marks of a paste."""
    text = unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)
    return "".join(str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) != "Cf")


def _skip(text: str, position: int) -> int:
    between = _BETWEEN.match(text, position)
    return between.end() if between else position


def _from_wire(value: object) -> Cell:
    if isinstance(value, Cell):
        return value
    if isinstance(value, str):
        return _BY_NAME.get(value) or parse_cell(value)
    raise UnreadableCell('A cell is a string, such as "D7".')
