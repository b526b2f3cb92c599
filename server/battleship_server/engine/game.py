"""A game as an immutable value, and what each move makes of it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from battleship_server.engine.answers import Waters, answer
from battleship_server.engine.moves import (
    Ending,
    Fire,
    Friendly,
    Lapse,
    Move,
    Place,
    PlayerId,
    Rematch,
    Resign,
    Reveal,
    Sit,
    Unready,
)
from battleship_shared.cells import Cell, off_the_board
from battleship_shared.errors import Refusal
from battleship_shared.fleet import check_fleet
from battleship_shared.rules import Rules
from battleship_shared.text import count
from battleship_shared.view import HeadStart, Phase
from battleship_shared.volley import Volley


class Seat(NamedTuple):
    waters: Waters | None = None
    ready: bool = False
    timeouts: int = 0
    """How many times in a row the clock has moved for this player."""
    revealed: bool = False
    wants_rematch: bool = False
    rematch_rules: Rules | None = None
    rematch_lapsed: bool = False


class Game(NamedTuple):
    rules: Rules
    to_move: int
    must_be_won: bool = False
    """Resigning before the battle forfeits, as in a tournament, instead of cancelling."""
    head_start: HeadStart | None = None
    turns_since_extra: int = 0
    """Taken by the player with the head start."""
    phase: Phase = "waiting"
    players: tuple[PlayerId, ...] = ()
    """Who has sat down, by seat."""
    seats: tuple[Seat, Seat] = Seat(), Seat()
    volleys: tuple[Volley, ...] = ()
    ending: Ending | None = None
    first_ending: Ending | None = None
    """How it ended before any correction."""
    next: str | None = None
    was_remembered: bool = False
    """Admiral won because it knew the fleet from an earlier game."""

    @property
    def battle_begun(self) -> bool:
        """True from then on, even once the game is over."""
        return len(self.players) == 2 and all(seat.ready for seat in self.seats)

    @property
    def may_place(self) -> bool:
        return self.phase in ("waiting", "placing")

    def may_fire(self, seat: int) -> bool:
        return self.phase == "battle" and seat == self.to_move

    @property
    def shots(self) -> int:
        """How many cells the player to move must call."""
        return self.shots_of(self.to_move)

    def shots_of(self, seat: int) -> int:
        """How many cells that seat's next volley has, as things stand."""
        if self.phase != "battle":
            return 0
        if not self.rules.salvo:
            return 1
        uncalled = len(self.rules.ocean) - self.waters(1 - seat).called.bit_count()
        return min(self.waters(seat).afloat, uncalled)

    @property
    def is_extra_turn(self) -> bool:
        lead = self.head_start
        return bool(lead and self.phase == "battle" and self.turns_since_extra == lead.every)

    def waters(self, seat: int) -> Waters:
        waters = self.seats[seat].waters
        assert waters, "a battle starts only once both fleets are placed"
        return waters

    @property
    def hits(self) -> tuple[int, int]:
        """Scored by each seat."""
        one, other = (sum(v.hits for v in self.volleys if v.by == seat) for seat in (0, 1))
        return one, other

    @property
    def sinker(self) -> int | None:
        """The seat that sank a whole fleet, whatever the host has ruled since."""
        first = self.first_ending
        return first.winner if first and first.reason == "fleet sunk" else None

    @property
    def shots_to_sink(self) -> int | None:
        return sum(len(v.cells) for v in self.volleys if v.by == self.sinker) or None


def play(game: Game, move: Move) -> Game:
    """The game after the move. A repeat of a move that took effect gives back the same object."""
    match move:
        case Fire():
            return _fire(game, move)
        case Sit():
            return _sit(game, move)
        case Place():
            return _place(game, move)
        case Unready():
            return _unready(game, move)
        case Resign():
            return _resign(game, move)
        case Ending():
            return _end(game, move)
        case Reveal():
            return _reveal(game, move)
        case Rematch():
            return _rematch(game, move)
        case Lapse():
            return _lapse(game, move)
        case Friendly():
            return game._replace(must_be_won=False)


def random_cells(game: Game, chosen: Sequence[Cell], rng: Random) -> tuple[Cell, ...]:
    """Uncalled cells for the seat to move, as many as `chosen` lacks of a whole volley."""
    target = game.waters(1 - game.to_move)
    left = [cell for cell in game.rules.ocean if not target.was_called(cell) and cell not in chosen]
    return tuple(rng.sample(left, max(0, game.shots - len(chosen))))


def at_the_bell(game: Game) -> Ending:
    """How an unfinished game ends when its tournament does."""
    one, other = game.hits
    if one != other:
        return Ending(int(other > one), "more hits", "bell")
    when = "with the hits level" if game.phase == "battle" else "before the battle began"
    return Ending(None, "cancelled", "bell", note=f"Time was up {when}, so nobody wins.")


def _sit(game: Game, move: Sit) -> Game:
    if move.player in game.players:
        return game
    if len(game.players) == 2:
        if game.phase == "over":
            raise Refusal("game_full", "That game is over. You can see how it went.")
        raise Refusal("game_full", "That game has two players already. You can watch it.")
    _require(game, game.phase == "waiting")
    phase: Phase = "placing" if game.players else "waiting"
    return game._replace(players=(*game.players, move.player), phase=phase)


def _place(game: Game, move: Place) -> Game:
    seat = game.seats[move.seat]
    if seat.ready and seat.waters and seat.waters.fleet == move.fleet:
        return game
    _require(game, game.may_place)
    check_fleet(game.rules, move.fleet)
    waters = Waters.of(game.rules, move.fleet)
    seat = seat._replace(waters=waters, ready=True, timeouts=int(move.timed_out))
    game = _with(game, move.seat, seat)
    if game.battle_begun:
        return game._replace(phase="battle")
    return game


