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
    tournament: str


@dataclass(frozen=True, slots=True)
class Suggestion:
    """What Admiral would call."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Standings:
    standings: tuple[Standing, ...]
    computer_standings: tuple[Standing, ...]
    awards: tuple[NightAward, ...] = ()


@dataclass(frozen=True, slots=True)
class PastGames:
    games: tuple[PastGame, ...]


@dataclass(frozen=True, slots=True)
class WholeBracket:
    bracket: Bracket


@dataclass(frozen=True, slots=True)
class Renamed:
    name: str


@dataclass(frozen=True, slots=True)
class LinkCode:
    """Signs another device in as this player, once."""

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
