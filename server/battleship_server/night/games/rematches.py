"""What follows a game: asking to see the winner's fleet, and asking for a rematch.

A request for a rematch stands only while its asker is there to play it.
"""

from collections.abc import Iterator
from dataclasses import replace

from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Lapse, PlayerId, Rematch, Sit
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.night.games.seating import Seating
from battleship_server.storage import notices
from battleship_shared.errors import Refusal
from battleship_shared.rules import Rules


class Rematches:
    def __init__(self, night: NightCore, seating: Seating) -> None:
        self._night = night
        self._seating = seating
        self._requests: dict[tuple[Match, int], bool] = {}
        """Each unanswered request, by game and seat, and whether it is bound to lapse."""

    def check(self, match: Match, seat: int, rules: Rules | None = None) -> bool:
        """Whether asking would change anything. With no `rules`, a request that stands does not."""
        is_repeat = match.game.seats[seat].wants_rematch and not rules
        if is_repeat or play(match.game, _asking(match, seat, rules)) is match.game:
            return False
        self._seating.check_free(match.game.players[seat])
        opponent, theirs = match.game.players[1 - seat], match.game.seats[1 - seat]
        has_asked = theirs.wants_rematch or theirs.rematch_lapsed
        who = self._night.directory.name_in_sentence(opponent)
        if self._night.directory[opponent].removed:
            raise Refusal("not_allowed", "Your opponent is no longer here.")
        if has_asked and opponent in self._night.matches.seated:
            raise Refusal("opponent_busy", f"{who} has moved on to another game.")
        return True

    def ask(self, match: Match, seat: int, rules: Rules | None) -> None:
        """Ask, or accept. Naming other rules than the opponent's makes it a request of its own."""
        if not self.check(match, seat, rules):
            return
        opponent, theirs = match.game.players[1 - seat], match.game.seats[1 - seat]
        proposed = (theirs.wants_rematch and theirs.rematch_rules) or match.game.rules
        is_gone = not self._night.roster.is_here(opponent) or self._has_moved_on(opponent)
        if is_gone or self._requests.get((match, 1 - seat)) or rules not in (None, proposed):
            self._lapse(match, 1 - seat)

        # A computer is always willing.
        if match.game.seats[1 - seat].wants_rematch or self._night.directory.is_computer(opponent):
            self._begin(match, seat, rules or proposed)
        else:
            self._night.matches.play(match, _asking(match, seat, rules or proposed))
            self._requests[match, seat] = False

    def check_ask_to_see(self, match: Match, seat: int) -> bool:
        """Whether asking the winner to show their fleet would change anything."""
        game = match.game
        if not (game.ending and game.ending.winner == 1 - seat and game.battle_begun):
            raise Refusal("wrong_phase", "You can ask to see the ships that beat you.")
        is_here = game.players[1 - seat] in self._night.roster.online
        return is_here and not (game.seats[1 - seat].revealed or match.was_asked_to_show)

    def ask_to_see(self, match: Match, seat: int) -> None:
        if self.check_ask_to_see(match, seat):
            asker, winner = match.game.players[seat], match.game.players[1 - seat]
            text = f"{notices.mention(asker)} would like to see where your ships were."
            self._night.db.commit(
                notices.post(winner, "asked_to_see", text, game=match.code, seconds=120)
            )
            match.was_asked_to_show = True
            self._night.matches.changed(match)

    def is_asking(self, game: Game, seat: int) -> bool:
        """Whether that seat has asked, and is here to play or already playing."""
        has_asked = game.seats[seat].wants_rematch
        return has_asked and (bool(game.next) or self._night.roster.is_here(game.players[seat]))

    def asked_of(self, player: PlayerId) -> Iterator[Match]:
        """The games whose other player is here, and wants to play again."""
        for match, seat in self._requests:
            if match.game.players[1 - seat] == player and self.is_asking(match.game, seat):
                yield match

    def returning(self, player: PlayerId, latest: Match) -> None:
        """Note a request made before they left. Call it while they still count as gone."""
        seat = latest.seat_of(player)
        if seat is not None and latest.game.seats[seat].wants_rematch and not latest.game.next:
            was_due = self._requests.get((latest, seat), False)
            self._requests[latest, seat] = was_due or self._has_moved_on(player)

    def tick(self) -> None:
        for request in list(filter(self._should_lapse, self._requests)):
            self._lapse(*request)

    def _begin(self, match: Match, seat: int, rules: Rules) -> None:
        self._seating.check_room(match.game.players, is_open=False)
        sitting = list(map(Sit, match.game.players))
        again, opening = self._night.matches.draft(
            replace(match.setup_of_rematch, rules=rules), sitting
        )
        self._night.matches.play(match, Rematch(seat, again.code, rules), opening)
        self._requests.pop((match, 1 - seat), None)

    def _lapse(self, match: Match, seat: int) -> None:
        self._night.matches.play(match, Lapse(seat))
        self._requests.pop((match, seat), None)

    def _should_lapse(self, request: tuple[Match, int]) -> bool:
        match, seat = request
        return self._requests[request] or self._has_moved_on(match.game.players[seat])

    def _has_moved_on(self, player: PlayerId) -> bool:
        long_gone = self._night.roster.gone_for(player) > self._night.limits.absence_seconds
        is_removed = self._night.directory[player].removed
        return long_gone or is_removed or player in self._night.matches.seated


def _asking(match: Match, seat: int, rules: Rules | None) -> Rematch:
    return Rematch(seat, rules=None if rules == match.game.rules else rules)
