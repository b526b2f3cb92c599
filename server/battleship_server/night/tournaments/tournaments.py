"""Every tournament, and the one way that any of them changes."""

import time
from collections.abc import Callable
from dataclasses import replace

from battleship_server.engine.game import at_the_bell, play
from battleship_server.engine.moves import Ending, PlayerId
from battleship_server.engine.tournaments import arena, steps
from battleship_server.engine.tournaments.tournament import HasBegun, Tournament
from battleship_server.night.changes import Change, commit
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.night.games.scoreboard import Scoreboard
from battleship_server.night.tournaments import news
from battleship_server.storage import tournaments as stored
from battleship_shared.errors import Refusal
from battleship_shared.text import parse_code

_SAVE_SECONDS = 2


class Tournaments:
    def __init__(self, night: NightCore, scoreboard: Scoreboard) -> None:
        self._night = night
        self._scoreboard = scoreboard
        self.current = {tournament.code: tournament for tournament in stored.current(night.db)}
        """Those that are unfinished or were won tonight."""
        self.listeners: list[Callable[[], None]] = []
        self._bells: dict[str, float] = {}
        """When each running tournament with a time limit ends, in running time."""
        for tournament in self.unfinished:
            self._keep(tournament)

    @property
    def unfinished(self) -> list[Tournament]:
        return [tournament for tournament in self.current.values() if not tournament.is_over]

    @property
    def running_arena(self) -> Tournament | None:
        return next((it for it in self.unfinished if it.started and it.format.is_arena), None)

    def find(self, code: str) -> Tournament:
        if tournament := self._known(parse_code(code)):
            return self.with_results(tournament)
        raise Refusal("no_such_tournament", "No tournament has that code.")

    def is_playing(self, player: PlayerId) -> bool:
        return any(player in tournament.remaining for tournament in self.unfinished)

    def time_left(self, tournament: Tournament) -> float | None:
        if (bell := self._bells.get(tournament.code)) is not None:
            return max(0, bell - self._night.time.now())
        if tournament.until and not tournament.started:
            return max(0, tournament.until - time.time())
        return tournament.time_left

    def games_under_way(self, tournament: Tournament) -> dict[int, Match]:
        """The games with no result entered, by pairing. One of them may have just ended."""
        live = ((n, p.game) for n, p in enumerate(tournament.pairings) if p.game and not p.outcome)
        return {number: self._night.matches.find(code) for number, code in live}

    def has_begun(self, tournament: Tournament) -> HasBegun:
        def has_begun(number: int) -> bool:
            pairing = tournament.pairings[number]
            match = self._night.matches.live.get(pairing.game or "")
            return match.game.battle_begun if match else pairing.fought

        return has_begun

    def with_results(self, tournament: Tournament) -> Tournament:
        """The tournament with the results of its games that have just ended."""
        for number, match in self.games_under_way(tournament).items():
            if match.game.ending:
                tournament = steps.record(tournament, number, match.game)
        return tournament

    def cancelling(self, before: Tournament, after: Tournament, why: Ending) -> list[Change]:
        """The changes that cancel each game that has lost its pairing."""
        dropped = {p.game for p in before.pairings} - {p.game for p in after.pairings}
        games = map(self._night.matches.find, filter(None, dropped))
        return [change for match in games if (change := self._night.matches.moving(match, why))]

    def save(self, tournament: Tournament, *also: Change) -> None:
        commit(self._night.db, self.saving(tournament), *also)

    def saving(self, tournament: Tournament, time_left: float | None = None) -> Change:
        """The change that stores it. Give `time_left` to move the bell of one that has started."""
        before, after = self._known(tournament.code), self._without_removed(tournament)
        after = replace(after, time_left=time_left or self.time_left(after))
        if before and (before.is_over, before.podium[:1]) != (after.is_over, after.podium[:1]):
            is_finished = after.is_over and not after.called_off
            after = replace(after, finished_at=time.time() if is_finished else None)

        def apply() -> None:
            if time_left:
                self._bells[after.code] = self._night.time.now() + time_left
            if before and (before.pairings, before.is_over) != (after.pairings, after.is_over):
                self._scoreboard.changed()
            self._keep(after)
            if time_left or (before and before.last_games != after.last_games):
                for match in self.games_under_way(after).values():
                    self._night.matches.changed(match)

        return Change(
            [*stored.save(self._night.db, before, after), *news.between(before, after)], apply
        )

    def timed(self, tournament: Tournament, time_left: float) -> Tournament:
        """The arena with `last_games` up to date, and nobody left in its queue once that is set."""
        last_games = arena.is_time_for_last_games(tournament, time_left)
        for player in tournament.queue if last_games else ():
            if not self._night.directory.is_computer(player):
                tournament = steps.withdraw(tournament, player)
        return replace(tournament, last_games=last_games)

    def save_time(self, tournament: Tournament) -> None:
        """Store an arena's time left every few seconds, so that a crash adds little to it."""
        before, left = tournament.time_left, self.time_left(tournament)
        if before is None or left is None or before - left < _SAVE_SECONDS:
            return
        after = replace(tournament, time_left=left)
        if any(news.between(tournament, after)):
            self.save(after)
        else:
            self._night.db.commit(*stored.save(self._night.db, tournament, after))
            self.current[after.code] = after

    def close(self, tournament: Tournament) -> None:
        """End it now, and decide its games under way by their hits."""
        tournament = self.with_results(tournament)
        closed, changes = steps.close(tournament), []
        for number, match in self.games_under_way(tournament).items():
            ending = at_the_bell(match.game)
            changes.append(self._night.matches.moving(match, ending))
            closed = steps.record(closed, number, play(match.game, ending))
        self.save(closed, *filter(None, changes))

    def delete(self, tournament: Tournament) -> None:
        called_off = steps.call_off(tournament)
        self._night.db.commit(stored.delete(tournament.code), *news.between(tournament, called_off))
        self._keep(called_off)

    def forget_finished(self) -> None:
        self.current = {tournament.code: tournament for tournament in self.unfinished}

    def _without_removed(self, tournament: Tournament) -> Tournament:
        """Expel removed players, whom a corrected result could otherwise seat again."""
        for player in tournament.entrants:
            if tournament.is_in(player) and self._night.directory[player].removed:
                tournament = steps.expel(tournament, player)
        return tournament

    def _known(self, code: str) -> Tournament | None:
        return self.current.get(code) or stored.load(self._night.db, code)

    def _keep(self, tournament: Tournament) -> None:
        code = tournament.code
        if tournament.called_off:
            self.current.pop(code, None)
        elif code in self.current or not tournament.is_over:
            self.current[code] = tournament
        if tournament.is_over:
            self._bells.pop(code, None)
        elif tournament.started and tournament.time_left is not None:
            self._bells.setdefault(code, self._night.time.now() + tournament.time_left)
        self._night.attendance.entrants[code] = tournament.remaining
        self._night.attendance.check_all()
        for listener in self.listeners:
            listener()
