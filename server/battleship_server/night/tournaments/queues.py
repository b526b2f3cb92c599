"""Who has asked a tournament for a game, for how long, and whether they could start one now."""

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Floor, Tournament
from battleship_server.night.games.room import Room, RoomPart
from battleship_shared.guidance import Waiting


class Queues(RoomPart):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._since: dict[str, dict[PlayerId, float]] = {}

    def floor(self, tournament: Tournament) -> Floor:
        now, before = self._time.now(), self._since.pop(tournament.code, {})
        since = {player: before.get(player, now) for player in tournament.queue}
        if since:
            self._since[tournament.code] = since
        playing = tournament.playing
        free = [it for it in tournament.entrants if it not in playing and self._is_free(it)]
        people = [it for it in free if it in self._roster.online]
        return Floor(
            people={it: now - since[it] for it in since if it in people},
            computers=[it for it in free if it in since and it not in people],
            around=[it for it in people if it not in since],
        )

    def waiting(self, tournament: Tournament, player: PlayerId | None) -> Waiting | None:
        if not player or player not in tournament.queue:
            return None
        if self._time.stopped:
            return Waiting(why="paused", text="No game starts while the night is paused.")
        if not self._is_free(player):
            return Waiting(why="playing", text="You are paired once your present game is over.")
        return tournament.format.waiting(tournament, self.floor(tournament), player)

    def _is_free(self, player: PlayerId) -> bool:
        """An empty table, or practice, lasts only until they are called."""
        match = self._matches.seated.get(player)
        is_busy = match and match.is_contested and not self._matches.is_practice(match)
        return self._roster.is_here(player) and not is_busy
