"""The host's word on a game, live or finished, and what that does to its tournament."""

from typing import NamedTuple

from battleship_server.engine.game import play
from battleship_server.engine.moves import Ending, PlayerId
from battleship_server.engine.tournaments import steps
from battleship_server.engine.tournaments.tournament import Tournament
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_server.storage.results import Result
from battleship_shared.errors import Refusal
from battleship_shared.text import listed

_CORRECTED = Ending(None, "cancelled", "corrected", note="The host corrected an earlier result.")


class Case(NamedTuple):
    """What a ruling needs to know of a game. A list can tell this without replaying its games."""

    game: str
    players: tuple[PlayerId, ...]
    is_over: bool
    winner: PlayerId | None
    tournament: Tournament | None

    @classmethod
    def of_result(cls, result: Result, tournament: Tournament | None) -> "Case":
        return cls(result.game, (result.player0, result.player1), True, result.winner, tournament)


class Rulings:
    def __init__(self, night: NightCore, tournaments: Tournaments) -> None:
        self._night = night
        self._tournaments = tournaments

    def case_of(self, match: Match) -> Case:
        game, code = match.game, match.game.must_be_won and match.setup.tournament
        seat = game.ending.winner if game.ending else None
        winner = None if seat is None else game.players[seat]
        tournament = self._tournaments.find(code) if code else None
        return Case(match.code, game.players, bool(game.ending), winner, tournament)

    def check(self, case: Case, winner: PlayerId | None) -> bool:
        """Whether giving the game to that player, or to nobody, would change anything."""
        if winner and any(self._night.directory[player].named_by for player in case.players):
            raise Refusal("not_allowed", "A team battle can be cancelled, but not given to a side.")
        if winner and (len(case.players) < 2 or winner not in case.players):
            raise Refusal("no_such_player", "Give the win to one of its two players.")
        if case.is_over and winner == case.winner:
            return False
        if tournament := case.tournament:
            if (number := tournament.number_of(case.game)) is None:
                raise Refusal(
                    "not_allowed", "That game was cancelled, and has left its tournament."
                )
            # The furthest on, since voiding any other would be refused in its turn.
            later = reversed(tournament.format.resting_on(tournament, number))
            for pairing in filter(self._tournaments.has_begun(tournament), later):
                players = filter(None, tournament.pairings[pairing].players)
                names = listed(list(map(self._night.directory.name_in_sentence, players)))
                raise Refusal(
                    "not_allowed",
                    f"The game between {names} followed from that result, and has begun. "
                    f"Cancel that game first: its code is {tournament.pairings[pairing].game}.",
                )
        return True

    def rule(self, match: Match, name: str | None) -> bool:
        """Award the game to that player or, with no name, void it. False if it was so already."""
        winner = None if name is None else self._night.directory.find(name, or_computer=True)
        case, ending = self.case_of(match), _ruling(match, winner)
        if not self.check(case, winner):
            return False
        if not (before := case.tournament):
            self._night.matches.play(match, ending)
            return True
        number, ruling = before.number_of(match.code), self._night.matches.moving(match, ending)
        assert number is not None and ruling
        cleared = before.cleared_after(number)
        self._tournaments.save(
            steps.record(cleared, number, play(match.game, ending)),
            ruling,
            *self._tournaments.cancelling(before, cleared, _CORRECTED),
        )
        return True


def _ruling(match: Match, winner: PlayerId | None) -> Ending:
    if winner is None:
        return Ending(None, "cancelled", "voided")
    return Ending(match.seat_of(winner), "forfeit", "awarded")
