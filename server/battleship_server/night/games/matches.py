"""Every match, and the one way that any of them changes: play, commit, then tell."""

import logging
from collections.abc import Callable, Sequence
from weakref import WeakValueDictionary

from battleship_server.engine.game import play
from battleship_server.engine.moves import Fire, Move, PlayerId, Reveal, Sit
from battleship_server.night.changes import Change, commit, together
from battleship_server.night.codes import random_code
from battleship_server.night.games import endings
from battleship_server.night.games.match import Match
from battleship_server.night.games.teams import Teams
from battleship_server.night.people.directory import Directory
from battleship_server.night.running_time import RunningTime
from battleship_server.storage import games, notices, outcomes, results, teams, tournaments
from battleship_server.storage.database import Database, damaged
from battleship_server.storage.logs import Setup, Unreadable
from battleship_shared.errors import Refusal
from battleship_shared.text import parse_code

log = logging.getLogger(__name__)


class Matches:
    def __init__(self, db: Database, directory: Directory, time: RunningTime) -> None:
        self.live: dict[str, Match] = {}
        self.seated: dict[PlayerId, Match] = {}
        """Each person's unfinished duel. A computer can be in any number."""
        self.in_team: dict[PlayerId, Match] = {}
        """Each member's unfinished team battle. Nobody is both here and in `seated`."""
        self.listeners: list[Callable[[Match], None]] = []
        """Told of every change to a match."""
        self._db = db
        self._directory = directory
        self._time = time
        # A finished game stays on disk, and in memory only while something refers to it.
        self._loaded: WeakValueDictionary[str, Match] = WeakValueDictionary()
        for code in games.unfinished(db):
            if not (match := self._known(code)):
                raise damaged(db.path, f"the log of game {code} is unreadable")
            self._index(match)

    @property
    def duels(self) -> list[Match]:
        return [match for match in self.live.values() if not match.teams]

    @property
    def team_battles(self) -> list[Match]:
        return [match for match in self.live.values() if match.teams]

    def find(self, code: str) -> Match:
        if match := self.live.get(code) or self._known(parse_code(code)):
            return match
        raise Refusal("no_such_game", "No game has that code. Check it, or pick from the lobby.")

    def latest(self, player: PlayerId) -> Match | None:
        return self.seated.get(player) or self.in_team.get(player) or self.last_finished(player)

    def last_finished(self, player: PlayerId) -> Match | None:
        code = results.latest(self._db, player)
        return self._known(code) if code else None

    def has_computer(self, match: Match) -> bool:
        return any(map(self._directory.is_computer, match.game.players))

    def is_practice(self, match: Match) -> bool:
        return not match.game.must_be_won and self.has_computer(match)

    def fresh_code(self) -> str:
        """A code that no game or tournament has ever had. It grows once short ones run low."""
        tries = 0
        while True:
            code = random_code(4 + tries // 8)
            if not games.exists(self._db, code) and not tournaments.exists(self._db, code):
                return code
            tries += 1

    def draft(
        self, setup: Setup, moves: Sequence[Move], members: dict[PlayerId, int] | None = None
    ) -> tuple[Match, Change]:
        """A new match that has had these moves, and the change that makes it real."""
        code, sides = self.fresh_code(), None if members is None else Teams(members)
        match = Match(code, setup, setup.replay(moves), len(moves), sides)
        writes = [
            games.create(code, setup),
            *(games.append(code, number, move) for number, move in enumerate(moves)),
            *(teams.join(code, player, seat) for player, seat in (members or {}).items()),
        ]

        def open_it() -> None:
            self._loaded[code] = match
            self.changed(match)

        return match, together(*map(self._moving_on, match.people), Change(writes, open_it))

    def leaving_team(self, player: PlayerId) -> Change:
        """The change that takes someone out of the team that they are in, if any."""
        if not (match := self.in_team.get(player)) or not (sides := match.teams):
            return Change([])

        def leave() -> None:
            sides.remove(player)
            self.changed(match)

        return Change([teams.leave(match.code, player)], leave)

    def play(self, match: Match, move: Move, *also: Change) -> None:
        """Make a move, and commit `also` with it."""
        if change := self.moving(match, move):
            commit(self._db, change, *also)

    def moving(self, match: Match, move: Move) -> Change | None:
        """What a move changes, if anything."""
        before, after = match.game, play(match.game, move)
        if after is before:
            return None
        if after.ending and not before.ending:
            kind = match.setup.tournament, self.has_computer(match)
            writes = games.finish(self._db, match.code, move)
            writes.append(results.add(self._db, match.code, after, *kind))
        else:
            writes = [games.append(match.code, match.moves, move)]
        if isinstance(move, Fire | Reveal):
            writes.append(notices.withdraw(after.players[move.seat], topic=match.code))
        if after.ending is not before.ending and match.teams:
            writes.append(outcomes.decide_team_battle(match.code, after))
        elif after.ending is not before.ending:
            writes += outcomes.decide(match.code, after)
            writes += endings.news(match.code, match.setup, before, after)

        def advance() -> None:
            match.advance(after, self._time.now())
            self.changed(match)

        leaving = self._moving_on(move.player) if isinstance(move, Sit) else Change([])
        return together(leaving, Change(writes, advance))

    def changed(self, match: Match) -> None:
        self._index(match)
        for listener in self.listeners:
            listener(match)

    def _moving_on(self, player: PlayerId) -> Change:
        """Someone who starts a game leaves behind their team, and news of earlier offers."""
        return together(self.leaving_team(player), Change([notices.withdraw_passing(player)]))

    def _known(self, code: str) -> Match | None:
        try:
            if not (match := self._loaded.get(code)) and (stored := games.load(self._db, code)):
                sides = Teams(teams.members(self._db, code), teams.callers(self._db, code))
                match = Match(code, *stored, sides if stored.setup.opener else None)
                self._loaded[code] = match
        except Unreadable:
            log.error("The log of game %s is unreadable.", code)
        return match

    def _index(self, match: Match) -> None:
        if match.game.phase != "over":
            self.live[match.code] = match
            people = (it for it in match.game.players if self._directory[it].is_person)
            self.seated.update(dict.fromkeys(people, match))
        elif self.live.pop(match.code, None):
            for player in match.game.players:
                self.seated.pop(player, None)
        if match.teams:
            self.in_team = {player: it for it in self.team_battles for player in it.people}
