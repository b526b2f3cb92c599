"""The ways of sharing out the unowned hits among the ships.

A story pins some ships to berths that together meet every tally exactly, and leaves the rest at
large, clear of those hits. Every fleet that fits the record belongs to exactly one story.
"""

from dataclasses import dataclass
from random import Random

import numpy as np

from battleship_server.computer.chart import Bools, Floats, Ints
from battleship_server.computer.clues import Clues

AT_LARGE = -1
_MOST_SUMS = 600_000


@dataclass(frozen=True, slots=True)
class Stories:
    pins: dict[int, Ints]
    """For each loose ship, its berth in each story, or `AT_LARGE`."""
    stands_for: Floats
    """How many stories like it each one represents: 1 unless some were dropped."""
    complete: bool


@dataclass(frozen=True, slots=True)
class _Choices:
    """One ship's parts in a story: each berth that takes a hit, then staying at large."""

    ship: int
    berths: Ints
    takes: Ints
    ways: Floats


@dataclass(frozen=True, slots=True)
class _Outlook:
    """In how many ways some ships could take each set of hits, were they free to overlap."""

    takes: Ints
    ways: Floats

    def ways_to_take(self, takes: Ints) -> Floats:
        if not len(self.takes):
            return np.zeros(len(takes))
        at = np.minimum(np.searchsorted(self.takes, takes), len(self.takes) - 1)
        return np.where(self.takes[at] == takes, self.ways[at], 0.0)


class _Purse:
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


def tell_stories(clues: Clues, width: int, rng: Random) -> Stories:
    """Every story if there are at most `width`, or else a fair sample. A sample may be empty."""
    if not len(clues.tallies):
        return Stories({ship: np.array([AT_LARGE]) for ship in clues.loose}, np.ones(1), True)
    purse = _Purse(clues.tallies)
    cast = [_choices(clues, ship, purse) for ship in clues.loose]
    cast.sort(key=lambda choices: choices.ways.sum())

    pins: dict[int, Ints] = {}
    left: Ints = np.array([purse.total])
    stands_for, ways, complete = np.ones(1), np.ones(1), True
    for choices, outlook in zip(cast, _outlooks(cast, purse), strict=True):
        possible = purse.covers(left, choices.takes) & _clear_of(pins, choices.berths, clues)
        story, choice = np.nonzero(possible)
        left = left[story] - choices.takes[choice]
        ways = ways[story] * choices.ways[choice]
        promise = stands_for[story] * ways * (outlook.ways_to_take(left) if outlook else 1)
        kept, odds = _thin(promise, width, rng)
        complete &= len(kept) == int(np.count_nonzero(promise))
        story, left, ways = story[kept], left[kept], ways[kept]
        stands_for = stands_for[story] / odds
        pins = {ship: berths[story] for ship, berths in pins.items()}
        pins[choices.ship] = choices.berths[choice[kept]]
    return Stories(pins, stands_for, complete)


def spell_out(stories: Stories, clues: Clues, width: int) -> Stories:
    """The same fleets in more stories, up to `width`, with fewer ships at large in each.

    It stops at two ships, because the room that two leave each other is counted exactly.
    """
    pins, stands_for = stories.pins, stories.stands_for
    for ship in sorted(pins, key=lambda ship: np.count_nonzero(clues.allowed[ship]))[:-2]:
        if len(stands_for) > width:
            break
        berths = np.flatnonzero(clues.allowed[ship])
        others = {other: pinned for other, pinned in pins.items() if other != ship}
        possible = open_berths(pins[ship], berths, clues) & _clear_of(others, berths, clues)
        story, choice = np.nonzero(possible)
        if len(story) > width:
            break
        pins = {other: pinned[story] for other, pinned in others.items()} | {ship: berths[choice]}
        stands_for = stands_for[story]
    return Stories(pins, stands_for, stories.complete)


def open_berths(pins: Ints, berths: Ints, clues: Clues) -> Bools:
    """Story by berth, for one ship: its pin, or if it is at large, all that take no hit."""
    takes_no_hit = ~clues.shares[berths].any(axis=1)
    is_open: Bools = (pins[:, None] == berths) | (pins[:, None] == AT_LARGE) & takes_no_hit
    return is_open


def _choices(clues: Clues, ship: int, purse: _Purse) -> _Choices:
    berths = np.flatnonzero(clues.allowed[ship])
    takes = clues.shares[berths] @ purse.units
    hit = takes > 0
    ways = np.ones(np.count_nonzero(hit) + 1)
    ways[-1] = np.count_nonzero(~hit)
    real = ways > 0
    return _Choices(
        ship, np.append(berths[hit], AT_LARGE)[real], np.append(takes[hit], 0)[real], ways[real]
    )


def _outlooks(cast: list[_Choices], purse: _Purse) -> list[_Outlook | None]:
    """For each ship, the outlook of those after it, or None where that costs too much."""
    outlooks = [_Outlook(np.zeros(1, np.int64), np.ones(1))]
    for choices in reversed(cast[1:]):
        later, own = outlooks[-1], _gather(choices.takes, choices.ways)
        if len(later.takes) * len(own.takes) > _MOST_SUMS:
            break
        old, new = np.nonzero(purse.covers(purse.total - later.takes, own.takes))
        outlooks.append(_gather(later.takes[old] + own.takes[new], later.ways[old] * own.ways[new]))
    return [*[None] * (len(cast) - len(outlooks)), *reversed(outlooks)]


def _gather(takes: Ints, ways: Floats) -> _Outlook:
    distinct, which = np.unique(takes, return_inverse=True)
    return _Outlook(distinct, np.bincount(which, ways).astype(np.float64))


def _clear_of(pins: dict[int, Ints], berths: Ints, clues: Clues) -> Bools:
    """Story by berth: true where the berth fits with every ship pinned so far."""
    table = np.ones((len(clues.fits) + 1, len(berths)), np.bool_)
    table[:AT_LARGE] = (clues.fits[berths].T > 0) | (berths == AT_LARGE)
    clear = table[[AT_LARGE]]
    for pinned in pins.values():
        clear = clear & table[pinned]
    return clear


def _thin(promise: Floats, width: int, rng: Random) -> tuple[Ints, Floats]:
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
    kept = np.flatnonzero(np.diff(np.floor(np.cumsum(odds) + rng.random()), prepend=0))
    return alive[kept], odds[kept]
