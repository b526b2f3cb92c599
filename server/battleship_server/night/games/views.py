"""What one viewer may see of a match. This is the only code that lets a fleet out."""

from battleship_server.engine.game import Game, Seat
from battleship_server.night.games.attendance import Attendance
from battleship_server.night.games.match import Match
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_shared.fleet import Fleet
from battleship_shared.rules import level_of
from battleship_shared.view import Seated, View

_EMPTY = Seat("")


class Views:
    def __init__(self, attendance: Attendance, roster: Roster, time: RunningTime) -> None:
        self._attendance = attendance
        self._roster = roster
        self._time = time

    def of(self, match: Match, you: int | None, since: int = 0) -> View:
        """The match as seen from that seat or, for None, by a spectator."""
        game, ending = match.game, match.game.ending
        one, other, *_ = *game.seats, _EMPTY
        return View(
            game=match.code,
            phase=game.phase,
            rules=game.rules,
            players=tuple(
                Seated(seat.name, seat.ready, self._roster.is_here(seat.name), level_of(seat.name))
                for seat in game.seats
            ),
            you=you,
            fleet=None if you is None else _fleet(game.seats[you]),
            turn=len(game.volleys),
            to_move=game.to_move if game.phase == "battle" else None,
            shots=game.shots,
            winner=ending.winner if ending else None,
            reason=ending.reason if ending else None,
            detail=ending.detail if ending else None,
            note=ending.note if ending else None,
            revealed=(
                _fleet(one) if one.revealed else None,
                _fleet(other) if other.revealed else None,
            ),
            score=match.score,
            rematch=(self._asks_rematch(game, one), self._asks_rematch(game, other)),
            next=game.next,
            invited=match.setup.invited,
            tournament=match.setup.tournament,
            clock=match.setup.clock,
            time_left=_tenths(match.time_left(self._time.now())),
            claim_in=_tenths(self._claim_in(match, you)),
            paused=self._time.paused and not ending,
            since=since,
            volleys=game.volleys[since:],
        )

    def _claim_in(self, match: Match, you: int | None) -> float | None:
        if you is None or not match.is_contested:
            return None
        return self._attendance.claim_in(match, 1 - you)

    def _asks_rematch(self, game: Game, seat: Seat) -> bool:
        """A request that could not be accepted now is not shown."""
        return seat.wants_rematch and (game.next is not None or self._roster.is_here(seat.name))


def _fleet(seat: Seat) -> Fleet | None:
    return seat.waters.fleet if seat.waters else None


def _tenths(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds, 1)
