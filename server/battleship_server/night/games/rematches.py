"""Asking for a rematch. A request stands only while its asker is there to play it."""

from collections.abc import Iterator
from dataclasses import replace

from battleship_server.engine.game import play
from battleship_server.engine.moves import Lapse, PlayerId, Rematch
from battleship_server.night.games.match import Match
from battleship_server.night.games.room import Room, RoomPart
from battleship_server.night.games.seating import Seating
from battleship_shared.errors import Refusal


class Rematches(RoomPart):
    def __init__(self, room: Room, seating: Seating) -> None:
        super().__init__(room)
        self._seating = seating
        self._requests: dict[tuple[Match, int], bool] = {}
        """Each unanswered request, by game and seat, and whether it is bound to lapse."""

    def check(self, match: Match, seat: int) -> bool:
        """Whether asking would change anything."""
        if play(match.game, Rematch(seat)) is match.game:
            return False
        self._seating.check_free(match.game.players[seat])
        opponent, theirs = match.game.players[1 - seat], match.game.seats[1 - seat]
        if (theirs.wants_rematch or theirs.rematch_lapsed) and opponent in self._matches.seated:
            who = self._directory.name(opponent)
            raise Refusal("opponent_busy", f"{who} has moved on to another game.")
        return True

    async def ask(self, match: Match, seat: int) -> None:
        async with self._lock:
            if not self.check(match, seat):
                return
            opponent = match.game.players[1 - seat]
            if not self._roster.is_here(opponent) or self._requests.get((match, 1 - seat)):
                await self._lapse(match, 1 - seat)

            # A computer is always willing.
            if match.game.seats[1 - seat].wants_rematch or self._directory.is_computer(opponent):
                await self._begin(match, seat)
            else:
                await self._matches.play(match, Rematch(seat))
                self._requests[match, seat] = False

    def asked_of(self, player: PlayerId) -> Iterator[Match]:
        """The games whose other player is here, and wants to play again."""
        for match, seat in self._requests:
            asker, asked = match.game.players[seat], match.game.players[1 - seat]
            is_standing = match.game.seats[seat].wants_rematch and self._roster.is_here(asker)
            if is_standing and asked == player:
                yield match

    def returning(self, player: PlayerId, latest: Match) -> None:
        """Note a request made before they left. Call it while they still count as gone."""
        seat = latest.seat_of(player)
        if seat is not None and latest.game.seats[seat].wants_rematch and not latest.game.next:
            was_due = self._requests.get((latest, seat), False)
            self._requests[latest, seat] = was_due or self._has_moved_on(player)

    def drop_requests_of(self, player: PlayerId) -> None:
        for match, seat in self._requests:
            if match.game.players[seat] == player:
                self._requests[match, seat] = True

    async def tick(self) -> None:
        if any(map(self._should_lapse, self._requests)):
            async with self._lock:
                for request in list(filter(self._should_lapse, self._requests)):
                    await self._lapse(*request)

    async def _begin(self, match: Match, seat: int) -> None:
        self._seating.check_room(match.game.players)
        setup = replace(
            match.setup, first=1 - match.setup.first, score=match.score, tournament=None
        )
        again, opening = self._matches.draft(self._matches.fresh_code(), setup, match.game.players)
        await self._matches.play(match, Rematch(seat, again.code), opening)
        self._requests.pop((match, 1 - seat), None)

    async def _lapse(self, match: Match, seat: int) -> None:
        await self._matches.play(match, Lapse(seat))
        self._requests.pop((match, seat), None)

    def _should_lapse(self, request: tuple[Match, int]) -> bool:
        match, seat = request
        return self._requests[request] or self._has_moved_on(match.game.players[seat])

    def _has_moved_on(self, player: PlayerId) -> bool:
        long_gone = self._roster.gone_for(player) > self._limits.absence_seconds
        return long_gone or player in self._matches.seated
