"""Every tournament, and the one way that any of them changes."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

from battleship_server.engine.moves import Ending, PlayerId
from battleship_server.engine.tournaments import steps
from battleship_server.engine.tournaments.tournament import HasBegun, Tournament
from battleship_server.night.changes import Change, commit
from battleship_server.night.games.match import Match
from battleship_server.night.games.room import Room, RoomPart
from battleship_server.night.tournaments import news
from battleship_server.storage import tournaments as stored
from battleship_shared.errors import Refusal
from battleship_shared.text import parse_code


class Tournaments(RoomPart):
    """Make every change under the seating lock, since a tournament decides who sits where."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.current = {tournament.code: tournament for tournament in stored.current(room.db)}
        """Those that are unfinished or were won tonight."""
        self.listeners: list[Callable[[], None]] = []
        for tournament in self.unfinished:
            self._keep(tournament)

    @property
    def unfinished(self) -> list[Tournament]:
        return [tournament for tournament in self.current.values() if not tournament.is_over]

    def find(self, code: str) -> Tournament:
        if tournament := self._known(parse_code(code)):
            return tournament
        raise Refusal("no_such_tournament", "No tournament has that code.")

    def is_playing(self, player: PlayerId) -> bool:
        return any(player in tournament.remaining for tournament in self.unfinished)

    def games_under_way(self, tournament: Tournament) -> dict[int, Match]:
        """As far as the tournament knows: one of them may have just ended."""
        live = ((n, p.game) for n, p in enumerate(tournament.pairings) if p.game and not p.outcome)
        return {number: self._matches.find(code) for number, code in live}

    def has_begun(self, tournament: Tournament) -> HasBegun:
        def has_begun(number: int) -> bool:
            pairing = tournament.pairings[number]
            match = self._matches.live.get(pairing.game or "")
            return match.game.battle_begun if match else pairing.fought

        return has_begun

    @asynccontextmanager
    async def holding(self, tournament: Tournament, *also: Match) -> AsyncIterator[Tournament]:
        """Keep its live games and those others still, and give it with every result entered."""
        under_way = self.games_under_way(tournament)
        async with self._matches.holding({*under_way.values(), *also}):
            for number, match in under_way.items():
                if match.game.ending:
                    tournament = steps.record(tournament, number, match.game)
            yield tournament

    def cancelling(self, before: Tournament, after: Tournament, why: Ending) -> list[Change]:
        """The changes that cancel each game that has lost its pairing. Hold the tournament."""
        dropped = {p.game for p in before.pairings} - {p.game for p in after.pairings}
        games = map(self._matches.find, filter(None, dropped))
        return [change for match in games if (change := self._matches.moving(match, why))]

    async def save(self, tournament: Tournament, *also: Change) -> None:
        before, after = self._known(tournament.code), self._without_removed(tournament)
        if before and before.podium[:1] != after.podium[:1]:
            after = replace(after, finished_at=time.time() if after.podium else None)
        writes = [*stored.save(self._db, before, after), *news.between(before, after)]
        await commit(self._db, Change(writes, lambda: self._keep(after)), *also)

    async def delete(self, tournament: Tournament) -> None:
        called_off = steps.call_off(tournament)
        await self._db.commit(stored.delete(tournament.code), *news.between(tournament, called_off))
        self._keep(called_off)

    def forget_finished(self) -> None:
        self.current = {tournament.code: tournament for tournament in self.unfinished}

    def _without_removed(self, tournament: Tournament) -> Tournament:
        """Whatever brings a tournament back to life, it seats nobody whom the host has removed."""
        for player in tournament.entrants:
            is_in = player not in tournament.withdrawn and not tournament.is_over
            if is_in and self._directory[player].removed:
                tournament = steps.withdraw(tournament, player)
        return tournament

    def _known(self, code: str) -> Tournament | None:
        return self.current.get(code) or stored.load(self._db, code)

    def _keep(self, tournament: Tournament) -> None:
        code = tournament.code
        if tournament.called_off:
            self.current.pop(code, None)
        elif code in self.current or not tournament.is_over:
            self.current[code] = tournament
        self._attendance.set_entrants(code, tournament.remaining)
        for listener in self.listeners:
            listener()
