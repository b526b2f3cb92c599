"""What each command gives back. On the wire, all of these are the fields of an `ok`."""

from dataclasses import dataclass, field

from battleship_shared.cells import Cell
from battleship_shared.lobby import (
    Bracket,
    NightAward,
    PastGame,
    PastNight,
    PastTournament,
    Standing,
)
from battleship_shared.review import Review


class UnreadableReply(ValueError):
    """An `ok` that lacks what its command promises."""


@dataclass(frozen=True, slots=True)
class Done:
    """The command took effect, and there is nothing to add."""


@dataclass(frozen=True, slots=True)
class GameOpened:
    """The game that the sender now sits in or watches."""

    game: str


@dataclass(frozen=True, slots=True)
class TournamentOpened:
    """The tournament that the command made or changed."""

    tournament: str


@dataclass(frozen=True, slots=True)
class Suggestion:
    """What Admiral would call."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Standings:
    """The rankings and awards, for a night or for all time."""

    standings: tuple[Standing, ...]
    computer_standings: tuple[Standing, ...]
    awards: tuple[NightAward, ...] = ()
    ranked_by: str = ""
    """Their order, as a sentence."""
    tournaments: tuple[PastTournament, ...] = ()
    """Those that ended on that night. None are listed for all time."""


@dataclass(frozen=True, slots=True)
class PastNights:
    """One page of nights, newest first."""

    nights: tuple[PastNight, ...]


@dataclass(frozen=True, slots=True)
class OwnRecord:
    """The sender's row of all time, against people and against computers."""

    record: Standing
    computer_record: Standing


@dataclass(frozen=True, slots=True)
class PastGames:
    """One page of finished games, newest first."""

    games: tuple[PastGame, ...]


@dataclass(frozen=True, slots=True)
class WholeBracket:
    """A tournament with no pairing left out."""

    bracket: Bracket


@dataclass(frozen=True, slots=True)
class Renamed:
    """The new name, as the server spells it."""

    name: str


@dataclass(frozen=True, slots=True)
class LinkCode:
    """Signs another device in as this player or, from `host_link`, makes it a host. Good once."""

    link: str = field(repr=False)


Reply = (
    Done
    | GameOpened
    | TournamentOpened
    | Suggestion
    | Standings
    | PastGames
    | PastNights
    | OwnRecord
    | Review
    | WholeBracket
    | Renamed
    | LinkCode
)
