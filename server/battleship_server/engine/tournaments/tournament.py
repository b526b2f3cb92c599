"""A tournament as a value, and the questions that its format answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from battleship_server.engine.moves import PlayerId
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


class Row(NamedTuple):
    """An entrant's line in the table."""

    player: PlayerId
    wins: int
    losses: int
    fewest_shots: int | None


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
    started: bool = False
    called_off: bool = False
    finished_at: float | None = None
    pairings: tuple[Pairing, ...] = ()
    table: tuple[Row, ...] = ()
    podium: Podium = ()
    """This and the table follow from the pairings, each time that it is settled."""

    @property
    def is_over(self) -> bool:
        return self.called_off or bool(self.podium)

    @property
    def remaining(self) -> set[PlayerId]:
        """Who has not withdrawn, while it is being played."""
        return {*self.entrants} - {*self.withdrawn} if self.started and not self.is_over else set()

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
        """Without all that followed from a pairing's result. It then needs settling."""
        for later in self.format.resting_on(self, number):
            self = self.with_pairing(later, Pairing(self.pairings[later].round, (None, None)))
        return self


class Format(ABC):
    name: str
    title: str
    help: str
    is_tree = False
    ranked_by: str | None = None
    """How its table is ordered, as a sentence."""

    @abstractmethod
    def draw(self, order: Sequence[PlayerId]) -> Iterator[Pairing]:
        """The pairings at the start."""

    @abstractmethod
    def check_late_entry(self, tournament: Tournament, has_begun: HasBegun) -> str:
        """What an entry after the start would bring about, as a sentence; or a refusal."""

    @abstractmethod
    def enter_late(
        self, tournament: Tournament, player: PlayerId, has_begun: HasBegun
    ) -> Tournament:
        """With pairings for a newcomer, who is already the last of the entrants."""

    def players_of(self, pairings: Sequence[Pairing], number: int) -> Pairing:
        """That pairing, with its players as the earlier results now have them."""
        return pairings[number]

    def resting_on(self, tournament: Tournament, number: int) -> list[int]:
        """The later pairings that depend on this one's result, the nearest first."""
        return []

    def is_beaten(self, tournament: Tournament, player: PlayerId) -> bool:
        """Whether a loss has put them out."""
        return False

    def round_title(self, tournament: Tournament, round: int) -> str:
        return f"Round {round}"

    def table(self, tournament: Tournament) -> tuple[Row, ...]:
        return ()

    def podium(self, tournament: Tournament) -> Podium:
        """Who came first, second and third, once every pairing is decided."""
        return tuple((row.player,) for row in tournament.table[:3])
