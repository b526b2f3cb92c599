"""A game as one viewer may see it: the public record, plus their own fleet."""

from typing import Literal

from battleship_shared._frozen import frozen, frozen_kw_only
from battleship_shared.fleet import Fleet
from battleship_shared.growth import OrLater
from battleship_shared.rules import Level, Rules
from battleship_shared.volley import Volley

Phase = Literal["waiting", "placing", "battle", "over"]
Reason = Literal["fleet sunk", "resigned", "cancelled", "forfeit"]
Detail = Literal[
    "clock", "claimed", "no-show", "withdrew", "removed", "awarded",
    "voided", "declined", "abandoned", "called away",
]  # fmt: skip


@frozen
class Seated:
    """The player in one seat."""

    name: str
    ready: bool
    online: bool
    computer: OrLater[Level] | None = None


@frozen
class Timing:
    """Seconds allowed for placing a fleet and for each turn. Null is no limit."""

    placement: float | None
    turn: float | None


@frozen_kw_only
class View:
    """A whole header, and the volleys from turn `since` on."""

    type: Literal["view"] = "view"
    game: str
    phase: OrLater[Phase]
    rules: Rules
    players: tuple[Seated, ...]
    you: int | None
    fleet: Fleet | None
    turn: int
    to_move: int | None
    shots: int
    winner: int | None
    reason: OrLater[Reason] | None
    detail: OrLater[Detail] | None = None
    """Why a game was forfeited or cancelled."""
    note: str | None = None
    """A sentence on how it ended, where `detail` has no word for that."""
    revealed: tuple[Fleet | None, Fleet | None]
    score: tuple[int, int]
    rematch: tuple[bool, bool]
    next: str | None = None
    """The rematch's code, once it has begun."""
    invited: str | None = None
    tournament: str | None = None
    clock: Timing | None = None
    time_left: float | None = None
    """Seconds on the running clock when this view was sent."""
    claim_in: float | None = None
    """Seconds until the viewer may claim the win; null while the opponent is here."""
    paused: bool = False
    """The host has stopped the clocks: `time_left` and `claim_in` stand still."""
    since: int
    volleys: tuple[Volley, ...]
