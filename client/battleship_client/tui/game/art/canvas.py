"""A small drawing surface, on which a character holds either a glyph or two square pixels.

Colours are the palette's roles. The empty role is whatever lies behind, usually the sea.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple


class Scale(NamedTuple):
    """The characters that one cell takes."""

    columns: int
    rows: int


class Spot(NamedTuple):
    glyph: str
    ink: str
    paper: str


class Canvas:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self._pixels: dict[tuple[int, int], str] = {}
        self._glyphs: dict[tuple[int, int], Spot] = {}

    def dot(self, x: int, y: int, role: str) -> None:
        """Paint a pixel, which takes the place of any glyph there."""
        self._pixels[x, y] = role
        self._glyphs.pop((x, y // 2), None)

    def fill(self, role: str) -> None:
        for x in range(self.columns):
            for y in range(2 * self.rows):
                self.dot(x, y, role)

    def sprite(self, rows: Sequence[str], roles: Mapping[str, str]) -> None:
        """Paint a pixel for each letter that has a role, centred across."""
        for y, row in enumerate(rows):
            for x, letter in enumerate(row, (self.columns - len(row)) // 2):
                if letter in roles:
                    self.dot(x, y, roles[letter])

    def write(self, x: int, row: int, text: str, ink: str, paper: str | None = None) -> None:
        """Write text. With no paper it lies on what is there, and its spaces leave that alone."""
        for column, glyph in enumerate(text, x):
            if paper is not None:
                self._glyphs[column, row] = Spot(glyph, ink, paper)
            elif glyph != " ":
                self._glyphs[column, row] = Spot(glyph, ink, self.spot(column, row).paper)

    def centre(self, row: int, text: str, ink: str, paper: str | None = None) -> None:
        self.write((self.columns - len(text)) // 2, row, text, ink, paper)

    def copy_from(self, other: "Canvas", left: int, top: int) -> None:
        """Take the part of a larger drawing that starts at that character."""
        for x in range(self.columns):
            for row in range(self.rows):
                for half in (0, 1):
                    role = other._pixels.get((left + x, 2 * (top + row) + half), "")
                    self.dot(x, 2 * row + half, role)
                if spot := other._glyphs.get((left + x, top + row)):
                    self._glyphs[x, row] = spot

    def spot(self, x: int, row: int) -> Spot:
        if spot := self._glyphs.get((x, row)):
            return spot
        upper, lower = (self._pixels.get((x, 2 * row + half), "") for half in (0, 1))
        return Spot(" " if upper == lower else "▄", lower, upper)

    def lines(self) -> Iterator[list[Spot]]:
        for row in range(self.rows):
            yield [self.spot(x, row) for x in range(self.columns)]
