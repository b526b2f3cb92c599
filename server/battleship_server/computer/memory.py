"""What Admiral expects of a player's fleet, from its earlier games against them."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np

from battleship_server.computer.berth_tables import (
    LENGTH,
    Floats,
    berths_of,
    per_length,
    symmetries,
)
from battleship_server.computer.earlier_game import EarlierGame
from battleship_server.computer.habits import EDGE_PRIORS, Habits, edge_likings
from battleship_server.computer.inference import infer

# The kinds of habit that need a memory: the same fleet, that fleet mirrored or turned, and some
# ships kept where they were. These are their chances in a player's second game.
_MEMORY_PRIORS = np.array([0.1, 0.1, 0.05])
_PRIORS = np.append(EDGE_PRIORS * (1 - _MEMORY_PRIORS.sum()), _MEMORY_PRIORS)
_LOYALTY = 0.8
"""The chance that a player keeps to the kind of habit that they had in their last game."""
_FADING = 0.6
"""How likely a fleet is to be used again, next to the one after it."""
_MOVED = 0.02
"""The chance that any one ship has moved, in a fleet that is otherwise the same."""
_ONCE_IS_CHANCE = 0.9
"""What is taken off the number of times that a berth was used, to find a player's favourites."""
_EFFORT = 12_000
_FORESEEN = 1_000
"""How many times likelier memory must make a fleet to get the credit: two ships' worth."""


def expect(size: int, earlier: tuple[EarlierGame, ...]) -> Habits:
    """The habits to allow for in the next game. `earlier` is oldest first."""
    return _learn(size, earlier)[0]


def was_foreseen(size: int, games: tuple[EarlierGame, ...]) -> bool:
    """Whether the last of these fleets was one that the others had given away."""
    without, with_memory = np.split(_learn(size, games)[1], [len(EDGE_PRIORS)])
    return bool(with_memory.max() > _FORESEEN * without.max())


@lru_cache(32)
def _learn(size: int, games: tuple[EarlierGame, ...]) -> tuple[Habits, Floats]:
    """The habits for the next game, and the evidence for each kind of habit in the last one."""
    if not games:
        return Habits(EDGE_PRIORS, edge_likings(size)), np.ones(len(_PRIORS))

    sightings = [_sighting(game) for game in games]
    expected = _PRIORS
    for number, sighting in enumerate(sightings):
        kinds = _kinds(size, sightings[:number])
        evidence = np.array([_evidence(habits, sighting) for habits in kinds])
        found = expected * evidence / (expected @ evidence)
        expected = _LOYALTY * found + (1 - _LOYALTY) * _PRIORS

    kinds = _kinds(size, sightings)
    priors = [chance * habits.priors for chance, habits in zip(expected, kinds, strict=True)]
    return Habits(np.concatenate(priors), np.vstack([it.likings for it in kinds])), evidence


@lru_cache(256)
def _sighting(game: EarlierGame) -> Floats:
    """Ship by berth: the chance that the ship lay there, for all that Admiral was told."""
    if game.shown:
        return np.eye(len(LENGTH), dtype=np.float32)[berths_of(game.rules, game.shown)]
    return infer(game.rules, game.volleys, _EFFORT, Random(0)).berth_chances()


def _evidence(habits: Habits, sighting: Floats) -> float:
    """How many times likelier that fleet is under these habits than under random placing."""
    return float(habits.priors @ np.prod(sighting @ habits.likings.T, axis=0, dtype=np.float64))


def _kinds(size: int, sightings: Sequence[Floats]) -> list[Habits]:
    """Each kind of habit, in the order of `_PRIORS`, for a player whose fleets lay like this."""
    on_the_edge = [_only(liking) for liking in edge_likings(size)]
    if not sightings:
        return [*on_the_edge, *[_only(np.ones(len(LENGTH)))] * len(_MEMORY_PRIORS)]

    uses = np.array([sighting.sum(axis=0) for sighting in sightings])
    again = np.array([_liking(size, (1 - _MOVED) * used, used) for used in uses])
    recency = _FADING ** np.arange(len(uses))[::-1]
    recency /= recency.sum()
    turned = [again[:, order] for order in symmetries(size)[1:]]

    favourites = np.maximum(uses.sum(axis=0) - _ONCE_IS_CHANCE, 0)
    return [
        *on_the_edge,
        Habits(recency, again),
        Habits(np.tile(recency, len(turned)) / len(turned), np.vstack(turned)),
        _only(_liking(size, favourites, uses.sum(axis=0))),
    ]


def _liking(size: int, counted: Floats, uses: Floats) -> Floats:
    """By berth: ships lie where they are `counted`, and the rest of their `uses` are at random."""
    chances = counted / np.maximum(per_length(uses, size), 1)
    berths = per_length(np.ones(len(LENGTH)), size)
    liking: Floats = chances * berths + 1 - per_length(chances, size)
    return liking


def _only(liking: Floats) -> Habits:
    return Habits(np.ones(1), liking[None])
