"""One game on this server: its code, its state, and the stopwatches on it."""

from dataclasses import replace

from battleship_server.engine.game import Game
from battleship_server.engine.moves import PlayerId
from battleship_server.night.games.teams import Teams
from battleship_server.night.people.guest import Guest
from battleship_server.night.running_time import Stopwatch
from battleship_server.storage.logs import Setup
from battleship_shared.errors import Refusal
from battleship_shared.view import Phase


class Match:
    def __init__(
        self, code: str, setup: Setup, game: Game, moves: int, teams: Teams | None
    ) -> None:
        self.code = code
        self.setup = setup
        self.game = game
        self.moves = moves
        self.teams = teams
        """None in a duel."""
        self.was_asked_to_show = False
        """The loser has asked to see the winner's fleet."""
        self.time_spent = Stopwatch()
        """On this placement or turn."""
        self.absences = Stopwatch(), Stopwatch()
        """For each seat, how long its absence has kept the other waiting."""

    def advance(self, game: Game, now: float) -> None:
        """Take on the state after a move that has been committed."""
        if game.phase != self.game.phase or game.volleys is not self.game.volleys:
            self.time_spent.reset(now)
        self.game = game
        self.moves += 1

    def seat_of(self, player: PlayerId | None) -> int | None:
        return self.game.players.index(player) if player in self.game.players else None

    def side_of(self, player: PlayerId | None) -> int | None:
        """Their seat, or their team's. It must never lead to a fleet."""
        return self.teams.members.get(player or 0) if self.teams else self.seat_of(player)

    @property
    def people(self) -> tuple[PlayerId, ...]:
        """Who plays in it: its players, or the members of its teams."""
        return tuple(self.teams.members) if self.teams else self.game.players

    @property
    def phase(self) -> Phase:
        """As viewers are told it. Teams place no fleets: they wait for the start."""
        return "waiting" if self.teams and self.game.may_place else self.game.phase

    def seat(self, guest: Guest) -> int:
        seat = self.seat_of(guest.player)
        if seat is None and guest.id in self.people:
            raise Refusal("not_allowed", "In a team battle you only pick squares.")
        if seat is None:
            raise Refusal("not_your_game", "You are not playing in that game.")
        return seat

    @property
    def is_contested(self) -> bool:
        return self.game.phase in ("placing", "battle")

    @property
    def score(self) -> tuple[int, int]:
        """Wins in this run of rematches, this game included."""
        winner = self.game.ending.winner if self.game.ending else None
        return self.setup.score[0] + (winner == 0), self.setup.score[1] + (winner == 1)

    @property
    def setup_of_rematch(self) -> Setup:
        return replace(self.setup, first=1 - self.setup.first, score=self.score, tournament=None)

    def time_left(self, now: float) -> float | None:
        """None if there is no clock, or it is held."""
        timing = self.setup.clock
        if not timing or not self.time_spent.running:
            return None
        allowed = {"placing": timing.placement, "battle": timing.turn}.get(self.phase)
        return max(0, allowed - self.time_spent.read(now)) if allowed else None
