"""Whether a player is getting better: their aim, and their shots to win, over their last games."""

from collections.abc import Sequence
from statistics import fmean

from battleship_server.engine.moves import PlayerId
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.reviews import Reviews
from battleship_server.storage import past_play
from battleship_shared.replies import Trend

_GAMES = 10
_FEWEST_TO_COMPARE = 4
_FEWEST_TURNS = 6
"""A game that was given up sooner says nothing about aim."""
_NOTICEABLE = 0.06
"""The change, as a share of the earlier games' mean, that is more than noise."""


class Trends:
    """An aim score takes a review, so it is worked out when a record first needs it, and kept."""

    def __init__(self, night: NightCore, reviews: Reviews) -> None:
        self._night = night
        self._reviews = reviews
        self._unscored: set[str] = set()

    def of(self, player: PlayerId) -> tuple[Trend, ...]:
        played = past_play.latest(self._night.db, player)
        judged = [it for it in played if it.turns >= _FEWEST_TURNS][:_GAMES]
        self._unscored.update(it.game for it in judged if not it.is_scored)
        scores = [it.aim_score for it in judged if it.aim_score is not None]

        # Wins compare only under the same rules, so those of the latest are followed.
        wins = [(it.shots_to_sink, (it.rules, it.size)) for it in played if it.shots_to_sink]
        shots = [shots for shots, terms in wins if terms == wins[0][1]][:_GAMES]
        trends = _trend("Aim score", scores[::-1], +1), _trend("Shots to win", shots[::-1], -1)
        return tuple(trend for trend in trends if trend.values)

    async def score_games(self) -> bool:
        """Work out the scores that records have lacked. Returns whether there were any."""
        has_work = bool(self._unscored)
        while self._unscored:
            match = self._night.matches.find(self._unscored.pop())
            review = await self._reviews.worked_out(match)
            scores = (None if it.skill is None else round(100 * it.skill) for it in review.accuracy)
            seats = zip(match.game.players, scores, strict=True)
            kept = (it for it in seats if not self._night.directory[it[0]].is_forgotten)
            self._night.db.commit(*(past_play.keep_score(match.code, *seat) for seat in kept))
        return has_work


def _trend(title: str, values: Sequence[int], better: int) -> Trend:
    """The later half of the values, set against the earlier half."""
    verdict, half = "Too early to tell", len(values) // 2
    if len(values) >= _FEWEST_TO_COMPARE:
        before, since = fmean(values[:half]), fmean(values[-half:])
        verdict = "Getting better" if better * (since - before) > 0 else "Slipping"
        if abs(since - before) <= _NOTICEABLE * before:
            verdict = "About the same"
    return Trend(title, tuple(values), verdict)
