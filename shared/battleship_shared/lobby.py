"""What is public about a game night: tables, standings and tournaments."""

from typing import Literal

from battleship_shared._frozen import frozen, frozen_kw_only
from battleship_shared.growth import OrLater
from battleship_shared.rules import Rules
from battleship_shared.view import Phase, Reason, Timing

PAGE_OF_GAMES = 100

Format = Literal["knockout", "round-robin"]
Outcome = Literal["played", "forfeit", "bye"]
Delay = Literal["away", "practising", "playing"]
AwardKind = Literal["fewest-shots", "longest-run", "closest-game"]


@frozen
class Present:
    """A player who is online, and the unfinished game they sit in."""

    name: str
    game: str | None


@frozen
class Table:
    """An unfinished game."""

    game: str
    phase: OrLater[Phase]
    rules: Rules
    clock: Timing | None
    players: tuple[str, ...]
    invited: str | None
    tournament: str | None


@frozen
class PastGame:
    """A finished game, as a list shows it."""

    game: str
    rules: str
    players: tuple[str, str]
    turns: int
    ended_at: float
    """Seconds since 1970."""
    reason: OrLater[Reason]
    winner: str | None = None
    tournament: str | None = None


@frozen
class HeadToHead:
    """A player's wins and losses against the opponent in `name`."""

    name: str
    wins: int
    losses: int


@frozen
class Standing:
    """One player's row in a ranking."""

    name: str
    wins: int
    losses: int
    against: tuple[HeadToHead, ...] = ()
    fewest_shots: int | None = None
    """In a game won by sinking the whole fleet."""


@frozen
class Pairing:
    """Two entrants who meet. A null player is not known yet or, in a bye, nobody."""

    round: int
    players: tuple[str | None, str | None]
    starter: str | None = None
    game: str | None = None
    winner: str | None = None
    outcome: OrLater[Outcome] | None = None
    shots: int | None = None
    """What the winner needed to sink the fleet."""


@frozen
class Wait:
    """An entrant whom a tournament game is waiting for."""

    name: str
    opponent: str
    why: OrLater[Delay]
    """Offline, in a game against the computer, or in a game against a person."""
    game: str | None
    """The unfinished game that they sit in."""
    waited: float
    """Seconds so far, when this was sent."""
    time_left: float | None
    """Seconds until they forfeit or their practice is cancelled; null if nothing is counting."""


@frozen
class Substitution:
    """The player in `by` took the place of the entrant in `name`."""

    name: str
    by: str


@frozen
class Bracket:
    """A tournament, from its first entry to its champion."""

    tournament: str
    format: OrLater[Format]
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
    podium: tuple[tuple[str, ...], ...] = ()
    """Once there is a champion: who came first, second and third. A knockout shares third."""
    finished_at: float | None = None
    """When the champion was crowned, in seconds since 1970."""
    called_off: bool = False
    substitutions: tuple[Substitution, ...] = ()
    """A substitute takes the entrant's place everywhere in the bracket."""
    waits: tuple[Wait, ...] = ()
    omitted_pairings: int = 0
    """How many the lobby had no room for. The `bracket` command gives them all."""


@frozen
class NightAward:
    """Something worth a mention, worked out from the public record."""

    kind: OrLater[AwardKind]
    title: str
    name: str
    detail: str
    """A few words that follow the name, such as "41 shots against Lin"."""
    game: str


@frozen
class SshDoor:
    """How to join with nothing but an SSH client."""

    command: str
    fingerprint: str


@frozen
class Omitted:
    """How many rows of each list a crowded lobby had no room for."""

    players: int = 0
    tables: int = 0
    games: int = 0
    tournaments: int = 0
    standings: int = 0


@frozen_kw_only
class Lobby:
    """The night as it is now. Each one replaces the last."""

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
    computer_standings: tuple[Standing, ...] = ()
    """Tonight's, in games that a computer played in."""
    awards: tuple[NightAward, ...] = ()
    paused: bool = False
    announcement: str | None = None
    """The host's latest, while it is fresh."""
    ssh: SshDoor | None = None
    omitted: Omitted = Omitted()

    @property
    def here(self) -> set[str]:
        return {player.name for player in self.players}
