"""Choosing the game that the room should watch, by what is at stake in it."""

from collections.abc import Callable
from enum import IntEnum

from battleship_server.engine.game import Game
from battleship_server.engine.moves import PlayerId
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.night.games.scoreboard import Scoreboard
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_shared.errors import Refusal
from battleship_shared.lobby import Featured

_RESULT_SECONDS = 8
_SHORTEST_SHOW_SECONDS = 10
# A player who has thought for this long may have wandered off.
_STALLED_SECONDS = 60


class Stakes(IntEnum):
    UNATTENDED = 0
    PLACING = 1
    PRACTICE = 2
    BATTLE = 3
    LEADER = 4
    LAST_SHOTS = 5
    FINAL = 6
    TEAM_BATTLE = 7


_TITLES = {
    Stakes.LEADER: "The leader's game",
    Stakes.LAST_SHOTS: "Down to the last ship",
    Stakes.FINAL: "The final",
    Stakes.TEAM_BATTLE: "Team battle",
}


class Spotlight:
    def __init__(self, night: NightCore, tournaments: Tournaments, scoreboard: Scoreboard) -> None:
        self.match: Match | None = None
        self.featured: Featured | None = None
        self.listeners: list[Callable[[], None]] = []
        self._night = night
        self._tournaments = tournaments
        self._scoreboard = scoreboard
        self._pinned: Match | None = None
        self._shown_at = self._last_live_at = 0.0
        self.leader = self._sole_leader()
        """Who leads alone, and their wins: in the tournament that is on, or else tonight."""

    def _sole_leader(self) -> tuple[PlayerId, int] | None:
        tables = (it.table for it in reversed(self._tournaments.unfinished) if it.table)
        if table := next(tables, None):
            first = [(row.player, row.wins) for row in table if row.place == 1]
        else:
            rows = self._scoreboard.of("tonight").standings[:2]
            first = [
                (self._night.directory.find(row.name), row.wins) for row in rows if row.place == 1
            ]
        return first[0] if len(first) == 1 and first[0][1] else None

    def check_pin(self, match: Match | None) -> bool:
        """Whether pinning that game, or for None no game, would change anything."""
        if match and match is not self._pinned and (match.game.ending or not match.is_contested):
            raise Refusal("wrong_phase", "Only a game that is being played can go on the TV.")
        return match is not self._pinned

    def pin(self, match: Match | None) -> None:
        if self.check_pin(match):
            self._pinned = match
            self.tick()

    def tick(self) -> None:
        now, self.leader = self._night.time.now(), self._sole_leader()
        if self.match and not self.match.game.ending:
            self._last_live_at = now
        match = self._choice(now)
        if match is not self.match:
            self.match, self._shown_at = match, now
            self._last_live_at = now

        featured = None
        if match and match.game.ending:
            featured = self.featured
        elif match:
            stakes = Stakes.TEAM_BATTLE if match.teams else self._stakes(match)
            title = _TITLES.get(stakes, "Now playing")
            featured = Featured(match.code, title, pinned=match is self._pinned)
        if featured != self.featured:
            self.featured = featured
            for listener in self.listeners:
                listener()

    def _choice(self, now: float) -> Match | None:
        if self._pinned and not self._pinned.game.ending:
            return self._pinned
        self._pinned, shown = None, self.match
        if shown and shown.game.ending and not shown.game.next:
            has_result = shown.game.volleys and shown.game.ending.winner is not None
            if has_result and now - self._last_live_at < _RESULT_SECONDS:
                return shown

        games = {it: self._stakes(it) for it in self._night.matches.live.values()}
        games = {match: stakes for match, stakes in games.items() if stakes}
        best = max(games, key=lambda it: (games[it], _closeness(it.game)), default=None)
        if not best or not shown or shown not in games:
            return best
        if games[shown] >= Stakes.LAST_SHOTS and self._is_at_last_shots(shown):
            return shown
        may_cut = games[best] >= Stakes.LAST_SHOTS or now - self._shown_at >= _SHORTEST_SHOW_SECONDS
        return best if may_cut and games[best] > games[shown] else shown

    def _stakes(self, match: Match) -> Stakes:
        if match.teams:
            if match.teams.deserted.running:
                return Stakes.UNATTENDED
            is_stuck = match.game.battle_begun and not match.time_spent.running
            return Stakes.PLACING if is_stuck else Stakes.TEAM_BATTLE
        if not match.time_spent.running:
            return Stakes.UNATTENDED
        tournament = self._tournaments.current.get(match.setup.tournament or "")
        if tournament and tournament.is_deciding(match.code):
            return Stakes.FINAL
        if match.game.may_place:
            return Stakes.PLACING
        if self._is_at_last_shots(match):
            return Stakes.LAST_SHOTS
        if self._night.matches.is_practice(match):
            return Stakes.PRACTICE
        is_leaders = self.leader and self.leader[0] in match.game.players
        return Stakes.LEADER if is_leaders else Stakes.BATTLE

    def _is_at_last_shots(self, match: Match) -> bool:
        """Whether a side's last ship has been hit, and play goes on."""
        is_stalled = match.time_spent.read(self._night.time.now()) >= _STALLED_SECONDS
        return not is_stalled and any(_has_found_last_ship(match.game, seat) for seat in (0, 1))


def _has_found_last_ship(game: Game, seat: int) -> bool:
    if game.phase != "battle" or game.waters(1 - seat).afloat > 1:
        return False
    sunk = [name for volley in game.volleys if volley.by == seat for name in volley.sunk]
    return game.hits[seat] > sum(ship.length for ship in game.rules.ships if ship.name in sunk)


def _closeness(game: Game) -> tuple[int, int]:
    one, other = game.hits
    return -abs(one - other), one + other
