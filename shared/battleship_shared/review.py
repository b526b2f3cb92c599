"""What a review says about a finished game."""

from dataclasses import dataclass
from typing import Literal

from battleship_shared.cells import Cell
from battleship_shared.later_values import OrLater

Grade = Literal["best", "sound", "weak", "wasted"]
GRADES: tuple[Grade, ...] = ("best", "sound", "weak", "wasted")


@dataclass(frozen=True, slots=True)
class ReviewedShot:
    """One cell fired, judged on what the shooter knew before that volley."""

    turn: int
    cell: Cell
    chance: float
    best: Cell
    best_chance: float


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """One turn's volley, graded on what the shooter knew and not on how it turned out."""

    turn: int
    by: int
    grade: OrLater[Grade]
    note: str
    """One short sentence that says why. It names no player."""
    mistake: bool = False
    """Weak or wasted, and chosen by the player rather than by the clock."""
    swing: float = 0.0
    """What the answer added to the shooter's chance of winning, from -1 to 1."""


@dataclass(frozen=True, slots=True)
class Accuracy:
    """How well one seat aimed, and apart from that, how lucky it was."""

    skill: float | None = None
    """From 0 to 1, whatever the answers were. Null if the player chose no shots."""
    luck: float = 0.0
    """`hits` less `expected`."""
    shots: int = 0
    hits: int = 0
    expected: float = 0.0
    """The hits that the cells fired at would give on average."""
    best: int = 0
    """This and the next three count the moves of each grade that the player chose."""
    sound: int = 0
    weak: int = 0
    wasted: int = 0
    verdict: str = ""
    """Skill and luck in a few words, such as `Sharp aim, bad luck`."""


@dataclass(frozen=True, slots=True)
class Review:
    """A finished game, judged turn by turn."""

    shots: tuple[ReviewedShot, ...]
    heat: tuple[tuple[float, ...], ...]
    """For each turn, the chance of a ship on each cell: A1, A2 … J10."""
    summary: tuple[tuple[str, ...], ...]
    """For each seat, a few plain sentences."""
    winning: tuple[float, ...] = ()
    """For each turn, seat 0's chance of winning before it."""
    moves: tuple[ReviewedMove, ...] = ()
    """One for each turn."""
    accuracy: tuple[Accuracy, ...] = ()
    """One for each seat."""
    turning_point: int | None = None
    """The turn that swung the game most. Null if no shot was fired."""
