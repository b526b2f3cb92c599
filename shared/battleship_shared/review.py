"""What a review says about a finished game."""

from dataclasses import dataclass

from battleship_shared.cells import Cell


@dataclass(frozen=True, slots=True)
class ReviewedShot:
    """One cell fired, judged on what the shooter knew before that volley."""

    turn: int
    cell: Cell
    chance: float
    best: Cell
    best_chance: float


@dataclass(frozen=True, slots=True)
class Review:
    shots: tuple[ReviewedShot, ...]
    heat: tuple[tuple[float, ...], ...]
    """For each turn, the chance of a ship on each cell: A1, A2 … J10."""
    summary: tuple[tuple[str, ...], ...]
    """For each seat, a few plain sentences."""
