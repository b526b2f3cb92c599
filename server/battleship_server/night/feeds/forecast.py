"""Telling the featured game's spectators who is ahead, from its public record alone."""

from battleship_server.night.feeds.audience import Audience
from battleship_server.night.games import jobs
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Guest
from battleship_server.night.state import NightState
from battleship_shared.messages import Forecast


class ForecastFeed:
    def __init__(self, night: NightState, audience: Audience) -> None:
        self._night = night
        self._audience = audience
        self._latest: Forecast | None = None
        self._told: set[Guest] = set()

    async def tick(self) -> None:
        """Work out the latest turn's, if anyone is watching. Turns that came faster are skipped."""
        match = self._night.spotlight.match
        if not match or not match.game.volleys or not self._spectators(match):
            self._told.clear()
            return

        game, latest = match.game, self._latest
        if not latest or (latest.game, latest.turn) != (match.code, len(game.volleys)):
            # The computer's workers, since a queue of reviews can be seconds long.
            record = game.rules, game.volleys, game.head_start
            chance = await self._night.opponents.workers.run(jobs.forecast, *record)
            latest = self._latest = Forecast(game=match.code, turn=len(game.volleys), chance=chance)
            self._told.clear()

        spectators = self._spectators(match)
        for guest in spectators - self._told:
            guest.send(latest)
        self._told = spectators

    def _spectators(self, match: Match) -> set[Guest]:
        return {guest for guest in self._audience.of(match) if guest.id not in match.people}
