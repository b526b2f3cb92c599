"""What entrants and organisers ask for: entering, leaving, substituting, starting, calling off."""

import asyncio
from dataclasses import replace
from itertools import chain
from random import SystemRandom

from battleship_server.config import ENTRANTS, Limits
from battleship_server.engine import amendments, brackets
from battleship_server.night.games.matches import Matches
from battleship_server.night.people.guest import Guest
from battleship_server.night.people.names import Names
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_shared.commands import Options, Organise, Substitute
from battleship_shared.errors import Refusal
from battleship_shared.lobby import Bracket
from battleship_shared.rules import Level, computer_name
from battleship_shared.text import COMPUTER_SUFFIX, name_key


class Organising:
    def __init__(
        self,
        lock: asyncio.Lock,
        tournaments: Tournaments,
        matches: Matches,
        names: Names,
        limits: Limits,
    ) -> None:
        self._lock = lock
        self._tournaments = tournaments
        self._matches = matches
        self._names = names
        self._limits = limits

    async def organise(self, name: str, wanted: Organise) -> str:
        options = wanted.options or Options()
        rules = options.applied_to(wanted.rules)
        async with self._lock:
            if len(self._tournaments.unfinished) >= self._limits.tournaments:
                raise Refusal("limit_reached", "Too many tournaments are open. Enter one of them.")
            code = self._matches.fresh_code()
            await self._tournaments.save(Bracket(code, wanted.format, rules, options.timing, name))
            return code

    async def enter(self, guest: Guest, code: str, computer: Level | None) -> None:
        async with self._lock:
            bracket = self._organised_by(guest, code) if computer else self._tournaments.find(code)
            name = computer_name(computer, bracket.entrants) if computer else guest.player
            if name in bracket.withdrawn:
                raise Refusal("wrong_phase", "You withdrew, and your games have been forfeited.")
            if name in bracket.entrants:
                return
            _check_not_over(bracket)
            if len(bracket.entrants) >= ENTRANTS:
                raise Refusal("limit_reached", f"A tournament takes {ENTRANTS} entrants at most.")

            if not bracket.started:
                await self._tournaments.save(replace(bracket, entrants=(*bracket.entrants, name)))
            elif bracket.format == "knockout":
                await self._take_a_bye(bracket, name)
            else:
                await self._tournaments.save(amendments.join_round_robin(bracket, name))

    async def withdraw(self, guest: Guest, code: str, name: str | None) -> None:
        async with self._lock:
            if name is None or name_key(name) == name_key(guest.name or ""):
                await self.withdraw_locked(guest.player, self._tournaments.find(code))
                return
            bracket = self._organised_by(guest, code)
            # Someone who is not entered may have been withdrawn by this very command, resent.
            if entrant := _entrant(bracket, name):
                await self.withdraw_locked(entrant, bracket)
            elif not name_key(name).endswith(name_key(COMPUTER_SUFFIX)):
                self._names.find(name)

    async def withdraw_locked(self, name: str, bracket: Bracket) -> None:
        is_in = name in bracket.entrants and name not in bracket.withdrawn
        if is_in and not brackets.is_over(bracket):
            await self._tournaments.save(amendments.withdraw(bracket, name))

    async def substitute(self, guest: Guest, wanted: Substitute) -> None:
        async with self._lock:
            organised = self._organised_by(guest, wanted.tournament)
            async with self._tournaments.holding(organised) as bracket:
                _check_not_over(bracket)
                if not (name := _entrant(bracket, wanted.name)):
                    raise Refusal("no_such_player", "Nobody of that name is in that tournament.")
                left = [p for p in bracket.pairings if name in p.players and not p.outcome]
                if bracket.started and not left:
                    raise Refusal("wrong_phase", f"{name} has no games left to play.")

                newcomer = self._newcomer(bracket, wanted)
                games = [self._matches.find(pairing.game) for pairing in left if pairing.game]
                await self._tournaments.save(
                    amendments.substitute(bracket, name, newcomer),
                    *self._matches.voiding(games, "A substitute came in, so it starts afresh."),
                )

    async def start(self, guest: Guest, code: str) -> None:
        async with self._lock:
            bracket = self._organised_by(guest, code)
            if bracket.started:
                return
            if len(bracket.entrants) < 2:
                raise Refusal("too_few_entrants", "A tournament needs at least two entrants.")
            order = SystemRandom().sample(bracket.entrants, len(bracket.entrants))
            await self._tournaments.save(brackets.draw(bracket, order))

    async def call_off(self, guest: Guest, code: str) -> None:
        async with self._lock:
            organised = self._organised_by(guest, code)
            if not organised.started:
                await self._tournaments.delete(organised)
                return
            async with self._tournaments.holding(organised) as bracket:
                _check_not_over(bracket)
                games = self._tournaments.games_under_way(bracket).values()
                await self._tournaments.save(
                    amendments.call_off(bracket),
                    *self._matches.voiding(games, "The tournament was called off."),
                )

    async def _take_a_bye(self, knockout: Bracket, name: str) -> None:
        later = {bye: brackets.resting_on(knockout, bye) for bye in amendments.byes(knockout)}
        if not later:
            raise Refusal(
                "wrong_phase",
                "That knockout has started, and has no bye left to give you. "
                "The organiser can make you a substitute.",
            )

        async with self._tournaments.holding(knockout, *chain(*later.values())) as bracket:
            _check_not_over(bracket)
            games = {
                bye: self._tournaments.games_of(bracket, numbers).values()
                for bye, numbers in later.items()
            }
            free = [bye for bye in games if not any(m.game.battle_begun for m in games[bye])]
            if not free:
                raise Refusal(
                    "wrong_phase",
                    "It is too late: everyone who had a bye has begun a battle. "
                    "The organiser can make you a substitute.",
                )

            def upset(bye: int) -> tuple[bool, int]:
                return bracket.pairings[bye].winner in bracket.withdrawn, len(games[bye])

            bye = min(free, key=upset)
            note = "A late entrant took a bye's place, so this pairing waits for that game."
            await self._tournaments.save(
                amendments.take_bye(bracket, bye, name), *self._matches.voiding(games[bye], note)
            )

    def _newcomer(self, bracket: Bracket, wanted: Substitute) -> str:
        if wanted.computer and wanted.by is None:
            return computer_name(wanted.computer, bracket.entrants)
        if wanted.computer or wanted.by is None:
            raise Refusal("bad_options", "Name one substitute: a player or a computer.")
        name = self._names.find(wanted.by)
        if name in bracket.entrants:
            raise Refusal("not_allowed", f"{name} has a place in that tournament already.")
        if self._names.is_removed(name):
            raise Refusal("not_allowed", f"The host has removed {name} from this server.")
        return name

    def _organised_by(self, guest: Guest, code: str) -> Bracket:
        bracket = self._tournaments.find(code)
        if not guest.is_host and guest.player != bracket.organiser:
            raise Refusal("not_organiser", f"Only its organiser, {bracket.organiser}, can do that.")
        return bracket


def _entrant(bracket: Bracket, name: str) -> str | None:
    return next((e for e in bracket.entrants if name_key(e) == name_key(name)), None)


def _check_not_over(bracket: Bracket) -> None:
    if bracket.called_off:
        raise Refusal("wrong_phase", "That tournament was called off.")
    if bracket.champion:
        raise Refusal("wrong_phase", f"That tournament is over: {bracket.champion} won it.")
