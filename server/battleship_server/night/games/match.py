"""One game on this server: its code, its state, and when its clock was last started."""

import asyncio
from collections.abc import Iterable
from functools import reduce

from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Move
from battleship_server.night.people.guest import Guest
from battleship_server.storage.games import Setup
from battleship_shared.errors import Refusal


class Match:
    def __init__(self, code: str, setup: Setup, log: Iterable[Move], now: float) -> None:
        moves = list(log)
        start = Game(setup.rules, setup.first, must_be_won=setup.tournament is not None)
        self.code = code
        self.setup = setup
        self.game = reduce(play, moves, start)
        self.moves = len(moves)
        self.lock = asyncio.Lock()
        self.clock_started = now

    def advance(self, game: Game, now: float) -> None:
        """Take on the state after a move that has been committed."""
        if game.phase != self.game.phase or game.volleys is not self.game.volleys:
            self.clock_started = now
        self.game = game
        self.moves += 1

    def seat_of(self, name: str | None) -> int | None:
        for index, seat in enumerate(self.game.seats):
            if seat.name == name:
                return index
        return None

    def seat(self, guest: Guest) -> int:
        seat = self.seat_of(guest.player)
        if seat is None:
            raise Refusal("not_your_game", "You are not playing in that game.")
        return seat

    @property
    def score(self) -> tuple[int, int]:
        """Wins in this run of rematches, this game included."""
        winner = self.game.ending.winner if self.game.ending else None
        return self.setup.score[0] + (winner == 0), self.setup.score[1] + (winner == 1)

    def time_left(self, now: float) -> float | None:
        clock = self.setup.clock
        allowed = clock and {"placing": clock.placement, "battle": clock.turn}.get(self.game.phase)
        return max(0, self.clock_started + allowed - now) if allowed else None
