"""Playing the computer's seats, through the same moves as anyone else's."""

import asyncio
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from battleship_server.computer.earlier_game import EarlierGame
from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Fire, Place, Reveal
from battleship_server.night.background import BackgroundTasks, attempt
from battleship_server.night.games import jobs
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.night.games.recall import admirals_memory
from battleship_server.night.games.workers import Workers
from battleship_shared.cells import Cell
from battleship_shared.errors import Refusal
from battleship_shared.rules import Level
from battleship_shared.volley import Volley


class Opponents:
    def __init__(self, night: NightCore, background: BackgroundTasks, delay: float) -> None:
        self._night = night
        self.workers = Workers(most=4)
        self._background = background
        self._delay = delay
        self._attended: set[Match] = set()
        self._memories: WeakKeyDictionary[Match, tuple[EarlierGame, ...]] = WeakKeyDictionary()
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
        game = match.game
        return await self.workers.run(jobs.hint, game.rules, _volleys_of(game, seat), game.shots)

    async def _make_moves(self, match: Match) -> None:
        try:
            while owing := self._owing(match):
                await attempt(partial(self._move, match, *owing))
        finally:
            self._attended.discard(match)

    async def _move(self, match: Match, seat: int, level: Level) -> None:
        game, matches = match.game, self._night.matches
        if game.phase == "placing":
            fleet = await self.workers.run(jobs.choose_fleet, level, game.rules)
            matches.play(match, Place(seat, fleet))
        elif game.phase == "battle":
            thinking = self._choose_shot(match, seat, level)
            pause = max(self._delay, self._night.limits.volley_seconds if match.teams else 0)
            shot, _ = await asyncio.gather(thinking, asyncio.sleep(pause))
            matches.play(match, shot)
        else:
            matches.play(match, Reveal(seat))

    async def _choose_shot(self, match: Match, seat: int, level: Level) -> Fire:
        """The seat's next volley, from its own answers alone, in this game and in earlier ones."""
        game, rules = match.game, match.game.rules
        own, earlier = _volleys_of(game, seat), self._memory(match, seat)
        cells = await self.workers.run(jobs.choose_volley, level, rules, own, game.shots, earlier)
        shot = Fire(seat, len(game.volleys), cells)

        if earlier and (after := play(game, shot)).ending:
            won = (*earlier, EarlierGame(rules, _volleys_of(after, seat)))
            was_foreseen = await self.workers.run(jobs.was_foreseen, rules.size, won)
            return replace(shot, remembered=was_foreseen)
        return shot

    def _memory(self, match: Match, seat: int) -> tuple[EarlierGame, ...]:
        computer, opponent = match.game.players[seat], match.game.players[1 - seat]
        directory = self._night.directory
        if directory[computer].level != "admiral" or not directory[opponent].is_person:
            return ()
        if match not in self._memories:
            self._memories[match] = admirals_memory(self._night, opponent, match.game.rules.size)
        return self._memories[match]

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


def _volleys_of(game: Game, seat: int) -> tuple[Volley, ...]:
    return tuple(volley for volley in game.volleys if volley.by == seat)
