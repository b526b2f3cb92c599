"""What a review says about a finished game."""

from dataclasses import dataclass
from typing import Literal

from battleship_shared.cells import Cell
from battleship_shared.messages import Ok

Grade = Literal["best", "sound", "weak", "wasted"]
GRADES: tuple[Grade, ...] = ("best", "sound", "weak", "wasted")


@dataclass
class ReviewedShot:
    """One cell fired, judged on what the shooter knew before that volley."""

    turn: int
    cell: Cell
    chance: float
    best: Cell
    best_chance: float


@dataclass
class BestCell:
    """A cell that was as good a call as any, and its chance of a hit."""

    cell: Cell
    chance: float


@dataclass
class ReviewedMove:
    """One turn's volley, graded on what the shooter knew and not on how it turned out."""

    turn: int
    by: int
    grade: Grade
    note: str
    """One short sentence that says why. It names no player."""
    mistake: bool
    """Weak or wasted, and chosen by the player rather than by the clock."""
    swing: float
    """What the answer added to the shooter's chance of winning, from -1 to 1."""
    best: tuple[BestCell, ...]
    """Likeliest first: a whole volley's worth, and every cell about as good as the last of them."""
    cost: float
    """The hits that the player's choice gave up, on average, against the likeliest cells."""
    next_mistake: int | None = None
    """The first of the review's `mistakes` after this turn, going round. Null if there is none."""


@dataclass(kw_only=True)
class Accuracy:
    """How well one seat aimed, and apart from that, how lucky it was."""

    skill: float | None = None
    """The aim score, from 0 to 1, whatever the answers were. Null if the player chose no shots."""
    luck: float
    """The shots that luck saved, next to what such aim usually needs. Bad luck is below 0."""
    shots: int
    hits: int
    expected: float
    """The hits that the cells fired at would give on average."""
    best: int
    """This and the next three count the moves of each grade that the player chose."""
    sound: int
    weak: int
    wasted: int
    verdict: str
    """Skill and luck in a few words, such as `Sharp aim, bad luck`."""
    worst: int | None = None
    """The turn of the costliest mistake, or else of the costliest move that was not the best."""


@dataclass
class Review(Ok):
    """A finished game, judged turn by turn."""

    shots: tuple[ReviewedShot, ...]
    heat: tuple[tuple[float, ...], ...]
    """For each turn, the chance of a ship on each cell: A1, A2 … J10."""
    summary: tuple[tuple[str, ...], ...]
    """For each seat, three plain sentences: their aim, their luck, and a thing to learn."""
    winning: tuple[float, ...]
    """For each turn, seat 0's chance of winning before it."""
    graph: tuple[float, ...]
    """`winning`, then the chance after the last turn. A resignation or forfeit does not move it."""
    moves: tuple[ReviewedMove, ...]
    """One for each turn."""
    accuracy: tuple[Accuracy, ...]
    """One for each seat."""
    by_cost: tuple[int, ...]
    """Every turn, costliest first."""
    mistakes: tuple[int, ...]
    """The turns of the reader's own mistakes or, for a spectator, of everyone's."""
    turning_point: int | None = None
    """The turn that swung the game most, the last apart. Null if no shot was fired."""
    opens_at: int | None = None
    """The reader's worst move, or else the turning point. Null if no shot was fired."""
    placing: str | None = None
    """For a player alone: how well their fleet was hidden, and whether they had used it before."""
