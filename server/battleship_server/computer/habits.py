"""Allowing for people who hide their ships round the edge, as far as the answers bear it out."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from battleship_server.computer.berth_tables import HULL, LENGTH, Floats, beyond, marked
from battleship_server.computer.inference import Belief
from battleship_shared.cells import ocean


class Habit(NamedTuple):
    """How many times likelier a berth is than under random placing, by how it meets the edge."""

    prior: float
    along: float
    end_on: float


# Small priors cost next to nothing against random fleets, and a few answers overturn them.
HABITS = Habit(0.985, 1, 1), Habit(0.005, 100, 2), Habit(0.010, 20, 20)
_PRIORS = np.array([habit.prior for habit in HABITS], np.float32)


@cache
def likings_on(size: int) -> Floats:
    """Habit by berth, scaled to a mean of 1 over the berths of each length on that board."""
    on_edge = HULL @ marked(cell for cell in ocean(size) if {0, size - 1} & set(cell))
    on_board = HULL @ beyond(size) == 0
    rows = []
    for _, along, end_on in HABITS:
        liking = np.select([on_edge == LENGTH, on_edge > 0], [along, end_on], 1.0)
        totals, counts = (np.bincount(LENGTH, it)[LENGTH] for it in (liking * on_board, on_board))
        rows.append(liking * counts / np.maximum(totals, 1))
    return np.array(rows, np.float32)


def allow_for_habits(belief: Belief, size: int) -> Belief:
    """The belief under a mixture of habits, each weighed by how well it explains the answers."""
    likings = [likings_on(size)[:, berths] for berths in belief.berths]
    # Scenario by habit, for each ship. The floor only touches scenarios that have no weight anyway.
    liked = [
        np.maximum(spread @ liking.T, 1e-9)
        for spread, liking in zip(belief.spreads, likings, strict=True)
    ]
    evidence = _PRIORS * np.prod(liked, axis=0, dtype=np.float64)
    total = evidence.sum(axis=1)
    habits = (evidence / total[:, None]).astype(np.float32)
    weights = belief.weights * total
    return replace(
        belief,
        spreads=[
            spread * ((habits / mean) @ liking)
            for spread, mean, liking in zip(belief.spreads, liked, likings, strict=True)
        ],
        weights=(weights / weights.sum()).astype(np.float32),
    )
