"""Who each tournament is waiting for, why, and for how long."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Due, Tournament
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.night.running_time import Stopwatch
from battleship_shared.lobby import Wait

Delay = Literal["away", "practising", "playing", "idle"]

# Until then, a player who has not moved is only thinking.
_IDLE_SECONDS = 20
_MOST_SHOWN = 6

# What the entrant is doing; how the room is told; and what happens when their time is up.
# The room is not told that the opponent is waiting, since they may be holding it up too.
_WORDS: dict[Delay, tuple[str, str, str]] = {
    "away": ("is offline", "{} is offline, and is needed against {}.", "They forfeit in"),
    "practising": (
        "is playing the computer",
        "{} is playing the computer, and is needed against {}.",
        "That game ends in",
    ),
    "playing": ("is in another game", "{} is in another game, and plays {} later.", ""),
    "idle": ("has not moved", "{} is taking their time against {}.", "The clock makes the move in"),
}


class Holdup(NamedTuple):
    """An entrant who keeps a pairing from being played."""

    player: PlayerId
    opponent: PlayerId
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


_Key = tuple[PlayerId, Delay, Match | None]


class Waits:
    def __init__(self, night: NightCore) -> None:
        self._night = night
        self.listeners: list[Callable[[], None]] = []
        self._timed: dict[str, dict[_Key, _Timed]] = {}
        self.gone_home: set[PlayerId] = set()
        """Who has lost a game for being absent, and has not been back since."""

    def of(self, tournament: str, viewer: PlayerId | None) -> tuple[Wait, ...]:
        """The first few, to show with the tournament. A player's own also come as notices."""
        waits = islice(self._worth_telling(tournament), _MOST_SHOWN)
        return tuple(self._shown(timed, viewer) for timed in waits)

    def concerning(self, player: PlayerId) -> Iterator[tuple[str, PlayerId, Wait]]:
        """Each wait that they cause or sit through, with its tournament and who is awaited."""
        for code in self._timed:
            for timed in self._worth_telling(code):
                if player in (timed.holdup.player, timed.holdup.opponent):
                    yield code, timed.holdup.player, self._shown(timed, player)

    def note_no_show(self, player: PlayerId) -> None:
        if not self._night.roster.is_here(player):
            self.gone_home.add(player)

    def is_holding_up(self, match: Match) -> bool:
        waits = (timed for tournament in self._timed.values() for timed in tournament.values())
        return any(timed.holdup.match is match for timed in waits)

    def refresh(
        self, tournament: Tournament, games: Mapping[int, Match], stuck: Sequence[Due]
    ) -> None:
        """Look again, given its games under way and the pairings that could not begin."""
        now, before = self._night.time.now(), self._timed.get(tournament.code, {})
        told = [timed.holdup for timed in before.values()]
        after: dict[_Key, _Timed] = {}
        for holdup in (*self._in_games(games), *self._before_games(tournament, stuck)):
            key = holdup.player, holdup.why, holdup.match
            timed = after[key] = before.get(key) or _Timed(holdup, now)
            timed.holdup = holdup
            if match := games.get(holdup.number):
                timed.countdown = match.absences[match.game.players.index(holdup.player)]
            else:
                timed.countdown.run_if(holdup.has_deadline, now)

        self._timed[tournament.code] = after
        if told != [timed.holdup for timed in after.values()]:
            self._changed()

    def overdue(self, tournament: Tournament) -> Holdup | None:
        """Someone who has kept a game from beginning for as long as is allowed."""
        for timed in self._timed.get(tournament.code, {}).values():
            if self._time_left(timed) == 0 and not tournament.pairings[timed.holdup.number].game:
                return timed.holdup
        return None

    def forget(self, tournament: Tournament, holdup: Holdup) -> None:
        """That wait has been ruled on. Their next game gives them the whole allowance again."""
        waits = self._timed[tournament.code]
        self._timed[tournament.code] = {k: t for k, t in waits.items() if t.holdup != holdup}

    def keep_only(self, tournaments: Sequence[str]) -> None:
        for code in self._timed.keys() - tournaments:
            del self._timed[code]
            self._changed()

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()

    def _worth_telling(self, tournament: str) -> Iterator[_Timed]:
        """The waits to show. In a pause no game would start, so being busy holds none up."""
        for timed in self._timed.get(tournament, {}).values():
            if timed.holdup.why in ("away", "idle") or not self._night.time.stopped:
                yield timed

    def _in_games(self, games: Mapping[int, Match]) -> Iterator[Holdup]:
        for number, match in games.items():
            game, is_slow = (
                match.game,
                match.time_spent.read(self._night.time.now()) >= _IDLE_SECONDS,
            )
            for seat, (player, opponent) in enumerate((game.players, game.players[::-1])):
                owes = (
                    game.to_move == seat if game.phase == "battle" else not game.seats[seat].ready
                )
                if not self._night.roster.is_here(player):
                    counting = match.absences[seat].running and bool(
                        self._night.attendance.claim_in(match, seat)
                    )
                    yield Holdup(player, opponent, "away", number, match, counting)
                elif owes and is_slow:
                    yield Holdup(player, opponent, "idle", number, match, match.time_spent.running)

    def _before_games(self, tournament: Tournament, stuck: Sequence[Due]) -> Iterator[Holdup]:
        """Each entrant who keeps a game from beginning, once, with a deadline if they have one."""
        delays = {player: self._delay(player) for player in tournament.entrants}
        waiting = {n for n in delays if self._night.attendance.is_waiting(n, tournament.code)}
        found: dict[PlayerId, Holdup] = {}
        for number, one, other in stuck:
            for player, opponent in ((one, other), (other, one)):
                why, theirs = delays[player], delays[opponent]
                # Practice keeps nobody waiting while the opponent is in a real game.
                if not why or (why == "practising" and theirs == "playing"):
                    continue
                missed = why == "away" and opponent in waiting and not theirs
                has_deadline = missed or why == "practising"
                if player not in found or (has_deadline and not found[player].has_deadline):
                    match = self._night.matches.seated.get(player)
                    found[player] = Holdup(player, opponent, why, number, match, has_deadline)
        return iter(found.values())

    def _delay(self, player: PlayerId) -> Delay | None:
        if not self._night.roster.is_here(player):
            return "away"
        match = self._night.matches.seated.get(player)
        if not match or not match.is_contested:
            return None
        return "practising" if self._night.matches.is_practice(match) else "playing"

    def _time_left(self, timed: _Timed) -> float | None:
        holdup = timed.holdup
        if holdup.why == "idle" and holdup.match:
            return holdup.match.time_left(self._night.time.now())
        if not timed.countdown.running:
            return None
        if holdup.player in self.gone_home and not holdup.match:
            return 0
        return max(
            0, self._night.limits.absence_seconds - timed.countdown.read(self._night.time.now())
        )

    def _shown(self, timed: _Timed, viewer: PlayerId | None) -> Wait:
        holdup, left = timed.holdup, round(self._time_left(timed) or 0, 1) or None
        awaited, opponent = map(
            self._night.directory.name_in_sentence, (holdup.player, holdup.opponent)
        )
        doing, to_the_room, deadline = _WORDS[holdup.why]
        if holdup.why == "away" and holdup.match and holdup.match.game.battle_begun:
            deadline = "The win can be claimed in"
        if viewer == holdup.player:
            ask = "move" if holdup.why == "idle" else "finish your game"
            text = f"{opponent} is waiting for you to {ask}."
        elif viewer == holdup.opponent:
            text = f"You are waiting for {awaited}, who {doing}."
        else:
            text = to_the_room.format(awaited, opponent)
        return Wait(
            name=self._night.directory.name(holdup.player),
            opponent=self._night.directory.name(holdup.opponent),
            why=holdup.why,
            game=holdup.match.code if holdup.match else None,
            waited=round(self._night.time.now() - timed.since, 1),
            text=text,
            time_left=left,
            deadline=deadline if left else None,
        )
