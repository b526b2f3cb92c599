"""What commands give back: each is an `ok` with more fields."""

from dataclasses import dataclass, field
from typing import Literal

from battleship_shared.cells import Cell
from battleship_shared.lobby import (
    Bracket,
    NightAward,
    PastGame,
    PastNight,
    PastTournament,
    Standing,
)
from battleship_shared.messages import Ok


@dataclass
class GameOpened(Ok):
    """The game that the sender now sits in or watches."""

    game: str


@dataclass
class TournamentOpened(Ok):
    """The tournament that the command made or changed."""

    tournament: str


@dataclass
class Suggestion(Ok):
    """What Admiral would call."""

    cells: tuple[Cell, ...]


@dataclass
class Standings(Ok):
    """The rankings and awards, for a night or for all time."""

    standings: tuple[Standing, ...]
    computer_standings: tuple[Standing, ...]
    awards: tuple[NightAward, ...] = ()
    ranked_by: str = ""
    """Their order, as a sentence."""
    title: str | None = None
    """For one night: its champions or, if it had none, who won most."""
    tournaments: tuple[PastTournament, ...] = ()
    """Those that ended on that night. None are listed for all time."""


@dataclass
class PastNights(Ok):
    """One page of nights, newest first."""

    nights: tuple[PastNight, ...]


@dataclass
class Trend:
    """One measure of a player over their last games."""

    title: str
    values: tuple[int, ...]
    """Oldest first."""
    verdict: str
    """Such as `Getting better`."""


@dataclass
class OwnRecord(Ok):
    """The sender's row of all time, against people and against computers."""

    record: Standing
    computer_record: Standing
    trends: tuple[Trend, ...] = ()


@dataclass
class PastGames(Ok):
    """One page of finished games, newest first."""

    games: tuple[PastGame, ...]


@dataclass
class WholeBracket(Ok):
    """A tournament with no pairing left out."""

    bracket: Bracket


@dataclass
class Renamed(Ok):
    """The new name, as the server spells it."""

    name: str


@dataclass
class LinkCode(Ok):
    """Signs another device in as this player or, from `host_link`, makes it a host. Good once."""

    link: str = field(repr=False)


@dataclass
class ForgottenTokens(Ok):
    """Those of the tokens asked about whose players have been forgotten."""

    forgotten: tuple[str, ...] = field(repr=False)


@dataclass
class CodeKind(Ok):
    """What a code is for. A sign-in code or a host link is known only by its length."""

    kind: Literal["game", "tournament", "link", "host_link"]
    code: str = field(repr=False)
