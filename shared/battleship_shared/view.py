"""A game as one viewer may see it: the public record, plus their own fleet."""

from dataclasses import dataclass
from typing import Literal

from battleship_shared.fleet import Fleet
from battleship_shared.guidance import Action, Waiting
from battleship_shared.rules import Level, Rules
from battleship_shared.volley import Volley

Phase = Literal["waiting", "placing", "battle", "over"]
Reason = Literal["fleet sunk", "more hits", "resigned", "cancelled", "forfeit"]
Detail = Literal[
    "clock", "claimed", "no-show", "withdrew", "removed", "awarded",
    "voided", "declined", "abandoned", "called away",
    "substituted", "called off", "late entry", "corrected", "bell", "paired",
]  # fmt: skip


@dataclass
class Seated:
    """The player in one seat."""

    name: str
    ready: bool
    online: bool
    computer: Level | None = None


@dataclass(frozen=True, slots=True)
class Timing:
    """Seconds allowed for placing a fleet and for each turn. Null is no limit."""

    placement: float | None
    turn: float | None

    @property
    def terms(self) -> list[str]:
        """`120 s to place`, `30 s a turn`."""
        limits = {"to place": self.placement, "a turn": self.turn}
        return [f"{seconds:g} s {what}" for what, seconds in limits.items() if seconds]


@dataclass(frozen=True, slots=True)
class HeadStart:
    """That seat takes an extra turn after every so many of its own."""

    seat: int
    every: int


@dataclass
class Member:
    """One of a team. A point is a hit that they called."""

    name: str
    points: int
    online: bool


@dataclass
class Team:
    """Those who share a seat. The computer's side has no members."""

    name: str
    colour: Literal["red", "blue"]
    members: tuple[Member, ...]
    shots: int
    """How many cells each member may pick for the team's next volley."""


@dataclass
class Gunner:
    """One of those who have called the most hits."""

    name: str
    points: int
    seat: int
    place: int


@dataclass(kw_only=True)
class Bell(Waiting):
    """The end of a game's arena. `text` gives the hits, and says what they would decide."""

    hits: tuple[int, int]
    """Scored by each seat."""
    near: bool
    """It is close enough to change how the game is played."""


@dataclass(kw_only=True)
class View:
    """A whole header, and the volleys from turn `since` on."""

    type: Literal["view"] = "view"
    game: str
    phase: Phase
    rules: Rules
    players: tuple[Seated, ...]
    you: int | None
    fleet: Fleet | None
    turn: int
    to_move: int | None
    shots: int
    winner: int | None
    reason: Reason | None
    detail: Detail | None = None
    """Why a game was forfeited or cancelled."""
    note: str | None = None
    """Why its tournament cancelled it, as a sentence."""
    revealed: tuple[Fleet | None, Fleet | None]
    score: tuple[int, int]
    rematch: tuple[bool, bool]
    next: str | None = None
    """The rematch's code, once it has begun."""
    invited: str | None = None
    tournament: str | None = None
    head_start: HeadStart | None = None
    extra_turn: bool = False
    """The turn to be taken now is an extra one."""
    clock: Timing | None = None
    time_left: float | None = None
    """Seconds on the running clock when this view was sent."""
    claim_in: float | None = None
    """Seconds until the viewer may claim the win; null while the opponent is here."""
    paused: bool = False
    """The clocks are stopped: `time_left` and `claim_in` stand still."""
    bell: Bell | None = None
    teams: tuple[Team, ...] | None = None
    """By seat, in a team battle."""
    gunners: tuple[Gunner, ...] = ()
    terms: str = ""
    """The rules in a few words: `Salvo, No touching`."""
    head_start_terms: str | None = None
    """The part of those that tells of a head start: `you get two turns at a time`."""
    status: str = ""
    """Where it stands in a few words: `Your turn`, `Victory`."""
    ending: str | None = None
    """How it ended, as a sentence for this viewer."""
    prompt: str | None = None
    """After a game: a sentence on showing the winner's ships."""
    news: tuple[str, ...] = ()
    """Sentences on how the players have changed since this connection's last view of the game."""
    opens_at_once: bool = False
    """It is the viewer's, and they asked for it: a client that is new to it should show it now."""
    waiting: Waiting | None = None
    actions: tuple[Action, ...] = ()
    since: int
    volleys: tuple[Volley, ...]
