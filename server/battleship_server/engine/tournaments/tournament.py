"""A tournament as a value, and the questions that its format answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.ranking import Row
from battleship_shared.cells import SIZE
from battleship_shared.guidance import Waiting
from battleship_shared.lobby import Outcome
from battleship_shared.rules import Rules
from battleship_shared.view import Timing

Podium = tuple[tuple[PlayerId, ...], ...]
HasBegun = Callable[[int], bool]
"""Whether the battle of the pairing with that number has begun."""


class Pairing(NamedTuple):
    """Two entrants who meet. None is one who is not known yet or, in a bye, nobody."""

    round: int
    players: tuple[PlayerId | None, PlayerId | None]
    starter: PlayerId | None = None
    game: str | None = None
    winner: PlayerId | None = None
    outcome: Outcome | None = None
    shots: int | None = None
    """What the winner needed to sink the fleet."""
    fought: bool = False
    """Its game reached the battle. Entered with the result."""

    @property
    def is_live(self) -> bool:
        return bool(self.game and not self.outcome)


class Due(NamedTuple):
    """An undecided pairing whose two players are known, by its place among the pairings."""

    number: int
    one: PlayerId
    other: PlayerId


class Available(NamedTuple):
    """The entrants of an arena who are free to start a game now."""

    people: Mapping[PlayerId, float]
    """Those in the queue, with the seconds that each has waited, the longest first."""
    computers: Sequence[PlayerId]
    around: Collection[PlayerId]
    """The people who are here, are not playing, and have not asked for a game."""


@dataclass(frozen=True, slots=True)
class Tournament:
    code: str
    format: "Format"
    rules: Rules
    clock: Timing | None
    organiser: PlayerId
    entrants: tuple[PlayerId, ...] = ()
    """In order of entry, then, once started, in order of the draw."""
    withdrawn: tuple[PlayerId, ...] = ()
    substitutions: tuple[tuple[PlayerId, PlayerId], ...] = ()
    """Each entrant who gave up their place, and who took it."""
    is_final: bool = False
    """Its entrants were chosen when it was opened."""
    started: bool = False
    called_off: bool = False
    closed: bool = False
    """Ended by the bell or by its organiser, with whatever results it had."""
    finished_at: float | None = None
    queue: tuple[PlayerId, ...] = ()
    """Who has asked for a game, in a format that pairs on request."""
    time_left: float | None = None
    until: float | None = None
    """The time of day from which `time_left` is set at the start."""
    length: float | None = None
    """Seconds from its start to the bell."""
    last_games: bool = False
    """The bell is so near that nobody else is paired."""
    pairings: tuple[Pairing, ...] = ()
    table: tuple[Row, ...] = ()
    podium: Podium = ()
    """This and the table follow from the pairings, and `steps.recompute` fills them in."""

    @property
    def title(self) -> str:
        return "Final" if self.is_final else self.format.title

    @property
    def is_over(self) -> bool:
        return self.called_off or self.closed or bool(self.podium)

    @property
    def replays_cancelled_games(self) -> bool:
        return not (self.format.is_arena or self.closed or self.called_off)

    @property
    def remaining(self) -> set[PlayerId]:
        """Who has not withdrawn, while it is being played."""
        return {*self.entrants} - {*self.withdrawn} if self.started and not self.is_over else set()

    @property
    def under_way(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.is_live]

    @property
    def playing(self) -> set[PlayerId]:
        return {player for pairing in self.under_way for player in pairing.players if player}

    @property
    def paired(self) -> set[PlayerId | None]:
        """Who has had a game, or has one to come."""
        return {player for it in self.pairings for player in it.players}

    def is_in(self, player: PlayerId | None) -> bool:
        return player in self.entrants and player not in self.withdrawn and not self.is_over

    def is_deciding(self, game: str) -> bool:
        """Whether that game belongs to a final, or is a knockout's last."""
        return self.is_final or (self.format.is_tree and self.pairings[-1].game == game)

    def due(self) -> Iterator[Due]:
        for number, pairing in enumerate(self.pairings):
            one, other = pairing.players
            if one and other and not pairing.outcome:
                yield Due(number, one, other)

    def number_of(self, game: str) -> int | None:
        return next((n for n, pairing in enumerate(self.pairings) if pairing.game == game), None)

    def with_pairing(self, number: int, pairing: Pairing) -> "Tournament":
        pairings = self.pairings
        return replace(self, pairings=(*pairings[:number], pairing, *pairings[number + 1 :]))

    def cleared_after(self, number: int) -> "Tournament":
        """Without all that followed from a pairing's result. Recompute it afterwards."""
        for later in self.format.resting_on(self, number):
            self = self.with_pairing(later, Pairing(self.pairings[later].round, (None, None)))
        return self


