"""Everything that can happen to a game. A game's log is a list of these."""

from dataclasses import dataclass, field
from typing import Literal

from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet
from battleship_shared.rules import Rules
from battleship_shared.view import Detail, Reason

PlayerId = int


@dataclass(frozen=True, slots=True)
class Sit:
    player: PlayerId
    kind: Literal["sit"] = "sit"


@dataclass(frozen=True, slots=True)
class Place:
    seat: int
    fleet: Fleet = field(repr=False)
    timed_out: bool = False
    kind: Literal["place"] = "place"


@dataclass(frozen=True, slots=True)
class Unready:
    seat: int
    kind: Literal["unready"] = "unready"


@dataclass(frozen=True, slots=True)
class Fire:
    seat: int
    turn: int
    cells: tuple[Cell, ...]
    timed_out: bool = False
    filled: int = 0
    remembered: bool = False
    """Admiral sinks the fleet with this shot, having known it from an earlier game."""
    kind: Literal["fire"] = "fire"


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int
    kind: Literal["resign"] = "resign"


@dataclass(frozen=True, slots=True)
class Ending:
    """How a game ended. As a move, it is a ruling: by a clock, a claim or the host."""

    winner: int | None
    reason: Reason
    detail: Detail | None = None
    resigned: int | None = None
    note: str | None = None
    """Why its tournament cancelled it, as a sentence."""
    kind: Literal["end"] = "end"


@dataclass(frozen=True, slots=True)
class Reveal:
    seat: int
    kind: Literal["reveal"] = "reveal"


@dataclass(frozen=True, slots=True)
class Rematch:
    seat: int
    next: str | None = None
    """The new game's code, when this is the second player to ask."""
    rules: Rules | None = None
    """Those proposed, if they are not this game's."""
    kind: Literal["rematch"] = "rematch"


@dataclass(frozen=True, slots=True)
class Lapse:
    """That seat's request for a rematch no longer stands."""

    seat: int
    kind: Literal["lapse"] = "lapse"


@dataclass(frozen=True, slots=True)
class Friendly:
    """Its tournament ended, and it played on as an ordinary game. Only format 3 wrote this."""

    kind: Literal["friendly"] = "friendly"


Move = Sit | Place | Unready | Fire | Resign | Ending | Reveal | Rematch | Lapse | Friendly
