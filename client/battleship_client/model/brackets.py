"""What can be read from a tournament's bracket. A pairing goes by its place in the list."""

from battleship_shared.lobby import Bracket, Pairing


def is_still_in(bracket: Bracket, name: str | None) -> bool:
    if name not in bracket.entrants or name in bracket.withdrawn or bracket.champion:
        return False
    beaten = any(name in p.players and p.winner not in (None, name) for p in bracket.pairings)
    return not (beaten and bracket.format == "knockout")


def is_live(pair: Pairing) -> bool:
    return bool(pair.game and not pair.outcome)


def is_a_tree(bracket: Bracket) -> bool:
    """Whether it is a knockout in which each round has half the pairings of the last."""
    rounds = len(bracket.pairings).bit_length()
    expected = [round for round in range(1, rounds + 1) for _ in range(2 ** (rounds - round))]
    actual = [pairing.round for pairing in bracket.pairings]
    return bracket.format == "knockout" and rounds > 0 and actual == expected


def neighbour(bracket: Bracket, number: int, across: int, down: int) -> int:
    """The pairing above or below that one, or level with it in the next or last round."""
    rounds: dict[int, list[int]] = {}
    for other, pairing in enumerate(bracket.pairings):
        rounds.setdefault(pairing.round, []).append(other)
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


def takes_entries(bracket: Bracket) -> bool:
    """Once a knockout has started, the only place for a newcomer is beside a bye."""
    if not bracket.started or bracket.format != "knockout" or bracket.omitted_pairings:
        return True
    return any(pairing.outcome == "bye" for pairing in bracket.pairings)


def resting_on(bracket: Bracket, decided: Pairing) -> list[Pairing]:
    """The later pairings of a knockout that follow from that one's result."""
    later = []
    for pairing in bracket.pairings if bracket.format == "knockout" else ():
        if decided.winner and pairing.round > decided.round and decided.winner in pairing.players:
            later.append(decided := pairing)
    return later
