"""The public record of a game: who called which cells, and the answer they got."""

from dataclasses import dataclass
from typing import Literal

from battleship_shared.cells import Cell
from battleship_shared.fleet import Placement

Mark = Literal["hit", "miss"]


@dataclass(frozen=True, slots=True)
class Wreck:
    """A sunk ship, as far as the answers prove where it lay."""

    name: str
    cells: tuple[Cell, ...]
    placement: Placement | None
    """Null unless every cell is proven. Where ships touch, some can stay in doubt."""


@dataclass(frozen=True, slots=True)
class Volley:
    """One turn's shots and their answer. A view adds the fields from `text` on."""

    by: int
    cells: tuple[Cell, ...]
    hits: int
    marks: tuple[Mark, ...] | None
    """For each cell; None where the rules tell only the count."""
    ships: tuple[str | None, ...] | None
    """For each cell; None unless the rules name every hit."""
    sunk: tuple[str, ...]
    """In fleet order, so that the order points to no cell."""
    timed_out: bool = False
    """The clock ran out and the server chose the cells."""
    filled: int = 0
    """How many of the cells, at the end, the server chose because time was nearly up."""
    extra: bool = False
    """It was fired in an extra turn, from a head start."""
    text: str = ""
    """What happened, in sentences written for the viewer."""
    brief: str = ""
    """The same in a few words."""
    wrecks: tuple[Wreck, ...] = ()
    """If it sank a ship: all that this shooter has sunk so far."""
    callers: tuple[str | None, ...] | None = None
    """In a team's volley: who first picked each cell, or null for one chosen at random."""
