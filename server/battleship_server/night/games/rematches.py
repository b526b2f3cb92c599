"""Asking for a rematch. A request stands only while its asker is there to play it."""

import asyncio
from dataclasses import replace

from battleship_server.config import Limits
from battleship_server.engine.game import play
from battleship_server.engine.moves import Lapse, Rematch
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.games.seating import Seating
from battleship_server.night.people.roster import Roster
from battleship_shared.errors import Refusal
from battleship_shared.rules import level_of


class Rematches:
    def __init__(
        self, lock: asyncio.Lock, matches: Matches, seating: Seating, roster: Roster, limits: Limits
    ) -> None:
        self._lock = lock
        self._matches = matches
        self._seating = seating
        self._roster = roster
        self._limits = limits
        self._requests: dict[tuple[Match, int], bool] = {}
        """Each unanswered request, by game and seat, and whether it is bound to lapse."""

    async def ask(self, match: Match, seat: int) -> None:
        async with self._lock:
            if play(match.game, Rematch(seat)) is match.game:
                return
            self._seating.check_free(match.game.names[seat])
            opponent = match.game.seats[1 - seat]
            has_asked = opponent.wants_rematch or opponent.rematch_lapsed
            if has_asked and opponent.name in self._matches.seated:
                raise Refusal("opponent_busy", f"{opponent.name} has moved on to another game.")
            if not self._roster.is_here(opponent.name) or self._requests.get((match, 1 - seat)):
                await self._lapse(match, 1 - seat)

            # A computer is always willing.
            if match.game.seats[1 - seat].wants_rematch or level_of(opponent.name):
                await self._begin(match, seat)
            else:
                await self._matches.play(match, Rematch(seat))
                self._requests[match, seat] = False

    def returning(self, name: str, latest: Match) -> None:
        """Note a request made before they left. Call it while they still count as gone."""
        seat = latest.seat_of(name)
        if seat is not None and latest.game.seats[seat].wants_rematch and not latest.game.next:
            was_due = self._requests.get((latest, seat), False)
            self._requests[latest, seat] = was_due or self._has_moved_on(name)

    def drop_requests_of(self, name: str) -> None:
        for match, seat in self._requests:
            if match.game.names[seat] == name:
                self._requests[match, seat] = True

    async def tick(self) -> None:
        if any(map(self._should_lapse, self._requests)):
            async with self._lock:
                for request in list(filter(self._should_lapse, self._requests)):
                    await self._lapse(*request)

    async def _begin(self, match: Match, seat: int) -> None:
        self._seating.check_room(match.game.names)
        setup = replace(match.setup, first=1 - match.setup.first, score=match.score)
        again, opening = self._matches.draft(self._matches.fresh_code(), setup, match.game.names)
        await self._matches.play(match, Rematch(seat, again.code), opening)
        self._requests.pop((match, 1 - seat), None)

    async def _lapse(self, match: Match, seat: int) -> None:
        await self._matches.play(match, Lapse(seat))
        self._requests.pop((match, seat), None)

    def _should_lapse(self, request: tuple[Match, int]) -> bool:
        match, seat = request
        return self._requests[request] or self._has_moved_on(match.game.names[seat])

    def _has_moved_on(self, name: str) -> bool:
        long_gone = self._roster.gone_for(name) > self._limits.absence_seconds
        return long_gone or name in self._matches.seated
