"""What is public about a game night: tables, standings and tournaments."""

from dataclasses import dataclass
from typing import Literal

from battleship_shared.rules import Rules
from battleship_shared.view import Phase, Reason, Timing

PAGE_OF_GAMES = 100

Format = Literal["knockout", "round-robin"]
Outcome = Literal["played", "forfeit", "bye"]


@dataclass(frozen=True, slots=True)
class Present:
    """A player who is online, and the unfinished game they sit in."""

    name: str
    game: str | None


@dataclass(frozen=True, slots=True)
class Table:
    """An unfinished game."""

    game: str
    phase: Phase | str
    rules: Rules
    clock: Timing | None
    players: tuple[str, ...]
    invited: str | None
    tournament: str | None


@dataclass(frozen=True, slots=True)
class PastGame:
    game: str
    rules: str
    players: tuple[str, str]
    turns: int
    ended_at: float
    """Seconds since 1970."""
    reason: Reason | str
    winner: str | None = None


@dataclass(frozen=True, slots=True)
class HeadToHead:
    name: str
    wins: int
    losses: int


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    wins: int
    losses: int
    against: tuple[HeadToHead, ...] = ()
    fewest_shots: int | None = None
    """In a game won by sinking the whole fleet."""


@dataclass(frozen=True, slots=True)
class Pairing:
    """Two entrants who meet. A null player is not known yet or, in a bye, nobody."""

    round: int
    players: tuple[str | None, str | None]
    starter: str | None = None
    game: str | None = None
    winner: str | None = None
    outcome: Outcome | str | None = None
    shots: int | None = None
    """What the winner needed to sink the fleet."""


@dataclass(frozen=True, slots=True)
class Bracket:
    """A tournament, from its first entry to its champion."""

    tournament: str
    format: Format | str
    rules: Rules
    clock: Timing | None
    organiser: str
    entrants: tuple[str, ...] = ()
    """In order of entry, then, once started, in order of the draw."""
    withdrawn: tuple[str, ...] = ()
    started: bool = False
    pairings: tuple[Pairing, ...] = ()
    table: tuple[Standing, ...] = ()
    """A round robin's ranking, tie-breaks applied."""
    champion: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Lobby:
    type: Literal["lobby"] = "lobby"
    address: str = ""
    """The one to give to other guests. It can change while the server runs."""
    players: tuple[Present, ...] = ()
    tables: tuple[Table, ...] = ()
    """Waiting for a second player."""
    games: tuple[Table, ...] = ()
    """Being placed or fought."""
    tournaments: tuple[Bracket, ...] = ()
    standings: tuple[Standing, ...] = ()
    """Tonight's, best first."""

    @property
    def here(self) -> set[str]:
        return {player.name for player in self.players}
