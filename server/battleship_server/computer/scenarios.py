"""The ways of sharing out the unowned hits among the ships.

A scenario pins some ships to berths that together meet every tally exactly, and leaves the rest at
large, clear of those hits. Every fleet that fits the record belongs to exactly one scenario.
"""

from dataclasses import dataclass
from random import Random

import numpy as np

from battleship_server.computer.berth_tables import LENGTH, Bools, Floats, Ints
from battleship_server.computer.clues import Clues

AT_LARGE = -1
EVEN = np.ones(len(LENGTH))
_MOST_SUMS = 600_000


@dataclass(frozen=True, slots=True)
class Scenarios:
    pins: dict[int, Ints]
    """For each unsettled ship, its berth in each scenario, or `AT_LARGE`."""
    stands_for: Floats
    """How many scenarios like it each one represents: 1 unless some were dropped."""
    complete: bool


@dataclass(frozen=True, slots=True)
class _Choices:
    """One ship's parts in a scenario: each berth that takes a hit, then staying at large."""

    ship: int
    berths: Ints
    takes: Ints
    """The hits that each part takes, packed."""
    ways: Floats
    """How many berths each part stands for, each counted by its appeal."""


@dataclass(frozen=True, slots=True)
class _Lookahead:
    """In how many ways some ships could take each set of hits, were they free to overlap."""

    takes: Ints
    ways: Floats

    def ways_to_take(self, takes: Ints) -> Floats:
        if not len(self.takes):
            return np.zeros(len(takes))
        at = np.minimum(np.searchsorted(self.takes, takes), len(self.takes) - 1)
        return np.where(self.takes[at] == takes, self.ways[at], 0.0)


class _PackedTallies:
    """All the tallies packed into one integer, so that one subtraction takes from each.

    A spare bit above every field is borrowed when that field is overdrawn.
    """

    def __init__(self, tallies: Ints) -> None:
        widths = np.array([int(tally).bit_length() + 1 for tally in tallies], np.int64)
        self.units = 1 << (np.cumsum(widths) - widths)
        self.spares = int((self.units << (widths - 1)).sum())
        self.total = int(tallies @ self.units)

    def covers(self, held: Ints, takes: Ints) -> Bools:
        """Held by taken: true where no field is overdrawn."""
        enough: Bools = ((held | self.spares)[:, None] - takes) & self.spares == self.spares
        return enough


def list_scenarios(clues: Clues, width: int, rng: Random, appeal: Floats = EVEN) -> Scenarios:
    """Every scenario if there are at most `width`, or else a fair sample. A sample may be empty.

    The more `appeal` a berth has, the likelier a sample is to keep the scenarios that use it.
    """
    if not len(clues.tallies):
        return Scenarios({ship: np.array([AT_LARGE]) for ship in clues.unsettled}, np.ones(1), True)

    packed = _PackedTallies(clues.tallies)
    fleet = [_choices(clues, ship, packed, appeal) for ship in clues.unsettled]
    fleet.sort(key=lambda choices: choices.ways.sum())

    pins: dict[int, Ints] = {}
    left: Ints = np.array([packed.total])
    stands_for, ways, complete = np.ones(1), np.ones(1), True
    for choices, lookahead in zip(fleet, _lookaheads(fleet, packed), strict=True):
        # Extend every scenario so far by each part that this ship could play in it.
        possible = packed.covers(left, choices.takes) & _clear_of(pins, choices.berths, clues)
        scenario, choice = np.nonzero(possible)
        left = left[scenario] - choices.takes[choice]
        ways = ways[scenario] * choices.ways[choice]

        # Keep those that are likeliest to lead to whole fleets.
        promise = stands_for[scenario] * ways * (lookahead.ways_to_take(left) if lookahead else 1)
        kept, odds = _sample(promise, width, rng)
        complete &= len(kept) == int(np.count_nonzero(promise))

        scenario, left, ways = scenario[kept], left[kept], ways[kept]
        stands_for = stands_for[scenario] / odds
        pins = {ship: berths[scenario] for ship, berths in pins.items()}
        pins[choices.ship] = choices.berths[choice[kept]]
    return Scenarios(pins, stands_for, complete)


