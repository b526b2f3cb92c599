"""Playing the computer's seats, through the same moves as anyone else's."""

import asyncio
from functools import partial

from battleship_server.engine.game import Game
from battleship_server.engine.moves import Fire, Place, Reveal
from battleship_server.night.background import BackgroundTasks, attempt
from battleship_server.night.games import workers
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_shared.cells import Cell
from battleship_shared.errors import Refusal
from battleship_shared.rules import Level


class Opponents:
    def __init__(self, night: NightCore, background: BackgroundTasks, delay: float) -> None:
        self._night = night
        self.workers = workers.Workers(most=4)
        self._background = background
        self._delay = delay
        self._attended: set[Match] = set()
        night.matches.listeners.append(self.attend)

    def attend(self, match: Match) -> None:
        """Make whatever moves the computer owes in this game."""
        if match not in self._attended and self._owing(match):
            self._attended.add(match)
            self._background.start(self._make_moves(match))

    def check_hint(self, match: Match, seat: int) -> None:
        game = match.game
        if not self._night.matches.is_practice(match):
            raise Refusal("not_allowed", "Hints are only for practice games against the computer.")
        if game.phase != "battle" or game.to_move != seat:
            raise Refusal("not_your_turn", "Ask for a hint when it is your turn.")

    async def hint(self, match: Match, seat: int) -> tuple[Cell, ...]:
        self.check_hint(match, seat)
        return await self._choose_volley(match.game, "admiral")

    async def _make_moves(self, match: Match) -> None:
        try:
            while owing := self._owing(match):
                await attempt(partial(self._move, match, *owing))
        finally:
            self._attended.discard(match)

    async def _move(self, match: Match, seat: int, level: Level) -> None:
        game, play = match.game, self._night.matches.play
        if game.phase == "placing":
            fleet = await self.workers.run(workers.choose_fleet, level, game.rules)
            play(match, Place(seat, fleet))
        elif game.phase == "battle":
            thinking = self._choose_volley(game, level)
            cells, _ = await asyncio.gather(thinking, asyncio.sleep(self._delay))
            play(match, Fire(seat, len(game.volleys), cells))
        else:
            play(match, Reveal(seat))

    async def _choose_volley(self, game: Game, level: Level) -> tuple[Cell, ...]:
        """For the seat to move, from its own volleys and their answers alone."""
        own = [volley for volley in game.volleys if volley.by == game.to_move]
        return await self.workers.run(workers.choose_volley, level, game.rules, own, game.shots)

    def _owing(self, match: Match) -> tuple[int, Level] | None:
        game = match.game
        for index, player in enumerate(game.players):
            if level := self._night.directory[player].level:
                owes = {
                    "placing": not game.seats[index].ready,
                    "battle": game.to_move == index,
                    "over": not game.seats[index].revealed,
                }
                if owes.get(game.phase):
                    return index, level
        return None
