"""The standings and awards, read once for each change in the results."""

from battleship_server.night.games.match import Match
from battleship_server.night.games.room import Room, RoomPart
from battleship_server.storage import standings
from battleship_shared.commands import Span
from battleship_shared.replies import Standings


class Scoreboard(RoomPart):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._by_night: dict[int, Standings] = {}
        room.matches.listeners.append(self._match_changed)

    def of(self, span: Span) -> Standings:
        db, night = self._db, self._db.night if span == "tonight" else 0
        if night not in self._by_night:
            self._by_night[night] = Standings(
                standings.standings(db, night, computer=False),
                standings.standings(db, night, computer=True),
                tuple(standings.awards(db, night)),
            )
        return self._by_night[night]

    def forget(self) -> None:
        self._by_night.clear()

    def _match_changed(self, match: Match, _: object) -> None:
        if match.game.ending:
            self.forget()
