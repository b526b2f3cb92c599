"""What each command gives back. On the wire, all of these are the fields of an `ok`."""

from dataclasses import field

from battleship_shared._frozen import frozen
from battleship_shared.cells import Cell
from battleship_shared.lobby import Bracket, NightAward, PastGame, Standing
from battleship_shared.review import Review


class UnreadableReply(ValueError):
    """An `ok` that lacks what its command promises."""


@frozen
class Done:
    """The command took effect, and there is nothing to add."""


@frozen
class GameOpened:
    """The game that the sender now sits in or watches."""

    game: str


@frozen
class TournamentOpened:
    """The tournament that the command made or changed."""

    tournament: str


@frozen
class Suggestion:
    """What Admiral would call."""

    cells: tuple[Cell, ...]


@frozen
class Standings:
    """The rankings and awards, for tonight or for all time."""

    standings: tuple[Standing, ...]
    computer_standings: tuple[Standing, ...]
    awards: tuple[NightAward, ...] = ()


@frozen
class PastGames:
    """One page of finished games, newest first."""

    games: tuple[PastGame, ...]


@frozen
class WholeBracket:
    """A tournament with no pairing left out."""

    bracket: Bracket


@frozen
class Renamed:
    """The new name, as the server spells it."""

    name: str


@frozen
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
