"""Who has asked a tournament for a game, for how long, and whether they could start one now."""

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Available, Tournament
from battleship_server.night.games.core import NightCore
from battleship_shared.guidance import Waiting


class Queues:
    def __init__(self, night: NightCore) -> None:
        self._night = night
        self._since: dict[str, dict[PlayerId, float]] = {}

    def available(self, tournament: Tournament) -> Available:
        now, before = self._night.time.now(), self._since.pop(tournament.code, {})
        since = {player: before.get(player, now) for player in tournament.queue}
        if since:
            self._since[tournament.code] = since
        playing = tournament.playing
        free = [it for it in tournament.entrants if it not in playing and self._is_free(it)]
        people = [it for it in free if it in self._night.roster.online]
        return Available(
            people={it: now - since[it] for it in since if it in people},
            computers=[it for it in free if it in since and it not in people],
            around=[it for it in people if it not in since],
        )

    def waiting(self, tournament: Tournament, player: PlayerId | None) -> Waiting | None:
        if not player or player not in tournament.queue:
            return None
        if self._night.time.stopped:
            return Waiting(why="paused", text="No game starts while the clocks are stopped.")
        if not self._is_free(player):
            return Waiting(why="playing", text="You are paired once your present game is over.")
        return tournament.format.waiting(tournament, self.available(tournament), player)

    def _is_free(self, player: PlayerId) -> bool:
        """Whether they could start a game. An empty table or practice would be cancelled."""
        match = self._night.matches.seated.get(player)
        is_busy = match and match.is_contested and not self._night.matches.is_practice(match)
        return self._night.roster.is_here(player) and not is_busy
