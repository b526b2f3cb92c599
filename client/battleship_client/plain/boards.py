"""Boards as plain text: a grid to look at, or lists to listen to."""

from collections.abc import Iterator

from battleship_client.model.fleet_draft import ship_labels
from battleship_client.model.marks import Kind, Marks, Square, mark_waters
from battleship_client.model.record import Record
from battleship_client.words import game
from battleship_shared.cells import OCEAN, ROWS, SIZE
from battleship_shared.fleet import Fleet
from battleship_shared.rules import Rules
from battleship_shared.text import count, listed

_GLYPHS: dict[Kind, str] = {
    "water": ".",
    "ship": "S",
    "miss": "o",
    "hit": "X",
    "sunk": "#",
    "unfamiliar": "?",
}
_LISTS: dict[Kind, str] = {
    "hit": "Hits",
    "sunk": "Sunk",
    "miss": "Misses",
    "unfamiliar": "Other answers",
}
KEY = "Key: . water, S ship, o miss, X hit, # sunk."


def table(texts: list[str]) -> Iterator[str]:
    """A hundred short texts, in rows and columns."""
    yield " " + "".join(f"{column + 1:>3}" for column in range(SIZE))
    for row, letter in enumerate(ROWS):
        yield letter + "".join(f"{text:>3}" for text in texts[row * SIZE : (row + 1) * SIZE])


def grid(marks: Marks) -> Iterator[str]:
    squares = (marks.get(cell, Square()) for cell in OCEAN)
    return table([_GLYPHS.get(square.kind) or str(square.volley) for square in squares])


def both_grids(record: Record) -> Iterator[str]:
    for seat in (record.far, record.near):
        yield _heading(record, seat)
        yield from grid(mark_waters(record, seat))
        yield from _counts(record, seat)
    yield KEY if record.view.rules.marks_cells else f"{KEY} A number is the volley that called it."


def both_lists(record: Record) -> Iterator[str]:
    for seat in (record.far, record.near):
        yield _heading(record, seat)
        marks = mark_waters(record, seat)
        for kind, label in _LISTS.items():
            if cells := [str(cell) for cell in sorted(marks) if marks[cell].kind == kind]:
                yield f"{label}: {', '.join(cells)}."
        yield from _counts(record, seat)


def fleet(rules: Rules, placements: Fleet) -> str:
    ships = []
    for ship, label, placement in zip(rules.ships, ship_labels(rules), placements, strict=True):
        first, *rest = placement.cells(ship.length)
        ships.append(f"{label} {first} to {rest[-1]}" if rest else f"{label} at {first}")
    return f"{', '.join(ships)}."


def _heading(record: Record, seat: int) -> str:
    owner = "Your" if seat == record.view.you else game.whose(record, seat)
    afloat = listed([ship.name for ship in record.afloat(seat)]) or "nothing"
    return f"{owner} waters. Afloat: {afloat}."


def _counts(record: Record, seat: int) -> Iterator[str]:
    if not record.view.rules.marks_cells and not record.fleet(seat):
        for number, volley in enumerate(record.volleys_by(1 - seat), 1):
            cells = " ".join(map(str, volley.cells))
            yield f"Volley {number}, {cells}: {count(volley.hits, 'hit')}."
