"""Getting players into games, each into one at a time."""

import asyncio
import secrets

from battleship_server.config import Limits
from battleship_server.engine.game import play
from battleship_server.engine.moves import Ending, Sit
from battleship_server.night.changes import commit
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.people.names import Names
from battleship_server.night.people.roster import Roster
from battleship_server.storage.database import Database
from battleship_server.storage.games import Setup
from battleship_shared.commands import Create, Options
from battleship_shared.errors import Refusal
from battleship_shared.rules import RulesName, computer_name, level_of


class Seating:
    def __init__(
        self,
        db: Database,
        lock: asyncio.Lock,
        matches: Matches,
        roster: Roster,
        names: Names,
        limits: Limits,
    ) -> None:
        self._lock = lock
        self._db = db
        self._matches = matches
        self._roster = roster
        self._names = names
        self._limits = limits

    async def create(self, name: str, wanted: Create) -> Match:
        async with self._lock:
            return await self._create(name, wanted)

    async def quick(self, name: str, rules: RulesName | None) -> Match:
        async with self._lock:
            self.check_free(name)
            for match in [m for m in self._matches.live.values() if self._is_open(m, rules)]:
                async with match.lock:
                    if self._is_open(match, rules):
                        await self._matches.play_locked(match, Sit(name))
                        return match
            return await self._create(name, Create(rules=rules or "classic"))

    async def join(self, name: str, match: Match) -> None:
        async with self._lock:
            if play(match.game, Sit(name)) is match.game:
                return
            if match.setup.invited not in (None, name):
                raise Refusal("not_invited", f"That seat is kept for {match.setup.invited}.")
            self.check_free(name)
            await self._matches.play(match, Sit(name))

    async def decline(self, name: str, match: Match) -> None:
        if match.setup.invited != name:
            raise Refusal("not_invited", "That challenge is not for you.")
        async with match.lock:
            if len(match.game.seats) == 2:
                raise Refusal("wrong_phase", "You accepted that challenge. Resign to leave it.")
            if match.game.phase == "waiting":
                await self._matches.play_locked(match, Ending(None, "cancelled", "declined"))

    def check_free(self, name: str) -> None:
        if match := self._matches.seated.get(name):
            raise Refusal("already_playing", f"You are in game {match.code}. Finish or leave it.")

    def check_room(self, names: tuple[str, ...]) -> None:
        live, limits = self._matches.live.values(), self._limits
        if len(live) >= limits.games:
            raise Refusal("limit_reached", "The server is full of games. Try again in a while.")
        if len(names) == 1 and sum(m.game.phase == "waiting" for m in live) >= limits.tables:
            raise Refusal("limit_reached", "There are too many open tables. Join one of them.")
        if any(map(level_of, names)) and self._computer_games() >= limits.computer_games:
            raise Refusal("limit_reached", "The computer is in too many games. Try again soon.")

    async def _create(self, name: str, wanted: Create) -> Match:
        options = wanted.options or Options()
        first = {"me": 0, "opponent": 1, "random": secrets.randbelow(2)}[wanted.first]
        rules = options.applied_to(wanted.rules)
        setup = Setup(rules, first, options.timing, self._invited(name, wanted))
        names = (name, computer_name(wanted.opponent)) if wanted.opponent else (name,)
        self.check_free(name)
        self.check_room(names)
        match, opening = self._matches.draft(self._matches.fresh_code(), setup, names)
        await commit(self._db, opening)
        return match

    def _is_open(self, match: Match, rules: RulesName | None) -> bool:
        game = match.game
        fits = not match.setup.invited and rules in (None, game.rules.name)
        return game.phase == "waiting" and fits and self._roster.is_here(game.names[0])

    def _invited(self, name: str, wanted: Create) -> str | None:
        if wanted.invite is None:
            return None
        if wanted.opponent:
            raise Refusal("bad_options", "Challenge a person or a computer, not both.")
        if (invited := self._names.find(wanted.invite)) == name:
            raise Refusal("bad_options", "You cannot challenge yourself.")
        return invited

    def _computer_games(self) -> int:
        """Games put aside for another day cost no thinking, so only attended ones count."""
        attended = filter(None, map(self._matches.seated.get, self._roster.online))
        return sum(match.has_computer for match in attended)
