"""What is worked out about a turn, in a form that the server can keep without NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from battleship_shared.cells import Cell


class Search(NamedTuple):
    """For each ship, how the search for it stands before a volley."""

    unfound: Sequence[float]
    """The chance that it has not been hit yet."""
    unfound_after: Sequence[float]
    """The chance that the volley leaves it so."""
    worths: Sequence[float]
    """The shots that finding it would save."""


@dataclass(frozen=True, slots=True)
class Study:
    heat: Sequence[float]
    """The chance of a ship on each cell, for all that the shooter knew."""
    hint: Sequence[Cell]
    """What Admiral would have suggested."""
    search: Search
    before: float
    """Seat 0's chance of winning before the turn."""
    after: float
