"""How much more a salvo's answer would tell with one more cell in it, in nats."""

from collections.abc import Callable

import numpy as np

from battleship_server.computer.chart import CELLS, HULL, HULL_CELLS, Floats, Ints
from battleship_server.computer.inference import Belief

Told = Callable[[list[int]], Floats]
"""From the cells already in the salvo, to what each cell would add."""

_FLEETS_DRAWN = 1_500


def told_by_marks(belief: Belief) -> Told:
    """Where every cell is marked: what is learnt about each wounded ship, taken by itself."""
    wounded = belief.lies() * (HULL @ belief.clues.called > 0)

    def told(chosen: list[int]) -> Floats:
        total = np.zeros(CELLS)
        for lies in wounded:
            hulls, chances = HULL[lies > 0], lies[lies > 0]
            marks = hulls[:, chosen] @ 2.0 ** np.arange(len(chosen))
            alike = (np.unique(marks)[:, None] == marks) * chances
            either, hit = alike.sum(axis=1, keepdims=True), alike @ hulls
            total += (_surprise(hit) + _surprise(either - hit) - _surprise(either)).sum(axis=0)
        return total

    return told


def told_by_count(belief: Belief, dice: np.random.Generator) -> Told:
    """Where hits are only counted: the entropy of the count and the sinkings, over drawn fleets."""
    owners = _draw_fleets(belief, dice)
    ships = np.arange(len(belief.berths) + 1)
    is_ship = ships < len(belief.berths)
    uncalled = (owners[:, ~belief.clues.called, None] == ships).sum(axis=1)
    # An answer is one number: its hits, plus a step for each ship sunk. Ten ships share five
    # steps, which keeps the table of answers small and blurs very few of them.
    sinkings = is_ship * (len(ships) << ships % 5)

    def told(chosen: list[int]) -> Floats:
        left = uncalled - (owners[:, chosen, None] == ships).sum(axis=1)
        so_far = (uncalled - left) @ is_ship + (left == 0) @ sinkings
        added = np.take_along_axis(is_ship + (left == 1) * sinkings, owners, axis=1)
        answers = (so_far[:, None] + added) * CELLS + np.arange(CELLS)
        rows = answers.max() // CELLS + 1
        odds = np.bincount(answers.ravel(), minlength=rows * CELLS).reshape(rows, CELLS)
        before = _surprise(np.bincount(so_far) / len(owners)).sum()
        gain: Floats = _surprise(odds / len(owners)).sum(axis=0) - before
        return gain

    return told


def _draw_fleets(belief: Belief, dice: np.random.Generator) -> Ints:
    """Fleet by cell: the index of the ship there, or one past the last ship for open water."""
    fleets = np.arange(_FLEETS_DRAWN)
    ladder = np.cumsum(belief.weights, dtype=np.float64)
    stories = np.searchsorted(ladder, (fleets + dice.random()) / len(fleets) * ladder[-1])
    owners = np.full((len(fleets), CELLS), len(belief.berths))
    for ship, (berths, spread) in enumerate(zip(belief.berths, belief.spreads, strict=True)):
        rungs = np.cumsum(spread, axis=1)[stories]
        drawn = (rungs > dice.random((len(fleets), 1), np.float32) * rungs[:, -1:]).argmax(axis=1)
        owners[fleets[:, None], HULL_CELLS[berths[drawn]]] = ship
    return owners


def _surprise(chances: Floats) -> Floats:
    """Each outcome's share of the entropy."""
    share: Floats = -chances * np.log(np.maximum(chances, 1e-12))
    return share
