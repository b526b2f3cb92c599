"""Who meets whom in a tournament, who starts, and who is champion."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from battleship_shared.lobby import Bracket, Outcome, Pairing, Standing


def draw(bracket: Bracket, order: Sequence[str]) -> Bracket:
    """Start the tournament, with the entrants drawn in this order."""
    pairings = _knockout(order) if bracket.format == "knockout" else _round_robin(order)
    return _settled(replace(bracket, entrants=tuple(order), started=True, pairings=tuple(pairings)))


def due(bracket: Bracket) -> Iterator[tuple[int, str, str]]:
    """Each undecided pairing whose two players are known: its index, and the players."""
    for index, pairing in enumerate(bracket.pairings):
        one, other = pairing.players
        if one and other and not pairing.outcome:
            yield index, one, other


def seat(bracket: Bracket, index: int, game: str | None) -> Bracket:
    """Give a pairing its game. Unless it is settled already, whoever has started less starts."""
    pairing = bracket.pairings[index]
    balance: Counter[str | None] = Counter()
    for earlier in bracket.pairings:
        if earlier.starter:
            balance.update({name: 1 if name == earlier.starter else -1 for name in earlier.players})
    # The draw was random, so taking the first of two equals is a coin toss.
    starter = pairing.starter or min(pairing.players, key=lambda name: balance[name])
    return _with(bracket, index, replace(pairing, game=game, starter=starter))


def decide(
    bracket: Bracket, index: int, winner: str, outcome: Outcome, shots: int | None = None
) -> Bracket:
    decided = replace(bracket.pairings[index], winner=winner, outcome=outcome, shots=shots)
    return _settled(_with(bracket, index, decided))


def withdraw(bracket: Bracket, name: str) -> Bracket:
    """Before the start the entry goes. After it, every unplayed pairing is forfeited."""
    if not bracket.started:
        return replace(bracket, entrants=tuple(n for n in bracket.entrants if n != name))
    return _settled(replace(bracket, withdrawn=(*bracket.withdrawn, name)))


def _knockout(order: Sequence[str]) -> Iterator[Pairing]:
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


def _round_robin(order: Sequence[str]) -> Iterator[Pairing]:
    circle = list(range(len(order) + len(order) % 2))
    for round in range(1, len(circle)):
        for place in range(len(circle) // 2):
            low, high = sorted((circle[place], circle[-1 - place]))
            if high < len(order):
                # By parity, everyone starts half of their games, to within one.
                starter = order[low if (low + high) % 2 else high]
                yield Pairing(round, (order[low], order[high]), starter)
        circle.insert(1, circle.pop())


def _settled(bracket: Bracket) -> Bracket:
    """Carry winners forward, turn withdrawals into forfeits, and crown a champion if it is time."""
    if bracket.format == "knockout":
        bracket = _advanced(bracket)
    for index, one, other in due(bracket):
        gone = [name for name in bracket.withdrawn if name in (one, other)]
        if gone and not bracket.pairings[index].game:
            return decide(bracket, index, other if gone[0] == one else one, "forfeit")
    if bracket.format == "knockout":
        return replace(bracket, champion=bracket.pairings[-1].winner)
    table = _ranked(bracket)
    finished = all(pairing.outcome for pairing in bracket.pairings)
    return replace(bracket, table=table, champion=table[0].name if finished else None)


def _advanced(bracket: Bracket) -> Bracket:
    pairings = list(bracket.pairings)
    opening = (len(pairings) + 1) // 2
    for index in range(opening, len(pairings)):
        feeder = 2 * (index - opening)
        players = pairings[feeder].winner, pairings[feeder + 1].winner
        pairings[index] = replace(pairings[index], players=players)
    return replace(bracket, pairings=tuple(pairings))


def _ranked(bracket: Bracket) -> tuple[Standing, ...]:
    """By wins, then wins among those level, then fewest shots in a win, then the draw."""
    decided = [pairing for pairing in bracket.pairings if pairing.winner]
    wins = Counter(pairing.winner for pairing in decided)
    played = Counter(name for pairing in decided for name in pairing.players)
    among_level = Counter(p.winner for p in decided if wins[p.players[0]] == wins[p.players[1]])

    def standing(name: str) -> Standing:
        shots = min((p.shots for p in decided if p.winner == name and p.shots), default=None)
        return Standing(name, wins[name], played[name] - wins[name], fewest_shots=shots)

    def rank(row: Standing) -> tuple[bool, int, int, int, float]:
        gone = row.name in bracket.withdrawn
        # Losses matter only part-way, when some have played more games than others.
        return gone, -row.wins, row.losses, -among_level[row.name], row.fewest_shots or float("inf")

    return tuple(sorted(map(standing, bracket.entrants), key=rank))


def _with(bracket: Bracket, index: int, pairing: Pairing) -> Bracket:
    pairings = bracket.pairings
    return replace(bracket, pairings=(*pairings[:index], pairing, *pairings[index + 1 :]))