def pin_more_ships(scenarios: Scenarios, clues: Clues, width: int) -> Scenarios:
    """The same fleets in more scenarios, up to `width`, with fewer ships at large in each.

    It stops at two ships, because the room that two leave each other is counted exactly.
    """
    pins, stands_for = scenarios.pins, scenarios.stands_for
    for ship in sorted(pins, key=lambda ship: np.count_nonzero(clues.allowed[ship]))[:-2]:
        if len(stands_for) > width:
            break

        berths = np.flatnonzero(clues.allowed[ship])
        others = {other: pinned for other, pinned in pins.items() if other != ship}
        possible = _open_berths(pins[ship], berths, clues) & _clear_of(others, berths, clues)
        scenario, choice = np.nonzero(possible)
        if len(scenario) > width:
            break

        pins = {other: pinned[scenario] for other, pinned in others.items()}
        pins[ship] = berths[choice]
        stands_for = stands_for[scenario]
    return Scenarios(pins, stands_for, scenarios.complete)


def berths_at_large(scenarios: Scenarios, ship: int, clues: Clues, crowding: bool) -> Bools:
    """Scenario by allowed berth, for the scenarios that leave this ship at large: where it may lie.

    With `crowding`, it keeps clear of the pinned ships as well as of the hits.
    """
    berths, at_large = np.flatnonzero(clues.allowed[ship]), scenarios.pins[ship] == AT_LARGE
    pins = {other: pinned[at_large] for other, pinned in scenarios.pins.items()}
    is_open = _open_berths(pins[ship], berths, clues)
    return is_open & _clear_of(pins, berths, clues) if crowding else is_open


def _open_berths(pins: Ints, berths: Ints, clues: Clues) -> Bools:
    """Scenario by berth, for one ship: its pin, or if it is at large, all that take no hit."""
    takes_no_hit = ~clues.shares[berths].any(axis=1)
    is_open: Bools = (pins[:, None] == berths) | (pins[:, None] == AT_LARGE) & takes_no_hit
    return is_open


def _choices(clues: Clues, ship: int, packed: _PackedTallies, appeal: Floats) -> _Choices:
    berths = np.flatnonzero(clues.allowed[ship])
    takes = clues.shares[berths] @ packed.units
    hit = takes > 0
    ways = np.append(appeal[berths[hit]], appeal[berths[~hit]].sum())
    real = ways > 0
    return _Choices(
        ship, np.append(berths[hit], AT_LARGE)[real], np.append(takes[hit], 0)[real], ways[real]
    )


def _lookaheads(fleet: list[_Choices], packed: _PackedTallies) -> list[_Lookahead | None]:
    """For each ship, the lookahead of those after it, or None where that costs too much."""
    lookaheads = [_Lookahead(np.zeros(1, np.int64), np.ones(1))]
    for choices in reversed(fleet[1:]):
        later, own = lookaheads[-1], _gather(choices.takes, choices.ways)
        if len(later.takes) * len(own.takes) > _MOST_SUMS:
            break
        old, new = np.nonzero(packed.covers(packed.total - later.takes, own.takes))
        takes, ways = later.takes[old] + own.takes[new], later.ways[old] * own.ways[new]
        lookaheads.append(_gather(takes, ways))
    return [*[None] * (len(fleet) - len(lookaheads)), *reversed(lookaheads)]


def _gather(takes: Ints, ways: Floats) -> _Lookahead:
    distinct, which = np.unique(takes, return_inverse=True)
    return _Lookahead(distinct, np.bincount(which, ways).astype(np.float64))


def _clear_of(pins: dict[int, Ints], berths: Ints, clues: Clues) -> Bools:
    """Scenario by berth: true where the berth fits with every ship pinned so far."""
    table = np.ones((len(clues.fits) + 1, len(berths)), np.bool_)
    table[:AT_LARGE] = (clues.fits[berths].T > 0) | (berths == AT_LARGE)
    clear = table[[AT_LARGE]]
    for pinned in pins.values():
        clear = clear & table[pinned]
    return clear


def _sample(promise: Floats, width: int, rng: Random) -> tuple[Ints, Floats]:
    """At most `width` entries, each with its odds of having been kept.

    The most promising are kept for certain, and the rest in proportion to their promise.
    """
    alive = np.flatnonzero(promise)
    if len(alive) <= width:
        return alive, np.ones(len(alive))

    promise = promise[alive]
    rising = np.sort(promise)
    bar = (np.cumsum(rising)[-width:] / np.arange(1, width + 1)).min()
    odds = np.minimum(promise / bar, 1)

    # Evenly spaced picks from a random start vary less than separate draws would.
    kept = np.flatnonzero(np.diff(np.floor(np.cumsum(odds) + rng.random()), prepend=0))
    return alive[kept], odds[kept]
