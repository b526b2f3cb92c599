"""Who meets whom in a tournament, who starts, and who is champion."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from battleship_server.engine.game import Game
from battleship_shared.lobby import Bracket, Outcome, Pairing, Standing


class Due(NamedTuple):
    """An undecided pairing whose two players are known."""

    number: int
    """Its place in the bracket's pairings."""
    one: str
    other: str


def draw(bracket: Bracket, order: Sequence[str]) -> Bracket:
    """Start the tournament, with the entrants drawn in this order."""
    pairings = _knockout(order) if bracket.format == "knockout" else _round_robin(order)
    return settle(replace(bracket, entrants=tuple(order), started=True, pairings=tuple(pairings)))


def is_over(bracket: Bracket) -> bool:
    return bracket.champion is not None or bracket.called_off


def due(bracket: Bracket) -> Iterator[Due]:
    for number, pairing in enumerate(bracket.pairings):
        one, other = pairing.players
        if one and other and not pairing.outcome:
            yield Due(number, one, other)


def resting_on(bracket: Bracket, number: int) -> list[int]:
    """The later pairings that this one's winner would play in, the nearest first."""
    later = []
    while bracket.format == "knockout" and number < len(bracket.pairings) - 1:
        number = _opening_pairings(bracket) + number // 2
        later.append(number)
    return later


def seat(bracket: Bracket, number: int, game: str | None) -> Bracket:
    """Give a pairing its game, or take that away."""
    pairing = bracket.pairings[number]
    starter = pairing.starter or _has_started_less(bracket, pairing)
    return with_pairing(bracket, number, replace(pairing, game=game, starter=starter))


def decide(
    bracket: Bracket, number: int, winner: str, outcome: Outcome, shots: int | None = None
) -> Bracket:
    decided = replace(bracket.pairings[number], winner=winner, outcome=outcome, shots=shots)
    return settle(with_pairing(bracket, number, decided))


def record(bracket: Bracket, number: int, game: Game) -> Bracket:
    """Enter the result of a pairing's game. One that ended with no winner is played again."""
    assert game.ending
    pairing = bracket.pairings[number]
    # By seat, since a substitute may have taken the winner's place since.
    winner = None if game.ending.winner is None else pairing.players[game.ending.winner]
    if winner is None:
        unplayed = Pairing(pairing.round, pairing.players, pairing.starter)
        return settle(with_pairing(bracket, number, unplayed))
    outcome: Outcome = "forfeit" if game.ending.reason == "forfeit" else "played"
    return decide(bracket, number, winner, outcome, game.shots_to_win)


def with_pairing(bracket: Bracket, number: int, pairing: Pairing) -> Bracket:
    pairings = bracket.pairings
    return replace(bracket, pairings=(*pairings[:number], pairing, *pairings[number + 1 :]))


def settle(bracket: Bracket) -> Bracket:
    """Carry winners forward, turn withdrawals into forfeits, and crown a champion if it is time."""
    if not bracket.started:
        return bracket
    pairings = list(bracket.pairings)
    opening = _opening_pairings(bracket)
    for number, pairing in enumerate(pairings):
        if bracket.format == "knockout" and number >= opening:
            feeder = 2 * (number - opening)
            players = pairings[feeder].winner, pairings[feeder + 1].winner
            pairing = replace(pairing, players=players)
        if bracket.withdrawn and not pairing.outcome and not pairing.game:
            pairing = _forfeited_if_withdrawn(pairing, bracket.withdrawn)
        pairings[number] = pairing

    bracket = replace(bracket, pairings=tuple(pairings))
    table = () if bracket.format == "knockout" else _ranked(bracket)
    if bracket.called_off or not all(pairing.outcome for pairing in pairings):
        return replace(bracket, table=table, champion=None, podium=())
    podium = tuple((row.name,) for row in table[:3]) or _knockout_podium(pairings)
    return replace(bracket, table=table, champion=podium[0][0], podium=podium)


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
                yield round_robin_pairing(order, low, high, round)
        circle.insert(1, circle.pop())


def round_robin_pairing(order: Sequence[str], low: int, high: int, round: int) -> Pairing:
    # By parity, everyone starts half of their games, to within one.
    starter = order[low if (low + high) % 2 else high]
    return Pairing(round, (order[low], order[high]), starter)


def _opening_pairings(bracket: Bracket) -> int:
    """How many pairings a knockout's first round has."""
    return (len(bracket.pairings) + 1) // 2


def _has_started_less(bracket: Bracket, pairing: Pairing) -> str | None:
    balance: Counter[str | None] = Counter()
    for earlier in bracket.pairings:
        if earlier.starter:
            balance.update({name: 1 if name == earlier.starter else -1 for name in earlier.players})
    # The draw was random, so taking the first of two equals is a coin toss.
    return min(pairing.players, key=lambda name: balance[name])


def _forfeited_if_withdrawn(pairing: Pairing, withdrawn: Sequence[str]) -> Pairing:
    """Of two who have both withdrawn, the one who left first loses."""
    one, other = pairing.players
    if not (one and other and (one in withdrawn or other in withdrawn)):
        return pairing
    loser = next(name for name in withdrawn if name in (one, other))
    return replace(pairing, winner=other if loser == one else one, outcome="forfeit")


def _knockout_podium(pairings: Sequence[Pairing]) -> tuple[tuple[str, ...], ...]:
    def losers(decided: Sequence[Pairing]) -> tuple[str, ...]:
        return tuple(name for p in decided for name in p.players if name and name != p.winner)

    assert pairings[-1].winner
    places = (pairings[-1].winner,), losers(pairings[-1:]), losers(pairings[-3:-1])
    return tuple(filter(None, places))


def _ranked(bracket: Bracket) -> tuple[Standing, ...]:
    """By wins, then wins among those level, then fewest shots in a win, then the draw."""
    decided = [pairing for pairing in bracket.pairings if pairing.winner]
    wins = Counter(pairing.winner for pairing in decided)
    played = Counter(name for pairing in decided for name in pairing.players)
    among_level = Counter(p.winner for p in decided if wins[p.players[0]] == wins[p.players[1]])
    fewest: dict[str | None, int] = {}
    for pairing in decided:
        if pairing.shots:
            fewest[pairing.winner] = min(pairing.shots, fewest.get(pairing.winner, pairing.shots))

    def standing(name: str) -> Standing:
        return Standing(name, wins[name], played[name] - wins[name], fewest_shots=fewest.get(name))

    def rank(row: Standing) -> tuple[bool, int, int, int, float]:
        gone = row.name in bracket.withdrawn
        # Losses matter only part-way, when some have played more games than others.
        return gone, -row.wins, row.losses, -among_level[row.name], row.fewest_shots or float("inf")

    return tuple(sorted(map(standing, bracket.entrants), key=rank))
