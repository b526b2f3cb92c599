"""Reviewing games from the public record: mostly during play, to leave little to wait for."""

import asyncio
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain

from battleship_server.computer.study import Study
from battleship_server.night.games import jobs
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.night.games.recall import was_used_before
from battleship_server.night.games.workers import Workers
from battleship_server.night.people.guest import Guest
from battleship_server.storage.notices import mention
from battleship_shared.errors import Refusal
from battleship_shared.messages import Progress
from battleship_shared.review import Review

_STRETCH = 8
"""The turns in one job for a worker."""
_WORKERS = 2
_KEPT = 256


@dataclass
class _Work:
    """One game's review so far, which everyone who asks for it shares."""

    studies: list[Study] = field(default_factory=list)
    review: Review | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Reviews:
    def __init__(self, night: NightCore) -> None:
        self._night = night
        # Workers of their own, so that a queue of reviews never delays the computer's moves.
        self.workers = Workers(most=_WORKERS, every_core=True)
        self._working = 0
        self._work_on = lru_cache(_KEPT)(lambda _code: _Work())
        self._seen: set[Match] = set()

    async def review(self, guest: Guest, match: Match) -> Review:
        if match.game.phase != "over":
            raise Refusal("wrong_phase", "A game can be reviewed once it is over.")
        review = self._work_on(match.code).review or await self._awaited_by(guest, match)
        seat = match.seat_of(guest.id)
        if seat is not None and review.moves:
            review = replace(review, placing=await self._judge_placing(match, seat))
        if seat is not None and match.game.was_remembered:
            review = _crediting_memory(review, admiral=1 - seat)

        reader, spell = mention(guest.id or 0), self._night.directory.spell
        summary = (tuple(spell(it.replace(reader, "You")) for it in its) for its in review.summary)
        return for_reader(replace(review, summary=tuple(summary)), match.side_of(guest.id))

    async def worked_out(self, match: Match, waiting: Guest | None = None) -> Review:
        """A finished game's review, as yet for no reader. One who is waiting hears of progress."""
        game, work = match.game, self._work_on(match.code)
        while (done := len(work.studies)) < len(game.volleys):
            if waiting:
                waiting.send(Progress(game=match.code, done=done, total=len(game.volleys)))
            await self._study_more(work, match, stretches=_WORKERS if waiting else 1)
        async with work.lock:
            if not work.review:
                names = list(map(mention, game.players))
                work.review = await self.workers.run(
                    jobs.summarise, game.rules, names, game.volleys, work.studies
                )
            return work.review

    async def study_ahead(self) -> None:
        """Catch up with the battles that were also under way at the last look.

        People's games last that long, and a script's seldom do. It takes one worker at a time, and
        gives way to anyone who is waiting for a review.
        """
        attended = *self._night.matches.seated.values(), *self._night.matches.team_battles
        battles = {it for it in attended if it.game.phase == "battle"}
        lasting, self._seen = battles & self._seen, battles
        for match in lasting:
            work, turns = self._work_on(match.code), len(match.game.volleys)
            while turns - len(work.studies) >= _STRETCH and not self._working:
                await self._study_more(work, match, stretches=1)

    async def _awaited_by(self, guest: Guest, match: Match) -> Review:
        if self._working >= self._night.limits.reviews:
            raise Refusal("limit_reached", "Too many reviews are under way. Try again soon.")
        self._working += 1
        try:
            return await self.worked_out(match, guest)
        finally:
            self._working -= 1

    async def _judge_placing(self, match: Match, seat: int) -> str:
        game = match.game
        verdict = await self.workers.run(jobs.judge_placing, game.rules, game.waters(seat).fleet)
        if was_used_before(self._night, match.code, game, game.players[seat]):
            return f"{verdict} You have used it before, and an opponent may remember it."
        return verdict

    async def _study_more(self, work: _Work, match: Match, stretches: int) -> None:
        """Study the next stretches side by side, or wait for whoever is already doing so."""
        rules, volleys, done = match.game.rules, match.game.volleys, len(work.studies)
        async with work.lock:
            if len(work.studies) == done:
                studying = [
                    self.workers.run(
                        jobs.study,
                        rules,
                        volleys[: start + _STRETCH],
                        start,
                        match.game.head_start,
                    )
                    for start in range(done, len(volleys), _STRETCH)[:stretches]
                ]
                work.studies += chain(*await asyncio.gather(*studying))


def for_reader(review: Review, seat: int | None) -> Review:
    """The review, opening on that seat's mistakes or, for a spectator, on everyone's."""
    mistakes = tuple(turn for turn in review.mistakes if seat in (None, review.moves[turn].by))
    moves = tuple(replace(move, next_mistake=_next(mistakes, move.turn)) for move in review.moves)
    worst = None if seat is None else review.accuracy[seat].worst
    opens_at = review.turning_point if worst is None else worst
    return replace(review, moves=moves, mistakes=mistakes, opens_at=opens_at)


def _crediting_memory(review: Review, admiral: int) -> Review:
    """For the loser alone, since it tells that they used the fleet before."""
    summary, accuracy = list(review.summary), list(review.accuracy)
    summary[admiral] = ("Admiral knew your fleet from an earlier game: that was not aim or luck.",)
    accuracy[admiral] = replace(accuracy[admiral], verdict="Played from memory")
    return replace(review, summary=tuple(summary), accuracy=tuple(accuracy))


def _next(turns: tuple[int, ...], after: int) -> int | None:
    return turns[bisect_right(turns, after) % len(turns)] if turns else None