class Format(ABC):
    """The defaults suit a format whose pairings are drawn at the start."""

    name: str
    title: str
    help: str
    fewest_entrants = 2
    is_tree = False
    is_arena = False
    """It has no draw: entrants ask for each game, until a set time."""
    cost_of_leaving: str | None = (
        "any game under way and all that are left, and cannot come back in"
    )
    """What an entrant forfeits by withdrawing after the start."""
    with_no_game_due = "You have played all your games."
    ranked_by: str | None = None
    """How its table is ordered, as a sentence. One with a table can be finished early."""

    @abstractmethod
    def draw(self, order: Sequence[PlayerId]) -> Iterator[Pairing]:
        """The pairings at the start."""

    def minutes(self, entrants: int) -> float | None:
        """How long it takes at ten minutes a game, as benchmarks/formats.py finds."""
        return None

    def estimate(self, entrants: int, size: int = SIZE) -> str | None:
        if entrants < 2 or not (minutes := self.minutes(entrants)):
            return None
        minutes *= size**2 / SIZE**2
        return f"With {entrants} players it takes about {5 * round(minutes / 5)} minutes."

    def check_late_entry(self, tournament: Tournament, has_begun: HasBegun) -> str | None:
        """What an entry after the start would upset, as a sentence; or a refusal."""
        return None

    def may_enter(self, tournament: Tournament, player: PlayerId) -> bool:
        """Whether entering would change anything."""
        return player not in tournament.entrants

    @abstractmethod
    def enter(self, tournament: Tournament, player: PlayerId, has_begun: HasBegun) -> Tournament:
        """Take an entry after the start. A newcomer is already the last of the entrants."""

    def may_leave(self, tournament: Tournament, player: PlayerId) -> bool:
        """After the start: whether leaving would change anything."""
        return True

    def leave(self, tournament: Tournament, player: PlayerId) -> Tournament:
        """Withdraw an entrant after the start. They forfeit all that they have left."""
        return replace(tournament, withdrawn=(*tournament.withdrawn, player))

    def pair(self, tournament: Tournament, available: Available) -> Tournament | None:
        """With one more pairing, if two of those available should play now."""
        return None

    def waiting(
        self, tournament: Tournament, available: Available, player: PlayerId
    ) -> Waiting | None:
        """Why someone in the queue has no game."""
        return None

    def players_of(self, pairings: Sequence[Pairing], number: int) -> Pairing:
        """That pairing, with its players as the earlier results now have them."""
        return pairings[number]

    def resting_on(self, tournament: Tournament, number: int) -> list[int]:
        """The later pairings that depend on this one's result, the nearest first."""
        return []

    def is_beaten(self, tournament: Tournament, player: PlayerId) -> bool:
        """Whether a loss has put them out."""
        return False

    def is_complete(self, tournament: Tournament) -> bool:
        return all(pairing.outcome for pairing in tournament.pairings)

    def round_title(self, tournament: Tournament, round: int) -> str:
        return f"Round {round}"

    def podium(self, tournament: Tournament) -> Podium:
        """Who came first, second and third. A shared place leaves the next one empty."""
        if not tournament.table or not tournament.table[0].wins:
            return ()
        top = [row for row in tournament.table if row.place <= 3 and row.has_played]
        places = range(1, top[-1].place + 1)
        return tuple(tuple(row.player for row in top if row.place == place) for place in places)
