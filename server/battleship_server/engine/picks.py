"""Turning a team's picks into a volley, and its hits into points."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from battleship_server.engine.game import Game
from battleship_server.engine.moves import PlayerId
from battleship_shared.cells import Cell
from battleship_shared.fleet import ship_cells

Pick = tuple[PlayerId, Cell]
Callers = Mapping[int, Sequence[PlayerId | None]]
"""For each turn that a team took, who called each of its cells."""


def choose(picks: Iterable[Pick], callers: Callers, shots: int) -> dict[Cell, PlayerId]:
    """Up to `shots` cells, each with its caller, from picks that are in the order made.

    The most-picked go first. Among equals, the caller who has had fewest cells fired goes first,
    counting this volley's, so that the quickest thumb does not get them all.
    """
    votes: Counter[Cell] = Counter()
    waiting: dict[Cell, PlayerId] = {}
    for player, cell in picks:
        votes[cell] += 1
        waiting.setdefault(cell, player)

    fired = Counter(player for volley in callers.values() for player in volley)
    chosen: dict[Cell, PlayerId] = {}
    while waiting and len(chosen) < shots:
        cell = min(waiting, key=lambda it: (-votes[it], fired[waiting[it]]))
        chosen[cell] = waiting.pop(cell)
        fired[chosen[cell]] += 1
    return chosen


def called_hits(game: Game, callers: Callers, turn: int) -> Iterator[PlayerId]:
    """Who called each hit of that turn. Where the rules hide that, nobody did until the end."""
    volley = game.volleys[turn]
    if volley.marks:
        hits = [mark == "hit" for mark in volley.marks]
    else:
        ships = ship_cells(game.rules, game.waters(1 - volley.by).fleet) if game.ending else {}
        hits = [cell in ships for cell in volley.cells]
    return (
        player for player, hit in zip(callers.get(turn, ()), hits, strict=False) if player and hit
    )
