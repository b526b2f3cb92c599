"""Allowing for the habits in how people place their ships, as far as the answers bear them out."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from battleship_server.computer.berth_tables import HULL, LENGTH, Floats, edge, per_length
from battleship_server.computer.inference import Belief


class Habits(NamedTuple):
    """Some ways of placing a fleet, one of which is the opponent's."""

    priors: Floats
    """The chance of each."""
    likings: Floats
    """Habit by berth: how many times likelier the berth is than under random placing."""


# Placing at random, along the edge, and touching the edge. Small priors cost next to nothing
# against random fleets, and a few answers overturn them.
EDGE_PRIORS = np.array([0.985, 0.005, 0.010])
_ALONG_AND_END_ON = (1, 1), (100, 2), (20, 20)


@cache
def edge_likings(size: int) -> Floats:
    """Habit by berth, scaled to a mean of 1 over the berths of each length on that board."""
    on_edge, berths = HULL @ edge(size), per_length(np.ones(len(LENGTH)), size)
    rows = []
    for along, end_on in _ALONG_AND_END_ON:
        liking = np.select([on_edge == LENGTH, on_edge > 0], [along, end_on], 1.0)
        rows.append(liking * berths / np.maximum(per_length(liking, size), 1))
    return np.array(rows, np.float32)


def allow_for_habits(belief: Belief, habits: Habits) -> Belief:
    """The belief under a mixture of habits, each weighed by how well it explains the answers."""
    likings = [habits.likings[:, berths].astype(np.float32) for berths in belief.berths]
    # Scenario by habit, for each ship. The floor only touches scenarios that have no weight anyway.
    liked = [
        np.maximum(spread @ liking.T, 1e-9)
        for spread, liking in zip(belief.spreads, likings, strict=True)
    ]
    evidence = habits.priors * np.prod(liked, axis=0, dtype=np.float64)
    total = evidence.sum(axis=1)
    chances = (evidence / total[:, None]).astype(np.float32)
    weights = belief.weights * total
    return replace(
        belief,
        spreads=[
            spread * ((chances / mean) @ liking)
            for spread, mean, liking in zip(belief.spreads, liked, likings, strict=True)
        ],
        weights=(weights / weights.sum()).astype(np.float32),
    )
