"""Boards as plain text: a grid to look at, or lists to listen to."""

from collections.abc import Iterator, Mapping, Sequence

from battleship_client.model.damage import fleet_damage
from battleship_client.model.marks import Kind, Marks, Square, mark_waters
from battleship_client.model.pencil import Pencil
from battleship_client.model.record import Record
from battleship_client.words import game
from battleship_shared.cells import ROWS, Cell, ocean
from battleship_shared.fleet import Fleet
from battleship_shared.rules import Rules
from battleship_shared.text import listed
from battleship_shared.volley import Volley

_GLYPHS: dict[Kind, str] = {"water": ".", "ship": "S", "miss": "o", "hit": "X", "sunk": "#"}
_LISTS: dict[Kind, str] = {"hit": "Hits", "sunk": "Sunk", "miss": "Misses"}
KEY = "Key: . water, S ship, o miss, X hit, # sunk."
_VOLLEY_KEY = "A digit is how many of its salvo hit, and an x or o after it is your note."


def table(texts: Mapping[Cell, str], size: int, width: int = 3) -> Iterator[str]:
    """A short text for every cell, in rows and columns."""
    yield " " + "".join(f"{column + 1:>{width}}" for column in range(size))
    for row, letter in enumerate(ROWS[:size]):
        yield letter + "".join(f"{texts[Cell(row, column)]:>{width}}" for column in range(size))


def grid(
    marks: Marks,
    size: int,
    volleys: Sequence[Volley] = (),
    guesses: Mapping[Cell, str] | None = None,
) -> Iterator[str]:
    texts = {}
    for cell in ocean(size):
        square = marks.get(cell, Square())
        texts[cell] = _GLYPHS.get(square.kind) or str(volleys[square.volley - 1].hits)
    for cell, guess in (guesses or {}).items():
        texts[cell] += guess
    return table(texts, size)


def pencil_notes(record: Record, pencil: Pencil) -> Iterator[str]:
    for guess, label in (("x", "hits"), ("o", "misses")):
        if cells := [str(cell) for cell, it in sorted(pencil.marks.items()) if it == guess]:
            yield f"Noted as {label}: {', '.join(cells)}."
    volleys = record.volleys_by(record.near)
    for number, guesses in pencil.ruled_out(volleys):
        yield game.ruled_out(number, volleys[number - 1], guesses)


def both_grids(record: Record, pencil: Pencil) -> Iterator[str]:
    for seat in (record.far, record.near):
        yield _heading(record, seat)
        marks, guesses = mark_waters(record, seat), pencil.marks if seat == record.far else None
        yield from grid(marks, record.view.rules.size, record.volleys_by(1 - seat), guesses)
        yield from _counts(record, seat)
    yield KEY if record.view.rules.marks_cells else f"{KEY} {_VOLLEY_KEY}"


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
    for ship, placement in zip(rules.ships, placements, strict=True):
        first, *rest = placement.cells(ship.length)
        ships.append(f"{ship.name} {first} to {rest[-1]}" if rest else f"{ship.name} at {first}")
    return f"{', '.join(ships)}."


def _heading(record: Record, seat: int) -> str:
    owner = "Your" if seat == record.view.you else game.whose(record, seat)
    afloat = listed([ship.name for ship in record.afloat(seat)]) or "nothing"
    hurt = [it for it in fleet_damage(record, seat) if any(it.hits) and not it.is_sunk]
    damage = ", ".join(f"{it.name} {sum(it.hits)} of {len(it.hits)}" for it in hurt)
    return f"{owner} waters. Afloat: {afloat}." + (f" Damaged: {damage}." if hurt else "")


def _counts(record: Record, seat: int) -> Iterator[str]:
    if not record.view.rules.marks_cells and not record.fleet(seat):
        for number, volley in enumerate(record.volleys_by(1 - seat), 1):
            yield game.volley_count(number, volley)
