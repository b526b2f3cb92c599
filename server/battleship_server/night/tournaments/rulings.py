"""The host's word on a game, live or finished, and what that does to its bracket."""

import asyncio

from battleship_server.engine import amendments, brackets
from battleship_server.engine.game import play
from battleship_server.engine.moves import Ending
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_shared.errors import Refusal
from battleship_shared.lobby import Bracket
from battleship_shared.text import name_key


class Rulings:
    def __init__(self, lock: asyncio.Lock, tournaments: Tournaments, matches: Matches) -> None:
        self._lock = lock
        self._tournaments = tournaments
        self._matches = matches

    async def void(self, match: Match) -> None:
        async with self._lock:
            await self._rule(match, Ending(None, "cancelled", "voided"))

    async def award(self, match: Match, winner: str) -> None:
        async with self._lock:
            keys = [name_key(name) for name in match.game.names]
            if len(keys) < 2 or name_key(winner) not in keys:
                raise Refusal("no_such_player", "Award the game to one of its two players.")
            await self._rule(match, Ending(keys.index(name_key(winner)), "forfeit", "awarded"))

    async def _rule(self, match: Match, ending: Ending) -> None:
        if not match.setup.tournament:
            await self._matches.play(match, ending)
            return

        bracket = self._tournaments.find(match.setup.tournament)
        codes = [pairing.game for pairing in bracket.pairings]
        if match.code in codes:
            await self._rule_on_pairing(bracket, codes.index(match.code), match, ending)
        elif ending.winner is not None:
            raise Refusal("not_allowed", "That game was cancelled, and has left its tournament.")

    async def _rule_on_pairing(
        self, bracket: Bracket, number: int, match: Match, ending: Ending
    ) -> None:
        later = brackets.resting_on(bracket, number)
        async with self._tournaments.holding(bracket, number, *later) as bracket:
            if not (ruling := self._matches.moving(match, ending)):
                return
            if bracket.pairings[number].game != match.code:
                raise Refusal("not_allowed", "That game has just been cancelled.")

            undone: list[Match] = []
            if match.game.ending and match.game.ending.winner != ending.winner:
                undone = list(self._tournaments.games_of(bracket, later).values())
                _check_none_begun(undone)
                bracket = amendments.clear_after(bracket, number)
            await self._tournaments.save(
                brackets.record(bracket, number, play(match.game, ending)),
                ruling,
                *self._matches.voiding(undone, "The host corrected an earlier result."),
            )


def _check_none_begun(games: list[Match]) -> None:
    # The furthest on, since voiding any other would be refused in its turn.
    for match in reversed(games):
        if match.game.battle_begun:
            raise Refusal(
                "not_allowed",
                f"Game {match.code} ({' v '.join(match.game.names)}) rests on that result, "
                f"and its battle has begun. Void {match.code} first.",
            )
