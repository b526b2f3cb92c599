"""Reviewing finished games from a spectator's view, a turn at a time."""

import asyncio
from dataclasses import dataclass, field, replace
from functools import lru_cache

from battleship_server.config import Limits
from battleship_server.night.games import workers
from battleship_server.night.games.match import Match
from battleship_server.night.games.views import Views
from battleship_server.night.people.directory import Directory
from battleship_server.night.people.guest import Guest
from battleship_server.storage.notices import mention
from battleship_shared.errors import Refusal
from battleship_shared.messages import Progress
from battleship_shared.review import Review

_KEPT = 16


@dataclass
class _Work:
    """One game's review so far. Both players tend to ask at once, so they share it."""

    heat: list[tuple[float, ...]] = field(default_factory=list)
    review: Review | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Reviews:
    def __init__(self, views: Views, directory: Directory, limits: Limits) -> None:
        # Workers of their own, so that a queue of reviews never delays the computer's moves.
        self.workers = workers.Workers(most=2)
        self._views = views
        self._directory = directory
        self._limits = limits
        self._working = 0
        self._work_on = lru_cache(_KEPT)(lambda _code: _Work())

    def check(self, match: Match) -> bool:
        """Whether there is anything to review."""
        if match.game.phase != "over":
            raise Refusal("wrong_phase", "A game can be reviewed once it is over.")
        return bool(match.game.volleys)

    async def review(self, guest: Guest, match: Match) -> Review:
        self.check(match)
        review = await self._kept_review(guest, match)
        summary = tuple(tuple(map(self._directory.spell, seat)) for seat in review.summary)
        return for_reader(replace(review, summary=summary), match.seat_of(guest.id))

    async def _kept_review(self, guest: Guest, match: Match) -> Review:
        work = self._work_on(match.code)
        if work.review:
            return work.review
        if self._working >= self._limits.reviews:
            raise Refusal("limit_reached", "Too many reviews are under way. Try again soon.")
        self._working += 1
        try:
            return await self._finish(work, guest, match)
        finally:
            self._working -= 1

    async def _finish(self, work: _Work, guest: Guest, match: Match) -> Review:
        public = self._views.of(match, None)
        seats = zip(public.players, match.game.players, strict=True)
        players = tuple(replace(seated, name=mention(player)) for seated, player in seats)
        public = replace(public, players=players, revealed=(None, None))
        for turn in range(len(work.heat), public.turn):
            guest.send(Progress(game=match.code, done=turn, total=public.turn))
            async with work.lock:
                if len(work.heat) == turn:
                    work.heat.append(await self.workers.run(workers.heat_before, public, turn))
        async with work.lock:
            if not work.review:
                review = await self.workers.run(workers.summarise, public, work.heat)
                work.review = replace(review, heat=tuple(map(_rounded, review.heat)))
            return work.review


def for_reader(review: Review, seat: int | None) -> Review:
    """The review with a way through it for whoever sat there, or for a spectator."""
    own = tuple(turn for turn in review.mistakes if review.moves[turn].by == seat)
    mistakes = own or review.mistakes
    moves = tuple(replace(move, next_mistake=_next(mistakes, move.turn)) for move in review.moves)
    worst = None if seat is None else review.accuracy[seat].worst
    opens_at = review.turning_point if worst is None else worst
    return replace(review, moves=moves, mistakes=mistakes, opens_at=opens_at)


def _next(turns: tuple[int, ...], after: int) -> int | None:
    return min(turns, key=lambda turn: (turn <= after, turn), default=None)


def _rounded(chances: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(float(f"{chance:.4g}") for chance in chances)
