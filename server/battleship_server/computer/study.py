"""What is worked out about a turn, in a form that the server can keep without NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Study:
    heat: Sequence[float]
    """The chance of a ship on each cell, for all that the shooter knew."""
    before: float
    """Seat 0's chance of winning before the turn."""
    after: float
