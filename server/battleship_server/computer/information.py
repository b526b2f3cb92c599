"""How much more a salvo's answer would tell with one more cell in it, in nats."""

from collections.abc import Callable

import numpy as np

from battleship_server.computer.berth_tables import CELLS, HULL, HULL_CELLS, LENGTH, Floats, Ints
from battleship_server.computer.inference import Belief

InformationGain = Callable[[list[int]], Floats]
"""From the cells already in the salvo, to what each cell would add."""

_FLEETS_DRAWN = 1_500


def gain_from_marks(belief: Belief) -> InformationGain:
    """Where every cell is marked: what is learnt about each wounded ship, taken by itself."""
    wounded = belief.berth_chances() * (HULL @ belief.clues.called > 0)

    def gain(chosen: list[int]) -> Floats:
        total = np.zeros(CELLS)
        for berth_chances in wounded:
            hulls, chances = HULL[berth_chances > 0], berth_chances[berth_chances > 0]
            marks = hulls[:, chosen] @ 2.0 ** np.arange(len(chosen))
            alike = (np.unique(marks)[:, None] == marks) * chances
            either, hit = alike.sum(axis=1, keepdims=True), alike @ hulls
            total += (_entropy(hit) + _entropy(either - hit) - _entropy(either)).sum(axis=0)
        return total

    return gain


def gain_from_count(belief: Belief, generator: np.random.Generator) -> InformationGain:
    """Where hits are only counted: the entropy of the count and the sinkings, over drawn fleets."""
    owners = _draw_fleets(belief, generator)
    ships = np.arange(len(belief.berths) + 1)
    is_ship = ships < len(belief.berths)
    uncalled = (owners[:, ~belief.clues.called, None] == ships).sum(axis=1)

    # An answer is one number: its hits, plus a step for each ship sunk. Ten ships share five
    # steps, which keeps the table of answers small and blurs very few of them.
    sinkings = is_ship * (len(ships) << ships % 5)

    def gain(chosen: list[int]) -> Floats:
        left = uncalled - (owners[:, chosen, None] == ships).sum(axis=1)
        so_far = (uncalled - left) @ is_ship + (left == 0) @ sinkings
        added = np.take_along_axis(is_ship + (left == 1) * sinkings, owners, axis=1)

        answers = (so_far[:, None] + added) * CELLS + np.arange(CELLS)
        rows = answers.max() // CELLS + 1
        odds = np.bincount(answers.ravel(), minlength=rows * CELLS).reshape(rows, CELLS)

        before = _entropy(np.bincount(so_far) / len(owners)).sum()
        gains: Floats = _entropy(odds / len(owners)).sum(axis=0) - before
        return gains

    return gain


def _draw_fleets(belief: Belief, generator: np.random.Generator) -> Ints:
    """Fleet by cell: the index of the ship there, or one past the last ship for open water."""
    owners = np.full((_FLEETS_DRAWN, CELLS), len(belief.berths))
    fleets = np.arange(_FLEETS_DRAWN)[:, None]
    for ship, berths in enumerate(belief.draw(_FLEETS_DRAWN, generator)):
        owners[fleets, HULL_CELLS[berths, : LENGTH[berths[0]]]] = ship
    return owners


def _entropy(chances: Floats) -> Floats:
    """Each outcome's share of the entropy."""
    share: Floats = -chances * np.log(np.maximum(chances, 1e-12))
    return share
