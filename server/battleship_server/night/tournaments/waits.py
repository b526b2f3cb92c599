"""Who each tournament is waiting for, why, and for how long."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from battleship_server.config import Limits
from battleship_server.engine.brackets import Due
from battleship_server.night.games.attendance import Attendance
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime, Stopwatch
from battleship_shared.lobby import Bracket, Delay, Wait


class Holdup(NamedTuple):
    """An entrant who keeps a pairing from being played."""

    name: str
    opponent: str
    why: Delay
    number: int
    """The pairing's."""
    match: Match | None
    """The game that they sit in."""
    has_deadline: bool


@dataclass
class _Timed:
    holdup: Holdup
    since: float
    countdown: Stopwatch = field(default_factory=Stopwatch)


# An entrant's place in the draw, which outlasts a rename; the reason; the game that they sit in.
_Key = tuple[int, Delay, Match | None]


class Waits:
    def __init__(
        self,
        matches: Matches,
        attendance: Attendance,
        roster: Roster,
        time: RunningTime,
        limits: Limits,
    ) -> None:
        self.listeners: list[Callable[[], None]] = []
        self._matches = matches
        self._attendance = attendance
        self._roster = roster
        self._time = time
        self._limits = limits
        self._timed: dict[str, dict[_Key, _Timed]] = {}

    def of(self, tournament: str) -> tuple[Wait, ...]:
        # In a pause no game would start, so nobody who is here holds one up.
        return tuple(
            self._shown(timed)
            for timed in self._timed.get(tournament, {}).values()
            if timed.holdup.why == "away" or not self._time.paused
        )

    def is_holding_up(self, match: Match) -> bool:
        waits = (timed for tournament in self._timed.values() for timed in tournament.values())
        return any(timed.holdup.match is match for timed in waits)

    def refresh(self, bracket: Bracket, games: Mapping[int, Match], stuck: Sequence[Due]) -> None:
        """Look again, given its games under way and the pairings that could not begin."""
        now, before = self._time.now(), self._timed.get(bracket.tournament, {})
        told = [timed.holdup for timed in before.values()]
        after: dict[_Key, _Timed] = {}
        for holdup in (*self._in_games(games), *self._before_games(bracket, stuck)):
            key = bracket.entrants.index(holdup.name), holdup.why, holdup.match
            timed = after[key] = before.get(key) or _Timed(holdup, now)
            timed.holdup = holdup
            if match := games.get(holdup.number):
                timed.countdown = match.absences[match.game.names.index(holdup.name)]
            else:
                timed.countdown.run_if(holdup.has_deadline, now)

        self._timed[bracket.tournament] = after
        if told != [timed.holdup for timed in after.values()]:
            for listener in self.listeners:
                listener()

    def overdue(self, bracket: Bracket) -> Holdup | None:
        """Someone who has kept a game from beginning for as long as is allowed."""
        for timed in self._timed.get(bracket.tournament, {}).values():
            if self._time_left(timed) == 0 and not bracket.pairings[timed.holdup.number].game:
                return timed.holdup
        return None

    def forget(self, bracket: Bracket, holdup: Holdup) -> None:
        """That wait has been ruled on. Their next game gives them the whole allowance again."""
        waits = self._timed[bracket.tournament]
        self._timed[bracket.tournament] = {k: t for k, t in waits.items() if t.holdup != holdup}

    def keep_only(self, tournaments: Sequence[str]) -> None:
        self._timed = {code: self._timed[code] for code in tournaments if code in self._timed}

    def _in_games(self, games: Mapping[int, Match]) -> Iterator[Holdup]:
        for number, match in games.items():
            for seat, name in enumerate(match.game.names):
                if not self._roster.is_here(name):
                    opponent, counting = match.game.names[1 - seat], match.absences[seat].running
                    yield Holdup(name, opponent, "away", number, match, counting)

    def _before_games(self, bracket: Bracket, stuck: Sequence[Due]) -> Iterator[Holdup]:
        """One for each entrant. Of their pairings, one with a deadline says the most."""
        delays = {name: self._delay(name) for name in bracket.entrants}
        waiting = {n for n in delays if self._attendance.is_waiting(n, bracket.tournament)}
        found: dict[str, Holdup] = {}
        for number, one, other in stuck:
            for name, opponent in ((one, other), (other, one)):
                why, theirs = delays[name], delays[opponent]
                # Practice keeps nobody waiting while the opponent is in a real game.
                if not why or (why == "practising" and theirs == "playing"):
                    continue
                missed = why == "away" and opponent in waiting and not theirs
                has_deadline = missed or why == "practising"
                if name not in found or (has_deadline and not found[name].has_deadline):
                    match = self._matches.seated.get(name)
                    found[name] = Holdup(name, opponent, why, number, match, has_deadline)
        return iter(found.values())

    def _delay(self, name: str) -> Delay | None:
        if not self._roster.is_here(name):
            return "away"
        match = self._matches.seated.get(name)
        if not match or not match.is_contested:
            return None
        return "practising" if match.is_practice else "playing"

    def _time_left(self, timed: _Timed) -> float | None:
        if not timed.countdown.running:
            return None
        return max(0, self._limits.absence_seconds - timed.countdown.read(self._time.now()))

    def _shown(self, timed: _Timed) -> Wait:
        holdup, time_left = timed.holdup, self._time_left(timed)
        return Wait(
            name=holdup.name,
            opponent=holdup.opponent,
            why=holdup.why,
            game=holdup.match.code if holdup.match else None,
            waited=round(self._time.now() - timed.since, 1),
            time_left=round(time_left, 1) if time_left else None,
        )
