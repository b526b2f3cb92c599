"""The standings and awards, worked out once for each change in the results."""

from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.storage import results
from battleship_server.storage.awards import awards
from battleship_server.storage.database import Database
from battleship_shared.commands import Span
from battleship_shared.lobby import NightAward, Standing


class Standings:
    def __init__(self, db: Database, matches: Matches) -> None:
        self._db = db
        self._tables: dict[tuple[int | None, bool], tuple[Standing, ...]] = {}
        self._awards: dict[int | None, tuple[NightAward, ...]] = {}
        matches.listeners.append(self._match_changed)

    def of(self, span: Span, *, computer: bool = False) -> tuple[Standing, ...]:
        """Among people or, kept apart from those, in games that a computer played in."""
        night = self._night(span)
        if (night, computer) not in self._tables:
            self._tables[night, computer] = results.standings(self._db, night, computer)
        return self._tables[night, computer]

    def awards(self, span: Span) -> tuple[NightAward, ...]:
        night = self._night(span)
        if night not in self._awards:
            self._awards[night] = tuple(awards(self._db, night))
        return self._awards[night]

    def forget(self) -> None:
        self._tables.clear()
        self._awards.clear()

    def _night(self, span: Span) -> int | None:
        return self._db.night if span == "tonight" else None

    def _match_changed(self, match: Match, _: object) -> None:
        if match.game.ending:
            self.forget()
