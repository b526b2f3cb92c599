"""What is public about a game night: tables, standings and tournaments."""

from dataclasses import dataclass, field
from typing import Literal

from battleship_shared.guidance import Action, Notice, Waiting
from battleship_shared.rules import Rules
from battleship_shared.view import Phase, Reason, Timing

PAGE_OF_GAMES = 100
PAGE_OF_NIGHTS = 50

Outcome = Literal["played", "forfeit", "bye", "awarded", "bell", "cancelled", "friendly"]


@dataclass
class Present:
    """A player who is online, and the unfinished game they sit in."""

    name: str
    game: str | None


@dataclass
class Table:
    """An unfinished game."""

    game: str
    phase: Phase
    rules: Rules
    clock: Timing | None
    players: tuple[str, ...]
    invited: str | None
    tournament: str | None
    title: str = ""
    terms: str = ""
    actions: tuple[Action, ...] = ()


@dataclass(kw_only=True)
class TeamBattle(Table):
    """An unfinished game whose `players` are teams."""

    members: tuple[int, int]
    """How many each team has."""
    status: str


@dataclass
class PastGame:
    """A finished game, as a list shows it."""

    game: str
    rules: str
    players: tuple[str, str]
    turns: int
    ended_at: float
    """Seconds since 1970."""
    reason: Reason
    winner: str | None = None
    tournament: str | None = None
    title: str = ""
    """Who beat whom, and how."""
    note: str | None = None
    """For a team battle: its members and its best gunners."""
    terms: str = ""
    actions: tuple[Action, ...] = ()


@dataclass
class PastNight:
    """A night, as a list shows it."""

    night: int
    began_at: float
    """When its first game ended, in seconds since 1970."""
    title: str
    """Its champions or, if it had none, who won most."""
    is_tonight: bool
    label: str = ""
    """Its date and time, which tell two nights of one day apart."""


@dataclass
class PastTournament:
    """A tournament that has ended. The `bracket` command has the rest."""

    tournament: str
    title: str
    status: str


@dataclass
class HeadToHead:
    """A player's wins and losses against the opponent in `name`."""

    name: str
    wins: int
    losses: int


@dataclass
class Standing:
    """One player's row in a ranking."""

    name: str
    wins: int
    losses: int
    against: tuple[HeadToHead, ...] = ()
    fewest_shots: int | None = None
    """In sinking a whole fleet on the usual board."""
    fewest_shots_small: int | None = None
    """The same, on the small board."""
    place: int | None = None
    """From 1. Those whom nothing separates share one. Null in a player's own record."""
    tiebreak: str | None = None
    """Where another row has the same wins and losses: what separated them, naming the rival."""
    badge: int = 0
    """The number that chooses their colour and emblem."""


@dataclass
class Placing:
    """An entrant's row in a tournament's table. Its first fields are those of a `Standing`."""

    name: str
    wins: int
    losses: int
    fewest_shots: int | None = None
    place: int = 1
    tiebreak: str | None = None
    state: str | None = None
    """`playing`, `waiting` or `withdrawn`."""
    note: str | None = None
    """Whose place they took, if they are a substitute."""


@dataclass
class Pairing:
    """Two entrants who meet. A null player is not known yet or, in a bye, nobody."""

    round: int
    players: tuple[str | None, str | None]
    starter: str | None = None
    game: str | None = None
    winner: str | None = None
    outcome: Outcome | None = None
    shots: int | None = None
    """What the winner needed to sink the fleet."""
    text: str = ""
    actions: tuple[Action, ...] = ()


@dataclass(kw_only=True)
class Wait(Waiting):
    """An entrant whom a tournament game is waiting for."""

    name: str
    opponent: str
    game: str | None
    """The unfinished game that they sit in."""
    waited: float
    """Seconds so far, when this was sent."""


@dataclass
class Substitution:
    """The player in `by` took the place of the entrant in `name`."""

    name: str
    by: str


@dataclass
class NightAward:
    """Something worth a mention, worked out from the public record."""

    kind: str
    title: str
    name: str
    detail: str
    """A few words that follow the name, such as "41 shots against Lin"."""
    game: str


