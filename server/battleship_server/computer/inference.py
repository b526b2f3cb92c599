"""Where the ships probably are, given one player's answers and that all fleets are as likely."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from random import Random

import numpy as np

from battleship_server.computer.berth_tables import HULL, Floats, Ints
from battleship_server.computer.clues import Clues, read_clues
from battleship_server.computer.scenarios import (
    AT_LARGE,
    EVEN,
    Scenarios,
    berths_at_large,
    list_scenarios,
    pin_more_ships,
)
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley

_REVIEW_EFFORT = 100_000
_ROUGH_WIDTH = 60
_ROUNDS = 2
_TINY = 1e-30
_UNSEEN = 1e-6


@dataclass(frozen=True, slots=True)
class Belief:
    """A weighted set of scenarios, and where each ship lies in each of them."""

    clues: Clues
    berths: list[Ints]
    """For each ship, the berths that it may have."""
    spreads: list[Floats]
    """For each ship, scenario by berth: the chance that it lies there if the scenario is true."""
    weights: Floats
    """The chance of each scenario."""
    complete: bool
    """No scenario was left out, so what has no chance here is impossible."""

    def berth_chances(self) -> Floats:
        """Ship by berth: the chance that the ship lies there."""
        table = np.zeros(self.clues.allowed.shape, np.float32)
        for row, berths, spread in zip(table, self.berths, self.spreads, strict=True):
            row[berths] = self.weights @ spread
        return table

    def heat(self) -> Floats:
        """The chance of a ship on each cell."""
        heat: Floats = self.berth_chances().sum(axis=0) @ HULL
        return heat

    def draw(self, count: int, generator: np.random.Generator) -> Ints:
        """Ship by draw: that many fleets, as berths. Ships at large may overlap in them."""
        bounds = np.cumsum(self.weights, dtype=np.float64)
        evenly = (np.arange(count) + generator.random()) / count
        scenarios = np.searchsorted(bounds, evenly * bounds[-1], side="right")

        fleets = []
        for berths, spread in zip(self.berths, self.spreads, strict=True):
            # One running total through all the scenarios lets one search serve every draw.
            running = np.cumsum(spread, dtype=np.float64)
            ends = np.append(0, running[len(berths) - 1 :: len(berths)])
            lots = generator.uniform(ends[scenarios], ends[scenarios + 1])
            fleets.append(berths[np.searchsorted(running, lots, side="right") % len(berths)])
        return np.array(fleets)


def heat_map(belief: Belief) -> tuple[float, ...]:
    """The chance of a ship on each cell, by cell number. It is 0 only where none can be."""
    heat = belief.heat().astype(np.float64)
    if not belief.complete:
        reachable = HULL[belief.clues.allowed.any(axis=0)].any(axis=0)
        heat = np.maximum(heat, _UNSEEN * reachable)
    heat[belief.clues.struck | (heat > 1 - _UNSEEN)] = 1
    return tuple(heat.tolist())


def infer(
    rules: Rules, volleys: Sequence[Volley], effort: int, rng: Random, appeal: Floats = EVEN
) -> Belief:
    """Weigh the fleets that fit. `effort` bounds the scenarios times the pairs of ships in each."""
    clues = read_clues(rules, volleys)
    width = effort // max(len(clues.unsettled), 3) ** 2
    # A sample can consist wholly of dead ends. A wider one seldom does.
    for attempt in (width, 2 * width):
        scenarios = pin_more_ships(list_scenarios(clues, attempt, rng, appeal), clues, width // 4)
        if belief := _weigh(clues, scenarios):
            return belief
    return _each_ship_alone(clues)


def infer_closely(rules: Rules, volleys: Sequence[Volley], rng: Random) -> Belief:
    """The review's belief, which can take longer than a move."""
    return infer(rules, volleys, _REVIEW_EFFORT, rng)


