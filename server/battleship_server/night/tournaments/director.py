"""Moving tournaments along: recording results, starting games, and forfeiting no-shows.

It compares each bracket with the games as they stand, so a crash between a game's end and the
bracket's update needs no recovery of its own.
"""

import asyncio
from collections.abc import Sequence

from battleship_server.config import Limits
from battleship_server.engine import brackets
from battleship_server.engine.brackets import Due
from battleship_server.engine.moves import Ending
from battleship_server.night.games.attendance import Attendance
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_server.night.tournaments.waits import Waits
from battleship_server.storage.games import Setup
from battleship_shared.errors import Refusal
from battleship_shared.lobby import Bracket
from battleship_shared.rules import level_of

_CALLED_AWAY = Ending(None, "cancelled", "called away")


class Director:
    def __init__(
        self,
        lock: asyncio.Lock,
        tournaments: Tournaments,
        waits: Waits,
        matches: Matches,
        attendance: Attendance,
        roster: Roster,
        time: RunningTime,
        limits: Limits,
    ) -> None:
        self._lock = lock
        self._tournaments = tournaments
        self._waits = waits
        self._matches = matches
        self._attendance = attendance
        self._roster = roster
        self._time = time
        self._limits = limits

    async def tick(self) -> None:
        """The tournaments take a step each in turn, and anyone else gets the lock in between."""
        stepped = True
        while stepped:
            stepped = False
            codes = [bracket.tournament for bracket in self._tournaments.unfinished]
            self._waits.keep_only(codes)
            for code in codes:
                async with self._lock:
                    bracket = self._tournaments.current.get(code)
                    if bracket and not bracket.champion:
                        stepped |= await self._step(bracket)
                await asyncio.sleep(0)

    async def leave_practice(self, match: Match) -> None:
        """Cancel a practice game, at its player's wish, for the tournament game that waits."""
        async with match.lock:
            if match.game.ending:
                return
            if not match.is_practice or not self._waits.is_holding_up(match):
                raise Refusal("not_allowed", "No tournament game is waiting on that practice game.")
            await self._matches.play_locked(match, _CALLED_AWAY)

    async def _step(self, bracket: Bracket) -> bool:
        """Do one thing that the bracket needs, if it needs any."""
        if not bracket.started:
            if self._roster.gone_for(bracket.organiser) >= self._limits.abandon_seconds:
                await self._tournaments.delete(bracket)
            return False

        games = self._tournaments.games_under_way(bracket)
        for number, match in games.items():
            if await self._follow(bracket, number, match):
                return True

        busy = {name for number in games for name in bracket.pairings[number].players}
        ready = [d for d in brackets.due(bracket) if d.one not in busy and d.other not in busy]
        if not self._time.paused:
            for pairing in self._worth_beginning(bracket, ready):
                if await self._begin(bracket, pairing):
                    return True

        self._waits.refresh(bracket, games, ready)
        return not self._time.paused and await self._end_a_wait(bracket)

    async def _follow(self, bracket: Bracket, number: int, match: Match) -> bool:
        if match.game.ending:
            await self._tournaments.save(brackets.record(bracket, number, match.game))
        elif ruling := self._ruling(bracket, match):
            await self._matches.rule(match, ruling)
        else:
            return False
        return True

    def _ruling(self, bracket: Bracket, match: Match) -> Ending | None:
        names = match.game.names
        for name in bracket.withdrawn:
            if name in names:
                return Ending(1 - names.index(name), "forfeit", "withdrew")
        for seat, opponent in ((0, 1), (1, 0)):
            if not self._attendance.is_overdue(match, seat):
                continue
            if match.game.phase == "placing":
                return Ending(opponent, "forfeit", "no-show")
            # A computer makes the claim that a person in its seat could.
            if level_of(names[opponent]):
                return Ending(opponent, "forfeit", "claimed")
        return None

    def _worth_beginning(self, bracket: Bracket, ready: Sequence[Due]) -> list[Due]:
        """Those who are here play each other first, which gives the others time to come back."""
        here = set(filter(self._roster.is_here, bracket.entrants))
        waiting = {name for name in here if self._attendance.is_waiting(name, bracket.tournament)}
        both = [d for d in ready if d.one in here and d.other in here]
        one = [
            d
            for d in ready
            if (d.one in waiting and d.other not in here)
            or (d.other in waiting and d.one not in here)
        ]
        return both + one

    async def _begin(self, bracket: Bracket, pairing: Due) -> bool:
        """Start its game, or clear an empty table that is in the way."""
        players = pairing.one, pairing.other
        elsewhere = [match for name in players if (match := self._matches.seated.get(name))]
        for match in elsewhere:
            if match.game.phase == "waiting":
                await self._matches.rule(match, _CALLED_AWAY)
                return True
        if elsewhere:
            return False

        code = self._matches.fresh_code()
        bracket = brackets.seat(bracket, pairing.number, code)
        first = int(bracket.pairings[pairing.number].starter == pairing.other)
        setup = Setup(bracket.rules, first, bracket.clock, tournament=bracket.tournament)
        _, opening = self._matches.draft(code, setup, players)
        await self._tournaments.save(bracket, opening)
        return True

    async def _end_a_wait(self, bracket: Bracket) -> bool:
        if not (holdup := self._waits.overdue(bracket)):
            return False
        if holdup.match and holdup.why == "practising":
            await self._matches.rule(holdup.match, _CALLED_AWAY)
        else:
            forfeited = brackets.decide(bracket, holdup.number, holdup.opponent, "forfeit")
            await self._tournaments.save(forfeited)
            self._waits.forget(bracket, holdup)
        return True
