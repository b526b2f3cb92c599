"""Moving tournaments along: recording results, starting games, and forfeiting no-shows.

It compares each bracket with the games as they stand, so a crash between a game's end and the
bracket's update needs no recovery of its own.
"""

import asyncio

from battleship_server.config import Limits
from battleship_server.engine import brackets
from battleship_server.engine.moves import Ending
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_server.storage.games import Setup
from battleship_shared.lobby import Bracket, Outcome
from battleship_shared.rules import level_of


class Director:
    def __init__(
        self,
        lock: asyncio.Lock,
        tournaments: Tournaments,
        matches: Matches,
        roster: Roster,
        time: RunningTime,
        limits: Limits,
    ) -> None:
        self._tournaments = tournaments
        self._matches = matches
        self._lock = lock
        self._roster = roster
        self._time = time
        self._limits = limits
        self._awaited_since: dict[str, float] = {}
        """When each absent entrant was first needed. A break between rounds costs nothing."""

    async def tick(self) -> None:
        for name in self._awaited_since.keys() & self._roster.online.keys():
            del self._awaited_since[name]
        for code in [bracket.tournament for bracket in self._tournaments.unfinished]:
            async with self._lock:
                while (bracket := self._tournaments.current.get(code)) and await self._step(
                    bracket
                ):
                    pass

    async def _step(self, bracket: Bracket) -> bool:
        """Do one thing that the bracket needs, if it needs any."""
        if not bracket.started:
            if self._roster.gone_for(bracket.organiser) >= self._limits.abandon_seconds:
                await self._tournaments.delete(bracket)
            return False
        busy: set[str] = set()
        waiting = []
        for index, *players in brackets.due(bracket):
            if not (code := bracket.pairings[index].game):
                waiting.append((index, players))
            elif await self._follow(bracket, index, self._matches.find(code)):
                return True
            else:
                busy.update(players)
        # Those who are here play each other first, which gives the others time to come back.
        waiting.sort(key=lambda pairing: not all(map(self._roster.is_here, pairing[1])))
        for index, players in waiting:
            if busy.isdisjoint(players) and await self._begin(bracket, index, players):
                return True
        return False

    async def _follow(self, bracket: Bracket, index: int, match: Match) -> bool:
        game = match.game
        if not game.ending:
            if ruling := self._ruling(bracket, match):
                await self._matches.rule(match, ruling)
            return ruling is not None
        if (winner := game.ending.winner) is None:
            await self._tournaments.save(brackets.seat(bracket, index, None))
            return True
        outcome: Outcome = "forfeit" if game.ending.reason == "forfeit" else "played"
        decided = brackets.decide(bracket, index, game.names[winner], outcome, game.shots_to_win)
        await self._tournaments.save(decided)
        return True

    def _ruling(self, bracket: Bracket, match: Match) -> Ending | None:
        seats, phase = match.game.seats, match.game.phase
        for index in sorted((0, 1), key=lambda index: seats[index].ready):
            name, opponent = seats[index].name, seats[1 - index].name
            if name in bracket.withdrawn:
                return Ending(1 - index, "forfeit", "withdrew")
            if phase == "placing" and self._is_no_show(name):
                return Ending(1 - index, "forfeit", "no-show")
            # A computer makes the claim that a person in its seat could.
            if phase == "battle" and level_of(opponent) and self._roster.claim_in(name) == 0:
                return Ending(1 - index, "forfeit", "claimed")
        return None

    async def _begin(self, bracket: Bracket, index: int, players: list[str]) -> bool:
        elsewhere = {n: match for n in players if (match := self._matches.seated.get(n))}
        for name, match in elsewhere.items():
            if match.game.phase == "waiting":
                await self._matches.rule(match, Ending(None, "cancelled", "called away"))
                return True
            if self._is_no_show(name):
                winner = players[1 - players.index(name)]
                await self._tournaments.save(brackets.decide(bracket, index, winner, "forfeit"))
                return True
        if elsewhere:
            return False
        code = self._matches.fresh_code()
        bracket = brackets.seat(bracket, index, code)
        first = int(bracket.pairings[index].starter == players[1])
        setup = Setup(bracket.rules, first, bracket.clock, tournament=bracket.tournament)
        _, opening = self._matches.draft(code, setup, players)
        await self._tournaments.save(bracket, opening)
        return True

    def _is_no_show(self, name: str) -> bool:
        if self._roster.is_here(name):
            return False
        now = self._time.now()
        awaited = now - self._awaited_since.setdefault(name, now)
        return min(awaited, self._roster.gone_for(name)) >= self._limits.absence_seconds