def infer_roughly(rules: Rules, volleys: Sequence[Volley], rng: Random) -> Belief:
    """A much quicker belief, in which ships share out the hits but do not crowd each other."""
    clues = read_clues(rules, volleys)
    scenarios = list_scenarios(clues, _ROUGH_WIDTH, rng)
    return _weigh(clues, scenarios, crowding=False) or _each_ship_alone(clues)


def _weigh(clues: Clues, scenarios: Scenarios, crowding: bool = True) -> Belief | None:
    """The belief that these scenarios add up to, or None if none has room for every ship."""
    berths: list[Ints] = [np.flatnonzero(allowed) for allowed in clues.allowed]
    # Most ships are pinned in most scenarios, so only the rows of a ship at large are worked on.
    loose = {
        ship: berths_at_large(scenarios, ship, clues, crowding).astype(np.float32)
        for ship in clues.unsettled
    }
    weights = scenarios.stands_for.copy()
    if crowding:
        weights /= _make_room(clues, scenarios, berths, loose)

    spreads: list[Floats] = [np.ones((len(weights), 1), np.float32) for _ in berths]
    for ship, pins in scenarios.pins.items():
        at_large = pins == AT_LARGE
        weights[at_large] *= loose[ship].sum(axis=1)
        spreads[ship] = np.zeros((len(pins), len(berths[ship])), np.float32)
        spreads[ship][at_large] = _chances(loose[ship])
        spreads[ship][~at_large, np.searchsorted(berths[ship], pins[~at_large])] = 1

    if not weights.any():
        return None
    weights = (weights / weights.sum()).astype(np.float32)
    return Belief(clues, berths, spreads, weights, scenarios.complete)


def _make_room(
    clues: Clues, scenarios: Scenarios, berths: list[Ints], loose: dict[int, Floats]
) -> Floats:
    """Weigh the berths of the ships at large, in place, by the room that they leave each other.

    This is belief propagation: each ship tells each other how likely it is to leave each berth
    free. Multiplying out the weights then counts each pair's room twice, and dividing by the result
    gives the Bethe estimate of the fleets. Both are exact for two ships and close for more.
    """
    at_large = {ship: pins == AT_LARGE for ship, pins in scenarios.pins.items()}
    # For each pair, the first ship's rows in which the second is at large too.
    rows = {(a, b): np.flatnonzero(at_large[b][at_large[a]]) for a, b in permutations(loose, 2)}
    beside = {ship: clues.fits[berths[ship]] for ship in loose}
    fits = {(a, b): beside[a][:, berths[b]] for (a, b), both in rows.items() if len(both)}
    room: dict[tuple[int, int], Floats] = {}

    def ignoring(ship: int, other: int) -> Floats:
        return loose[ship][rows[ship, other]] / room.get((other, ship), 1)

    for _ in range(_ROUNDS):
        for ship, other in fits:
            left_free = _chances(ignoring(ship, other)) @ fits[ship, other]
            loose[other][rows[other, ship]] = ignoring(other, ship) * left_free
            room[ship, other] = np.maximum(left_free, _TINY)

    apart = np.ones(len(scenarios.stands_for))
    for ship, other in combinations(loose, 2):
        if (ship, other) in fits:
            pair = np.einsum("sb,sb->s", _chances(ignoring(ship, other)), room[other, ship])
            apart[at_large[ship] & at_large[other]] *= np.where(pair > 0, pair, 1)
    return apart


def _each_ship_alone(clues: Clues) -> Belief:
    """The last resort: no ship minds another, and each is drawn to the unowned hits."""
    berths: list[Ints] = [np.flatnonzero(allowed) for allowed in clues.allowed]
    pull = 2.0 ** clues.shares.sum(axis=1)
    spreads = [_chances(pull[None, own]) for own in berths]
    return Belief(clues, berths, spreads, np.ones(1), complete=False)


def _chances(weights: Floats) -> Floats:
    """Each row scaled to add up to 1. A row of zeros stays as it is."""
    scaled: Floats = weights / np.maximum(weights.sum(axis=1, keepdims=True), _TINY)
    return scaled
