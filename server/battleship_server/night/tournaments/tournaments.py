"""Organising, entering, leaving and starting tournaments."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from random import SystemRandom

from battleship_server.config import ENTRANTS, Limits
from battleship_server.engine import brackets
from battleship_server.night.changes import Change, commit
from battleship_server.night.games.matches import Matches
from battleship_server.night.people.guest import Guest
from battleship_server.storage import tournaments as stored
from battleship_server.storage.database import Database
from battleship_shared.commands import Options, Organise
from battleship_shared.errors import Refusal
from battleship_shared.lobby import Bracket
from battleship_shared.rules import Level, computer_name
from battleship_shared.text import parse_code


class Tournaments:
    """Every change is made under the seating lock, since a bracket decides who sits where."""

    def __init__(self, db: Database, lock: asyncio.Lock, matches: Matches, limits: Limits) -> None:
        self.current = {bracket.tournament: bracket for bracket in stored.current(db)}
        self.listeners: list[Callable[[], None]] = []
        self._db = db
        self._matches = matches
        self._lock = lock
        self._limits = limits

    @property
    def unfinished(self) -> list[Bracket]:
        return [bracket for bracket in self.current.values() if not bracket.champion]

    def find(self, code: str) -> Bracket:
        code = parse_code(code)
        if bracket := self.current.get(code) or stored.load(self._db, code):
            return bracket
        raise Refusal("no_such_tournament", "No tournament has that code.")

    async def organise(self, name: str, wanted: Organise) -> str:
        options = wanted.options or Options()
        rules = options.applied_to(wanted.rules)
        async with self._lock:
            if len(self.unfinished) >= self._limits.tournaments:
                raise Refusal("limit_reached", "Too many tournaments are open. Enter one of them.")
            code = self._matches.fresh_code()
            await self.save(Bracket(code, wanted.format, rules, options.timing, name))
            return code

    async def enter(self, guest: Guest, code: str, computer: Level | None) -> None:
        async with self._lock:
            bracket = self._organised_by(guest, code) if computer else self.find(code)
            name = computer_name(computer, bracket.entrants) if computer else guest.player
            if name in bracket.entrants and name not in bracket.withdrawn:
                return
            _check_not_started(bracket)
            if len(bracket.entrants) >= ENTRANTS:
                raise Refusal("limit_reached", f"A tournament takes {ENTRANTS} entrants at most.")
            await self.save(replace(bracket, entrants=(*bracket.entrants, name)))

    async def withdraw(self, name: str, code: str) -> None:
        async with self._lock:
            await self.withdraw_locked(name, self.find(code))

    async def withdraw_locked(self, name: str, bracket: Bracket) -> None:
        if name in bracket.entrants and name not in bracket.withdrawn and not bracket.champion:
            await self.save(brackets.withdraw(bracket, name))

    async def start(self, guest: Guest, code: str) -> None:
        async with self._lock:
            bracket = self._organised_by(guest, code)
            if bracket.started:
                return
            if len(bracket.entrants) < 2:
                raise Refusal("too_few_entrants", "A tournament needs at least two entrants.")
            order = SystemRandom().sample(bracket.entrants, len(bracket.entrants))
            await self.save(brackets.draw(bracket, order))

    async def call_off(self, guest: Guest, code: str) -> None:
        async with self._lock:
            bracket = self._organised_by(guest, code)
            _check_not_started(bracket)
            await self.delete(bracket)

    async def save(self, bracket: Bracket, *also: Change) -> None:
        def keep() -> None:
            self.current[bracket.tournament] = bracket
            self._changed()

        await commit(self._db, Change([stored.save(self._db, bracket)], keep), *also)

    async def delete(self, bracket: Bracket) -> None:
        await self._db.commit(stored.delete(bracket.tournament))
        del self.current[bracket.tournament]
        self._changed()

    def forget_finished(self) -> None:
        self.current = {bracket.tournament: bracket for bracket in self.unfinished}
        self._changed()

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()

    def _organised_by(self, guest: Guest, code: str) -> Bracket:
        bracket = self.find(code)
        if not guest.is_host and guest.player != bracket.organiser:
            raise Refusal("not_organiser", f"Only its organiser, {bracket.organiser}, can do that.")
        return bracket


def _check_not_started(bracket: Bracket) -> None:
    if bracket.started:
        raise Refusal("wrong_phase", "That tournament has already started.")
