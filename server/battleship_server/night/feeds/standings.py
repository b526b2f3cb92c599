"""The standings, worked out once for each change in the results."""

from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.storage import results
from battleship_server.storage.database import Database
from battleship_shared.commands import Span
from battleship_shared.lobby import Standing


class Standings:
    def __init__(self, db: Database, matches: Matches) -> None:
        self._db = db
        self._known: dict[tuple[int | None, bool], tuple[Standing, ...]] = {}
        matches.listeners.append(self._match_changed)

    def of(self, span: Span, *, computer: bool = False) -> tuple[Standing, ...]:
        """Among people or, kept apart from those, in games that a computer played in."""
        night = self._db.night if span == "tonight" else None
        if (night, computer) not in self._known:
            self._known[night, computer] = results.standings(self._db, night, computer)
        return self._known[night, computer]

    def _match_changed(self, match: Match, _: object) -> None:
        if match.game.ending:
            self._known.clear()
