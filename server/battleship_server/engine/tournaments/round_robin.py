"""The round robin: each pair meets once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from battleship_server.engine import ranking
from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Format, HasBegun, Pairing, Tournament


class RoundRobin(Format):
    name = "round-robin"
    title = "Round robin"
    help = "Everyone plays everyone."
    ranked_by = ranking.BY_WINS

    def draw(self, order: Sequence[PlayerId]) -> Iterator[Pairing]:
        circle = list(range(len(order) + len(order) % 2))
        for round in range(1, len(circle)):
            for place in range(len(circle) // 2):
                low, high = sorted((circle[place], circle[-1 - place]))
                if high < len(order):
                    yield _pairing(order, low, high, round)
            circle.insert(1, circle.pop())

    def minutes(self, entrants: int) -> float:
        return 12 * (entrants - 1 + entrants % 2)

    def check_late_entry(self, tournament: Tournament, has_begun: HasBegun) -> str:
        return "It has started, so everyone gets one more game, against the newcomer."

    def enter(self, tournament: Tournament, player: PlayerId, has_begun: HasBegun) -> Tournament:
        """Each game goes in the first round that both have free."""
        order, pairings = tournament.entrants, list(tournament.pairings)
        taken = {(pairing.round, entrant) for pairing in pairings for entrant in pairing.players}
        for place, opponent in enumerate(order[:-1]):
            round = next(r for r in count(1) if not {(r, player), (r, opponent)} & taken)
            taken.add((round, player))
            pairings.append(_pairing(order, place, len(order) - 1, round))
        return replace(tournament, pairings=tuple(pairings))


def _pairing(order: Sequence[PlayerId], low: int, high: int, round: int) -> Pairing:
    # By parity, everyone starts half of their games, to within one.
    starter = order[low if (low + high) % 2 else high]
    return Pairing(round, (order[low], order[high]), starter)
