"""Moving about a tournament's bracket. A pairing goes by its place in the list."""

from battleship_shared.lobby import Bracket, Pairing


def is_live(pair: Pairing) -> bool:
    return bool(pair.game and not pair.outcome)


def listing_order(bracket: Bracket) -> list[int]:
    """The pairings' numbers, in the draw's order or, in an arena, live games and then results."""
    numbers = range(len(bracket.pairings))
    if bracket.drawn:
        return list(numbers)
    return sorted(numbers, key=lambda n: (bool(bracket.pairings[n].outcome), -n))


def neighbour(bracket: Bracket, number: int, across: int, down: int) -> int:
    """The pairing above or below that one, or level with it in the next or last round."""
    rounds: dict[int, list[int]] = {}
    for other in listing_order(bracket):
        rounds.setdefault(bracket.pairings[other].round, []).append(other)
    round = bracket.pairings[number].round
    here = rounds[round]
    there = rounds.get(round + across, here)
    place = here.index(number) * len(there) // len(here) + down
    return there[max(0, min(place, len(there) - 1))]


def likeliest_pick(bracket: Bracket, me: str | None) -> int | None:
    """The player's own next pairing, or else one that is on."""
    pairings = bracket.pairings
    unplayed = [number for number, pairing in enumerate(pairings) if not pairing.outcome]
    return min(
        unplayed,
        key=lambda n: (not me or me not in pairings[n].players, not pairings[n].game),
        default=len(pairings) - 1 if pairings else None,
    )
