"""What time does to games: clocks that run out, claims, and tables that nobody attends."""

import asyncio
import math
from random import SystemRandom

from battleship_server.config import TIMEOUTS_TO_FORFEIT
from battleship_server.engine.game import Game
from battleship_server.engine.moves import Ending, Fire, Move, Place
from battleship_server.night.games.match import Match
from battleship_server.night.games.room import RoomPart
from battleship_shared.cells import OCEAN
from battleship_shared.errors import Refusal
from battleship_shared.fleet import random_fleet
from battleship_shared.text import count


class Timekeeper(RoomPart):
    async def tick(self) -> None:
        now, live = self._time.now(), self._matches.live.values()
        if self._time.stopped:
            return
        late = [self._run_out(match) for match in live if match.time_left(now) == 0]
        abandoned = Ending(None, "cancelled", "abandoned")
        cleared = [self._matches.rule(m, abandoned) for m in live if self._is_abandoned(m)]
        await asyncio.gather(*late, *cleared)

    def check_claim(self, match: Match, seat: int) -> bool:
        """Whether claiming would change anything."""
        if match.game.ending == _claimed_by(seat):
            return False
        if not match.is_contested:
            raise Refusal("wrong_phase", "Only a game in progress can be claimed.")
        opponent = self._directory.name(match.game.players[1 - seat])
        wait = self._attendance.claim_in(match, 1 - seat)
        if wait is None:
            raise Refusal("too_soon", f"{opponent} is still here.")
        if self._time.stopped:
            raise Refusal("too_soon", "The clocks are stopped. Claim once they run again.")
        if wait:
            seconds = count(math.ceil(wait), "second")
            raise Refusal("too_soon", f"{opponent} has {seconds} more to come back.")
        return True

    async def claim(self, match: Match, seat: int) -> None:
        async with match.lock:
            if self.check_claim(match, seat):
                await self._matches.play_locked(match, _claimed_by(seat))

    async def _run_out(self, match: Match) -> None:
        async with match.lock:
            while match.time_left(self._time.now()) == 0:
                await self._matches.play_locked(match, _move_for_latecomer(match.game))

    def _is_abandoned(self, match: Match) -> bool:
        if match.game.phase == "battle" or match.game.must_be_won:
            return False
        people = [player for player in match.game.players if player in self._matches.seated]
        return min(map(self._roster.gone_for, people), default=0) >= self._limits.abandon_seconds


def _claimed_by(seat: int) -> Ending:
    return Ending(seat, "forfeit", "claimed")


def _move_for_latecomer(game: Game) -> Move:
    rng = SystemRandom()
    if game.phase == "placing":
        index, seat = next((i, seat) for i, seat in enumerate(game.seats) if not seat.ready)
        fleet = seat.waters.fleet if seat.waters else random_fleet(game.rules, rng)
        return Place(index, fleet, timed_out=True)
    if game.seats[game.to_move].timeouts + 1 >= TIMEOUTS_TO_FORFEIT:
        return Ending(1 - game.to_move, "forfeit", "clock")
    target = game.waters(1 - game.to_move)
    cells = rng.sample([cell for cell in OCEAN if not target.was_called(cell)], game.shots)
    return Fire(game.to_move, len(game.volleys), tuple(cells), timed_out=True)
