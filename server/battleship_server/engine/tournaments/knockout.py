"""The knockout: each round's winners meet in the next."""

from collections.abc import Iterator, Sequence

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import (
    Format,
    HasBegun,
    Pairing,
    Podium,
    Tournament,
)
from battleship_shared.errors import Refusal

_LAST_ROUNDS = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}


class Knockout(Format):
    name = "knockout"
    title = "Knockout"
    help = "Lose once and you are out."
    is_tree = True

    def draw(self, order: Sequence[PlayerId]) -> Iterator[Pairing]:
        rounds = (len(order) - 1).bit_length()
        # Each seed meets its mirror image, which spreads the byes over both halves.
        seeds = [0]
        for _ in range(rounds):
            seeds = [s for seed in seeds for s in (seed, 2 * len(seeds) - 1 - seed)]
        for high, low in zip(seeds[::2], seeds[1::2], strict=True):
            if low < len(order):
                yield Pairing(1, (order[high], order[low]))
            else:
                yield Pairing(1, (order[high], None), winner=order[high], outcome="bye")
        for round in range(2, rounds + 1):
            yield from [Pairing(round, (None, None))] * 2 ** (rounds - round)

    def minutes(self, entrants: int) -> float:
        return 11 * (entrants - 1).bit_length()

    def check_late_entry(self, tournament: Tournament, has_begun: HasBegun) -> str:
        self._free_bye(tournament, has_begun)
        return (
            "It has started, so a newcomer plays someone who was going straight through. "
            "If that player is placing ships for the next round, their game is cancelled."
        )

    def enter(self, tournament: Tournament, player: PlayerId, has_begun: HasBegun) -> Tournament:
        bye = self._free_bye(tournament, has_begun)
        pairing = Pairing(1, (tournament.pairings[bye].winner, player))
        return tournament.cleared_after(bye).with_pairing(bye, pairing)

    def players_of(self, pairings: Sequence[Pairing], number: int) -> Pairing:
        if (feeder := 2 * (number - _first_round(pairings))) < 0:
            return pairings[number]
        winners = pairings[feeder].winner, pairings[feeder + 1].winner
        return pairings[number]._replace(players=winners)

    def resting_on(self, tournament: Tournament, number: int) -> list[int]:
        later = []
        while number < len(tournament.pairings) - 1:
            number = _first_round(tournament.pairings) + number // 2
            later.append(number)
        return later

    def is_beaten(self, tournament: Tournament, player: PlayerId) -> bool:
        return player in _losers(tournament.pairings)

    def round_title(self, tournament: Tournament, round: int) -> str:
        return _LAST_ROUNDS.get(tournament.pairings[-1].round - round, f"Round {round}")

    def podium(self, tournament: Tournament) -> Podium:
        *earlier, final = tournament.pairings
        assert final.winner
        return tuple(filter(None, [(final.winner,), _losers([final]), _losers(earlier[-2:])]))

    def _free_bye(self, tournament: Tournament, has_begun: HasBegun) -> int:
        """The bye that a latecomer can fill with the least upset."""
        pairings = tournament.pairings
        byes = [number for number, pairing in enumerate(pairings) if pairing.outcome == "bye"]
        later = {bye: self.resting_on(tournament, bye) for bye in byes}
        free = [bye for bye in byes if not any(map(has_begun, later[bye]))]
        if not free:
            problem = (
                "It is too late: everyone who went straight through has begun a battle."
                if byes
                else "That knockout has started, and has no empty place."
            )
            raise Refusal("wrong_phase", f"{problem} The organiser can make you a substitute.")

        def upset(bye: int) -> tuple[bool, int]:
            games = sum(bool(pairings[number].game) for number in later[bye])
            return pairings[bye].winner in tournament.withdrawn, games

        return min(free, key=upset)


def _first_round(pairings: Sequence[Pairing]) -> int:
    """How many pairings it has."""
    return (len(pairings) + 1) // 2


def _losers(pairings: Sequence[Pairing]) -> tuple[PlayerId, ...]:
    return tuple(it for p in pairings if p.winner for it in p.players if it and it != p.winner)
