"""Allowing for people who hide their ships round the edge, as far as the answers bear it out."""

from dataclasses import dataclass, replace

import numpy as np

from battleship_server.computer.inference import Belief
from battleship_server.computer.knowledge import HULL, LENGTH, Floats, marked
from battleship_shared.cells import OCEAN, SIZE

_ON_EDGE = HULL @ marked(cell for cell in OCEAN if {0, SIZE - 1} & set(cell))


@dataclass(frozen=True, slots=True)
class Habit:
    prior: float
    liking: Floats
    """For each berth, how many times likelier it is than under random placing."""


def _habit(prior: float, along: float, end_on: float) -> Habit:
    liking = np.select([_ON_EDGE == LENGTH, _ON_EDGE > 0], [along, end_on], 1.0)
    mean = np.bincount(LENGTH, liking)[LENGTH] / np.bincount(LENGTH)[LENGTH]
    return Habit(prior, (liking / mean).astype(np.float32))


# Small priors cost next to nothing against random fleets, and a few answers overturn them.
HABITS = (
    _habit(0.985, along=1, end_on=1),
    _habit(0.005, along=100, end_on=2),
    _habit(0.010, along=20, end_on=20),
)
_PRIORS = np.array([habit.prior for habit in HABITS], np.float32)
_LIKINGS = np.array([habit.liking for habit in HABITS])


def allow_for_habits(belief: Belief) -> Belief:
    """The belief under a mixture of habits, each weighed by how well it explains the answers."""
    likings = [_LIKINGS[:, berths] for berths in belief.berths]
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