@dataclass
class Bracket:
    """A tournament, from its first entry to its champion."""

    tournament: str
    format: str
    rules: Rules
    clock: Timing | None
    organiser: str
    entrants: tuple[str, ...] = ()
    """In order of entry, then, once started, in order of the draw."""
    withdrawn: tuple[str, ...] = ()
    started: bool = False
    pairings: tuple[Pairing, ...] = ()
    table: tuple[Placing, ...] = ()
    """The ranking, where the format has one."""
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
    omitted_rows: int = 0
    """How many pairings, and rows of the table, the lobby leaves out. `bracket` gives them all."""
    title: str = ""
    terms: str = ""
    status: str = ""
    """How far it has got, in a few words."""
    over: bool = False
    tree: bool = False
    """Each round has half the pairings of the last, so it can be drawn as a tree."""
    drawn: bool = True
    """A draw fixes who meets whom. With none, there are no rounds, and entrants ask for games."""
    rounds: tuple[str, ...] = ()
    """The title of each."""
    notes: tuple[str, ...] = ()
    """Sentences on how the field has changed since the draw."""
    ranked_by: str | None = None
    """How the table is ordered, as a sentence."""
    still_in: bool = False
    """It may yet bring the viewer a game."""
    yours: str | None = None
    """Where the viewer stands in it and what is next, as a sentence or two."""
    waiting: Waiting | None = None
    """Why the viewer, who has asked for a game, has none yet."""
    queue: tuple[str, ...] = ()
    """The people who are here and have asked for a game."""
    time_left: float | None = None
    """Seconds until the bell, when this was sent. It counts down once started, unless `paused`."""
    final: bool = False
    """It is between chosen entrants, and nobody else can enter."""
    awards: tuple[NightAward, ...] = ()
    """From its own games, once it is over."""
    last_games: bool = False
    """The bell is so near that no more games start."""
    paused: bool = False
    estimate: str | None = None
    """Before the start: how long it will take with those entered, as a sentence."""
    actions: tuple[Action, ...] = ()


@dataclass
class OfferedFormat:
    """A kind of tournament that this server can run."""

    name: str
    title: str
    help: str
    timed: bool
    """It needs a `duration`, or `until`."""
    durations: tuple[int, ...]
    """The seconds to offer for that."""
    clock: Timing
    """What its games get unless the organiser says otherwise."""
    estimate: str | None
    """How long it would take with everyone who is here, as a sentence."""


@dataclass
class SshDoor:
    """How to join with nothing but an SSH client."""

    command: str
    fingerprint: str


@dataclass
class Featured:
    """The game that the room should watch."""

    game: str
    title: str
    """Why, in a few words."""
    pinned: bool
    """A host chose it."""


@dataclass(frozen=True)
class Omitted:
    """How many rows of each list a crowded lobby had no room for."""

    players: int = 0
    tables: int = 0
    games: int = 0
    tournaments: int = 0
    standings: int = 0


@dataclass(kw_only=True)
class Lobby:
    """The night as it is now, for one viewer. Each one replaces the last."""

    type: Literal["lobby"] = "lobby"
    address: str = ""
    """The one to give to other guests. It can change while the server runs."""
    revision: int = 0
    """It changes whenever a result, a name or the night does. Lists asked for are then stale."""
    players: tuple[Present, ...] = ()
    badges: dict[str, int] = field(default_factory=dict)
    """For everyone who is here or in play, the number that chooses their colour and emblem."""
    featured: Featured | None = None
    has_history: bool = False
    """An earlier night had a result, so all time differs from tonight."""
    tables: tuple[Table, ...] = ()
    """Waiting for a second player."""
    games: tuple[Table, ...] = ()
    """Being placed or fought."""
    team_battles: tuple[TeamBattle, ...] = ()
    tournaments: tuple[Bracket, ...] = ()
    standings: tuple[Standing, ...] = ()
    """Tonight's, best first."""
    computer_standings: tuple[Standing, ...] = ()
    """Tonight's, in games that a computer played in."""
    ranked_by: str = ""
    """Their order, as a sentence."""
    awards: tuple[NightAward, ...] = ()
    paused: bool = False
    announcement: str | None = None
    """The host's latest, while it is fresh."""
    ssh: SshDoor | None = None
    omitted: Omitted = Omitted()
    formats: tuple[OfferedFormat, ...] = ()
    notices: tuple[Notice, ...] = ()
    """The most pressing first."""
    actions: tuple[Action, ...] = ()

    @property
    def here(self) -> set[str]:
        return {player.name for player in self.players}
