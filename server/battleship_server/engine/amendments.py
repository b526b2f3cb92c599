"""Changing a bracket as people come, go and are corrected."""

from dataclasses import replace
from itertools import count

from battleship_server.engine import brackets
from battleship_shared.lobby import Bracket, Pairing, Substitution


def withdraw(bracket: Bracket, name: str) -> Bracket:
    """Before the start the entry goes. After it, every unplayed pairing is forfeited."""
    if not bracket.started:
        return replace(bracket, entrants=tuple(n for n in bracket.entrants if n != name))
    return brackets.settle(replace(bracket, withdrawn=(*bracket.withdrawn, name)))


def join_round_robin(bracket: Bracket, name: str) -> Bracket:
    """Pair a latecomer with everyone, each game in the first round that both have free."""
    order = (*bracket.entrants, name)
    taken = {(pairing.round, player) for pairing in bracket.pairings for player in pairing.players}
    added = []
    for place, opponent in enumerate(bracket.entrants):
        round = next(r for r in count(1) if (r, name) not in taken and (r, opponent) not in taken)
        taken.add((round, name))
        added.append(brackets.round_robin_pairing(order, place, len(order) - 1, round))
    return brackets.settle(replace(bracket, entrants=order, pairings=(*bracket.pairings, *added)))


def byes(bracket: Bracket) -> list[int]:
    return [number for number, pairing in enumerate(bracket.pairings) if pairing.outcome == "bye"]


def take_bye(bracket: Bracket, number: int, name: str) -> Bracket:
    """Give a latecomer the empty place opposite that bye's holder."""
    holder, _ = bracket.pairings[number].players
    bracket = brackets.with_pairing(
        clear_after(bracket, number), number, Pairing(1, (holder, name))
    )
    return brackets.settle(replace(bracket, entrants=(*bracket.entrants, name)))


def clear_after(bracket: Bracket, number: int) -> Bracket:
    """Forget all that followed from a pairing's result. The bracket then needs settling."""
    for later in brackets.resting_on(bracket, number):
        blank = Pairing(bracket.pairings[later].round, (None, None))
        bracket = brackets.with_pairing(bracket, later, blank)
    return bracket


def substitute(bracket: Bracket, name: str, by: str) -> Bracket:
    """Give an entrant's place, with its results so far, to someone else."""
    for number, one, other in list(brackets.due(bracket)):
        if name in (one, other) and bracket.pairings[number].game:
            bracket = brackets.seat(bracket, number, None)
    bracket = replace(
        bracket,
        withdrawn=tuple(gone for gone in bracket.withdrawn if gone != name),
        substitutions=(*bracket.substitutions, Substitution(name, by)),
    )
    return _with_entrant_replaced(bracket, name, by)


def rename(bracket: Bracket, old: str, new: str) -> Bracket:
    def swap(name: str) -> str:
        return new if name == old else name

    bracket = replace(
        bracket,
        organiser=swap(bracket.organiser),
        substitutions=tuple(Substitution(swap(s.name), swap(s.by)) for s in bracket.substitutions),
    )
    return _with_entrant_replaced(bracket, old, new)


def call_off(bracket: Bracket) -> Bracket:
    for number, _, _ in list(brackets.due(bracket)):
        if bracket.pairings[number].game:
            bracket = brackets.seat(bracket, number, None)
    return replace(bracket, called_off=True)


def _with_entrant_replaced(bracket: Bracket, old: str, new: str) -> Bracket:
    def swap(name: str | None) -> str | None:
        return new if name == old else name

    def swapped(pairing: Pairing) -> Pairing:
        if old not in pairing.players:
            return pairing
        one, other = map(swap, pairing.players)
        starter, winner = swap(pairing.starter), swap(pairing.winner)
        return replace(pairing, players=(one, other), starter=starter, winner=winner)

    bracket = replace(
        bracket,
        entrants=tuple(new if name == old else name for name in bracket.entrants),
        withdrawn=tuple(new if name == old else name for name in bracket.withdrawn),
        pairings=tuple(map(swapped, bracket.pairings)),
    )
    return brackets.settle(bracket)