def _unready(game: Game, move: Unready) -> Game:
    _require(game, game.may_place)
    return _with(game, move.seat, game.seats[move.seat]._replace(ready=False))


def _fire(game: Game, move: Fire) -> Game:
    if 0 <= move.turn < len(game.volleys):
        fired = game.volleys[move.turn]
        chosen = fired.cells[: len(fired.cells) - fired.filled]
        if fired.by == move.seat and sorted(move.cells) in (sorted(fired.cells), sorted(chosen)):
            return game
    _check_volley(game, move)
    target = 1 - move.seat
    waters, volley = answer(
        game.rules,
        game.waters(target),
        move.seat,
        move.cells,
        move.timed_out,
        move.filled,
        game.is_extra_turn,
    )
    shooter, struck = game.seats[move.seat], game.seats[target]._replace(waters=waters)
    if move.timed_out or shooter.timeouts:
        shooter = shooter._replace(timeouts=shooter.timeouts + 1 if move.timed_out else 0)
    goes_again = game.rules.shoot_again and volley.hits
    to_move, taken = (move.seat, game.turns_since_extra) if goes_again else _next_turn(game)
    game = game._replace(
        seats=(shooter, struck) if move.seat == 0 else (struck, shooter),
        volleys=(*game.volleys, volley),
        to_move=to_move,
        turns_since_extra=taken,
        was_remembered=move.remembered,
    )
    return game if waters.afloat else play(game, Ending(move.seat, "fleet sunk"))


def _next_turn(game: Game) -> tuple[int, int]:
    """`to_move` and `turns_since_extra`, once this turn is over."""
    lead = game.head_start
    if not lead or lead.seat != game.to_move:
        return 1 - game.to_move, game.turns_since_extra
    taken = 0 if game.is_extra_turn else game.turns_since_extra + 1
    return (lead.seat if taken == lead.every else 1 - lead.seat), taken


def _check_volley(game: Game, move: Fire) -> None:
    if not game.may_fire(move.seat):
        _require(game, game.phase == "battle")
        raise Refusal("not_your_turn", "It is not your turn yet.")
    if move.turn != len(game.volleys):
        raise Refusal("wrong_turn", "That shot was meant for another turn. Look and fire again.")
    if len(move.cells) != game.shots:
        wanted = count(game.shots, "square")
        raise Refusal("wrong_count", f"Fire at exactly {wanted}, not {len(move.cells)}.")
    check_cells(game, move.seat, move.cells)


def check_cells(game: Game, seat: int, cells: Sequence[Cell]) -> None:
    """Refuse any cell that this seat may not fire at."""
    target = game.waters(1 - seat)
    for index, cell in enumerate(cells):
        if max(cell) >= game.rules.size:
            raise Refusal("bad_cell", off_the_board(str(cell), game.rules.size))
        if target.was_called(cell):
            raise Refusal(
                "already_called", f"You have already fired at {cell}. Pick another square."
            )
        if cell in cells[:index]:
            raise Refusal("already_called", f"{cell} is in this salvo twice. Pick another square.")


def _resign(game: Game, move: Resign) -> Game:
    if game.ending and game.ending.resigned == move.seat:
        return game
    _require(game, not game.ending)
    if game.phase == "battle":
        return play(game, Ending(1 - move.seat, "resigned", resigned=move.seat))
    if game.must_be_won:
        return play(game, Ending(1 - move.seat, "forfeit", resigned=move.seat))
    return play(game, Ending(None, "cancelled", resigned=move.seat))


def _end(game: Game, ending: Ending) -> Game:
    """End the game, or correct its ending. Giving the win back restores the first ending."""
    if game.ending and game.ending.winner == ending.winner:
        return game
    first = game.first_ending or ending
    is_restored = ending.winner is not None and ending.winner == first.winner
    return game._replace(phase="over", ending=first if is_restored else ending, first_ending=first)


def _reveal(game: Game, move: Reveal) -> Game:
    if game.phase != "over":
        raise Refusal("wrong_phase", "You can show your fleet once the game is over.")
    return _with(game, move.seat, game.seats[move.seat]._replace(revealed=True))


def _rematch(game: Game, move: Rematch) -> Game:
    if game.phase != "over":
        raise Refusal("wrong_phase", "You can ask for a rematch once the game is over.")
    if game.must_be_won:
        raise Refusal("not_allowed", "A tournament game has no rematch. Send a challenge instead.")
    if len(game.players) < 2:
        raise Refusal("not_allowed", "Nobody joined that game. Start a new one.")
    asking = game.seats[move.seat]._replace(wants_rematch=True, rematch_rules=move.rules)
    asked = game if game.next else _with(game, move.seat, asking)
    return game if asked is game else asked._replace(next=move.next)


def _lapse(game: Game, move: Lapse) -> Game:
    seat = game.seats[move.seat]
    if game.next or not seat.wants_rematch:
        return game
    return _with(game, move.seat, seat._replace(wants_rematch=False, rematch_lapsed=True))


def _with(game: Game, index: int, seat: Seat) -> Game:
    if game.seats[index] == seat:
        return game
    return game._replace(seats=(game.seats[0], seat) if index else (seat, game.seats[1]))


_NOT_NOW: dict[Phase, str] = {
    "waiting": "The game is still waiting for a second player.",
    "placing": "The battle starts once both fleets are placed.",
    "battle": "The battle has started, so the ships stay where they are.",
    "over": "That game is over.",
}


def _require(game: Game, is_the_time: bool) -> None:
    if not is_the_time:
        raise Refusal("wrong_phase", _NOT_NOW[game.phase])
