"""What each command gives back. On the wire, all of these are the fields of an `ok`."""

from dataclasses import dataclass, field

from battleship_shared.cells import Cell
from battleship_shared.lobby import Bracket, NightAward, PastGame, Standing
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
    """The rankings and awards, for tonight or for all time."""

    standings: tuple[Standing, ...]
    computer_standings: tuple[Standing, ...]
    awards: tuple[NightAward, ...] = ()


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
    | Review
    | WholeBracket
    | Renamed
    | LinkCode
)
