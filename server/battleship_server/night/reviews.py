"""Reviewing finished games from a spectator's view, a turn at a time."""

from dataclasses import replace

from battleship_server.config import Limits
from battleship_server.night import workers
from battleship_server.night.audience import Audience
from battleship_server.night.guest import Guest
from battleship_server.night.match import Match
from battleship_shared.errors import Refusal
from battleship_shared.messages import Progress
from battleship_shared.review import Review

_KEPT = 16


class Reviews:
    def __init__(self, audience: Audience, limits: Limits) -> None:
        # Workers of their own, so that a queue of reviews never delays the computer's moves.
        self.workers = workers.Workers(most=2)
        self._audience = audience
        self._limits = limits
        self._working = 0
        self._done: dict[str, Review] = {}

    async def review(self, guest: Guest, match: Match) -> Review:
        if match.game.phase != "over":
            raise Refusal("wrong_phase", "A game can be reviewed once it is over.")
        if match.code not in self._done:
            if self._working >= self._limits.reviews:
                raise Refusal("limit_reached", "Too many reviews are under way. Try again soon.")
            self._working += 1
            try:
                self._done[match.code] = await self._work(guest, match)
            finally:
                self._working -= 1
            if len(self._done) > _KEPT:
                del self._done[next(iter(self._done))]
        return self._done[match.code]

    async def _work(self, guest: Guest, match: Match) -> Review:
        public = replace(self._audience.view(match, None), revealed=(None, None))
        heat = []
        for turn in range(public.turn):
            guest.send(Progress(game=match.code, done=turn, total=public.turn))
            heat.append(await self.workers.run(workers.heat_before, public, turn))
        return await self.workers.run(workers.summarise, public, heat)
