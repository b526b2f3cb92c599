"""Every tournament, and the one way that any of them changes."""

import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import replace

from battleship_server.engine import amendments, brackets
from battleship_server.night.changes import Change, commit
from battleship_server.night.games.attendance import Attendance
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.storage import tournaments as stored
from battleship_server.storage.database import Database
from battleship_shared.errors import Refusal
from battleship_shared.lobby import Bracket
from battleship_shared.text import parse_code


class Tournaments:
    """Make every change under the seating lock, since a bracket decides who sits where."""

    def __init__(self, db: Database, matches: Matches, attendance: Attendance) -> None:
        self.current: dict[str, Bracket] = {}
        """Those that are unfinished or were won tonight."""
        self.listeners: list[Callable[[], None]] = []
        self._db = db
        self._matches = matches
        self._attendance = attendance
        for bracket in stored.current(db):
            self.current[bracket.tournament] = bracket
            self._keep(bracket)

    @property
    def unfinished(self) -> list[Bracket]:
        return [bracket for bracket in self.current.values() if not bracket.champion]

    def find(self, code: str) -> Bracket:
        if bracket := self._known(parse_code(code)):
            return bracket
        raise Refusal("no_such_tournament", "No tournament has that code.")

    def is_playing(self, name: str) -> bool:
        return any(name in _remaining(bracket) for bracket in self.unfinished)

    def games_of(self, bracket: Bracket, numbers: Iterable[int]) -> dict[int, Match]:
        """The games of those pairings that have one."""
        codes = {number: bracket.pairings[number].game for number in numbers}
        return {number: self._matches.find(code) for number, code in codes.items() if code}

    def games_under_way(self, bracket: Bracket) -> dict[int, Match]:
        """As far as the bracket knows: one of them may have just ended."""
        numbers = (n for n, p in enumerate(bracket.pairings) if p.game and not p.outcome)
        return self.games_of(bracket, numbers)

    @asynccontextmanager
    async def holding(self, bracket: Bracket, *finished: int) -> AsyncIterator[Bracket]:
        """Keep its live games and those pairings' still, and give it with every result entered."""
        under_way = self.games_under_way(bracket)
        async with self._matches.holding((under_way | self.games_of(bracket, finished)).values()):
            for number, match in under_way.items():
                if match.game.ending:
                    bracket = brackets.record(bracket, number, match.game)
            yield bracket

    async def save(self, bracket: Bracket, *also: Change) -> None:
        before = self._known(bracket.tournament)
        if before and before.champion != bracket.champion:
            bracket = replace(bracket, finished_at=time.time() if bracket.champion else None)
        await commit(self._db, self._saving(before, bracket), *also)

    def renaming(self, old: str, new: str) -> list[Change]:
        return [
            self._saving(bracket, amendments.rename(bracket, old, new))
            for bracket in stored.mentioning(self._db, old)
        ]

    async def delete(self, bracket: Bracket) -> None:
        await self._db.commit(stored.delete(bracket.tournament))
        del self.current[bracket.tournament]
        self._changed()

    def forget_finished(self) -> None:
        self.current = {bracket.tournament: bracket for bracket in self.unfinished}
        self._changed()

    def _known(self, code: str) -> Bracket | None:
        return self.current.get(code) or stored.load(self._db, code)

    def _saving(self, before: Bracket | None, after: Bracket) -> Change:
        return Change(stored.save(self._db, before, after), lambda: self._keep(after))

    def _keep(self, bracket: Bracket) -> None:
        code = bracket.tournament
        if bracket.called_off:
            self.current.pop(code, None)
        elif code in self.current or not bracket.champion:
            self.current[code] = bracket
        self._attendance.set_entrants(code, _remaining(bracket))
        self._changed()

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()


def _remaining(bracket: Bracket) -> set[str]:
    """Who has not withdrawn from a tournament that is being played."""
    if not bracket.started or brackets.is_over(bracket):
        return set()
    return {*bracket.entrants} - {*bracket.withdrawn}
