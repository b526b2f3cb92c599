"""Playing the computer's seats, through the same moves as anyone else's."""

import asyncio
from functools import partial

from battleship_server.engine.moves import Fire, Place, Reveal
from battleship_server.night.background import BackgroundTasks, attempt
from battleship_server.night.games import workers
from battleship_server.night.games.match import Match
from battleship_server.night.games.room import Room, RoomPart
from battleship_server.night.games.views import Views
from battleship_shared.cells import Cell
from battleship_shared.errors import Refusal
from battleship_shared.rules import Level


class Opponents(RoomPart):
    def __init__(self, room: Room, views: Views, background: BackgroundTasks, delay: float) -> None:
        super().__init__(room)
        self.workers = workers.Workers(most=4)
        self._views = views
        self._background = background
        self._delay = delay
        self._attended: set[Match] = set()
        room.matches.table_listeners.append(self.attend)

    def attend(self, match: Match) -> None:
        """Make whatever moves the computer owes in this game."""
        if match not in self._attended and self._owing(match):
            self._attended.add(match)
            self._background.start(self._catch_up(match))

    def check_hint(self, match: Match, seat: int) -> None:
        game = match.game
        if not self._matches.is_practice(match):
            raise Refusal("not_allowed", "Hints are only for practice games against the computer.")
        if game.phase != "battle" or game.to_move != seat:
            raise Refusal("not_your_turn", "Ask for a hint when it is your turn.")

    async def hint(self, match: Match, seat: int) -> tuple[Cell, ...]:
        self.check_hint(match, seat)
        level: Level = "admiral"
        return await self.workers.run(workers.choose_volley, level, self._views.of(match, seat))

    async def _catch_up(self, match: Match) -> None:
        try:
            while owing := self._owing(match):
                await attempt(partial(self._move, match, *owing))
        finally:
            self._attended.discard(match)

    async def _move(self, match: Match, seat: int, level: Level) -> None:
        view = self._views.of(match, seat)
        if view.phase == "placing":
            fleet = await self.workers.run(workers.choose_fleet, level, view)
            await self._matches.play(match, Place(seat, fleet))
        elif view.phase == "battle":
            thinking = self.workers.run(workers.choose_volley, level, view)
            cells, _ = await asyncio.gather(thinking, asyncio.sleep(self._delay))
            await self._matches.play(match, Fire(seat, view.turn, cells))
        else:
            await self._matches.play(match, Reveal(seat))

    def _owing(self, match: Match) -> tuple[int, Level] | None:
        game = match.game
        for index, player in enumerate(game.players):
            if level := self._directory[player].level:
                owes = {
                    "placing": not game.seats[index].ready,
                    "battle": game.to_move == index,
                    "over": not game.seats[index].revealed,
                }
                if owes.get(game.phase):
                    return index, level
        return None
