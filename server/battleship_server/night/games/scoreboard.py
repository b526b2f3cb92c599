"""The standings and awards, read once for each change in the results."""

from functools import lru_cache

from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.storage import standings
from battleship_shared.commands import Span
from battleship_shared.replies import Standings


class Scoreboard:
    def __init__(self, night: NightCore) -> None:
        self._night = night
        self.revision = 0
        """Goes up whenever a result, a name or the night changes."""
        self._kept = lru_cache(4)(self._read)
        self.awards_of = lru_cache(lambda code: tuple(standings.awards(night.db, 0, code)))
        """A tournament's own, by its code."""
        night.matches.listeners.append(self._match_changed)

    def night_of(self, span: Span) -> int:
        return self._night.db.night if span == "tonight" else 0

    def of(self, span: Span, night: int | None = None) -> Standings:
        """For that night, if one is given."""
        return self._kept(night or self.night_of(span))

    def _read(self, night: int) -> Standings:
        return Standings(
            standings.standings(self._night.db, night, computer=False),
            standings.standings(self._night.db, night, computer=True),
            tuple(standings.awards(self._night.db, night)),
            standings.ranked_by(night),
        )

    def changed(self) -> None:
        self.revision += 1
        self._kept.cache_clear()
        self.awards_of.cache_clear()

    def _match_changed(self, match: Match) -> None:
        if match.game.ending:
            self.changed()
