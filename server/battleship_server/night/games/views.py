"""What one viewer may see of a match. This is the only code that lets a fleet out."""

from battleship_server.engine.game import Seat
from battleship_server.night.games.match import Match
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_shared.fleet import Fleet
from battleship_shared.rules import level_of
from battleship_shared.view import Seated, View

_EMPTY = Seat("")


class Views:
    def __init__(self, roster: Roster, time: RunningTime) -> None:
        self._roster = roster
        self._time = time

    def of(self, match: Match, you: int | None, since: int = 0) -> View:
        """The match as seen from that seat or, for None, by a spectator."""
        game, ending = match.game, match.game.ending
        one, other, *_ = *game.seats, _EMPTY
        contested = you is not None and game.phase in ("placing", "battle")
        opponent = one if you else other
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
            revealed=(
                _fleet(one) if one.revealed else None,
                _fleet(other) if other.revealed else None,
            ),
            score=match.score,
            rematch=(one.wants_rematch, other.wants_rematch),
            next=game.next,
            invited=match.setup.invited,
            tournament=match.setup.tournament,
            clock=match.setup.clock,
            time_left=_tenths(match.time_left(self._time.now())),
            claim_in=_tenths(self._roster.claim_in(opponent.name)) if contested else None,
            since=since,
            volleys=game.volleys[since:],
        )


def _fleet(seat: Seat) -> Fleet | None:
    return seat.waters.fleet if seat.waters else None


def _tenths(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds, 1)
