"""What time does to games: clocks that run out, claims, and tables that nobody attends."""

import math
from dataclasses import replace
from random import SystemRandom

from battleship_server.config import TIMEOUTS_TO_FORFEIT
from battleship_server.engine.game import Game, play, random_cells
from battleship_server.engine.moves import Ending, Fire, Place
from battleship_server.night.changes import Change, commit
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.storage import notices
from battleship_shared.errors import Refusal
from battleship_shared.fleet import Fleet, mended_fleet, random_fleet
from battleship_shared.text import count, listed


class Timekeeper:
    def __init__(self, night: NightCore) -> None:
        self._night = night

    def tick(self) -> None:
        for match in () if self._night.time.stopped else self._night.matches.duels:
            self._run_out(match)
            if self._is_abandoned(match):
                self._night.matches.play(match, Ending(None, "cancelled", "abandoned"))

    def check_claim(self, match: Match, seat: int) -> bool:
        """Whether claiming would change anything."""
        if match.game.ending == _claimed_by(seat):
            return False
        if not match.is_contested:
            raise Refusal("wrong_phase", "Only a game in progress can be claimed.")
        opponent = self._night.directory.name_in_sentence(match.game.players[1 - seat])
        wait = self._night.attendance.claim_in(match, 1 - seat)
        if wait is None:
            raise Refusal("too_soon", f"{opponent} is still here.")
        if self._night.attendance.is_at_the_door(match.game.players[1 - seat]):
            raise Refusal("too_soon", f"{opponent} is waiting for the host to let them back in.")
        if self._night.time.stopped:
            raise Refusal("too_soon", "The clocks are stopped. Claim once they run again.")
        if wait:
            seconds = count(math.ceil(wait), "second")
            raise Refusal("too_soon", f"{opponent} has {seconds} more to come back.")
        return True

    def claim(self, match: Match, seat: int) -> None:
        if self.check_claim(match, seat):
            self._night.matches.play(match, _claimed_by(seat))

    def fire_in_time(self, match: Match, move: Fire) -> None:
        """Fire a part salvo, adding random cells for those that there was no time to choose."""
        game, news = match.game, ""
        if game.may_fire(move.seat) and move.turn == len(game.volleys) and move.cells:
            added = random_cells(game, move.cells, SystemRandom())
            move = replace(move, cells=(*move.cells, *added), filled=len(added))
            verb = "were" if added[1:] else "was"
            done = f"{listed(list(map(str, added)))} {verb} picked at random"
            if match.time_left(self._night.time.now()) is not None:
                news = f"Time was nearly up, so {done if added else 'your aim was fired'}."
        self._play_and_tell(match, move, news)

    def place_in_time(self, match: Match, seat: int, draft: Fleet) -> None:
        """Place a fleet, moving any ships that lie badly and telling the player which."""
        rules, news = match.game.rules, ""
        if match.game.seats[seat].ready:
            return
        is_whole = len(draft) == len(rules.ships)
        fleet = mended_fleet(rules, draft, SystemRandom()) if is_whole else draft
        if moved := [
            ship.name for ship, a, b in zip(rules.ships, draft, fleet, strict=False) if a != b
        ]:
            news = f"Time was up, so your {listed(moved)} had to be moved to a legal place."
        elif match.time_left(self._night.time.now()) is not None:
            news = "Time was up, so your ships stay where they were."
        self._play_and_tell(match, Place(seat, fleet), news)

    def _run_out(self, match: Match) -> None:
        while match.time_left(self._night.time.now()) == 0:
            game = match.game
            if game.may_place:
                news = "Time was up, so your ships were placed for you."
                self._play_and_tell(match, _place_for_latecomer(game), news)
            elif (left := TIMEOUTS_TO_FORFEIT - 1 - game.seats[game.to_move].timeouts) > 0:
                cells = random_cells(game, (), SystemRandom())
                fire = Fire(game.to_move, len(game.volleys), cells, timed_out=True)
                news = f"You ran out of time. {left} more in a row and you lose the game."
                self._play_and_tell(match, fire, news)
            else:
                forfeit = Ending(1 - game.to_move, "forfeit", "clock")
                self._night.matches.play(match, forfeit)

    def _play_and_tell(self, match: Match, move: Place | Fire, news: str) -> None:
        """Make the move, and post `news` to its player. It lasts until they next fire."""
        kind = "placed" if isinstance(move, Place) else "fired"
        player = match.game.players[move.seat]
        if moving := self._night.matches.moving(match, move):
            notice = notices.post(player, kind, news, topic=match.code)
            is_news = news and not play(match.game, move).ending
            commit(self._night.db, moving, Change([notice] if is_news else []))

    def _is_abandoned(self, match: Match) -> bool:
        if not match.game.may_place or match.game.must_be_won:
            return False
        people = [player for player in match.game.players if player in self._night.matches.seated]
        gone_for = min(map(self._night.roster.gone_for, people), default=0)
        return gone_for >= self._night.limits.abandon_seconds


def _claimed_by(seat: int) -> Ending:
    return Ending(seat, "forfeit", "claimed")


def _place_for_latecomer(game: Game) -> Place:
    index, seat = next((i, seat) for i, seat in enumerate(game.seats) if not seat.ready)
    fleet = seat.waters.fleet if seat.waters else random_fleet(game.rules, SystemRandom())
    return Place(index, fleet, timed_out=True)
