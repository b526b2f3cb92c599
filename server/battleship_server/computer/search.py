"""What a shot is worth in the search for ships that have not been hit yet."""

from functools import cache

import numpy as np

from battleship_server.computer.berth_tables import HULL, LENGTH, Floats, Ints, edge, marked
from battleship_shared.cells import OCEAN, ocean

_ROW, _COLUMN = np.array(OCEAN).T
_CHEQUERS = np.array([colour == (_ROW + _COLUMN) % 2 for colour in range(2)], np.float32)
_STRIPES = np.array(
    [(_ROW + slope * _COLUMN) % 3 == stripe for slope in (1, -1) for stripe in range(3)], np.float32
)

_CHEQUER_PULL, _CHEQUER_KEENNESS = 1.15, 33.0
_STRIPE_PULL, _STRIPE_KEENNESS = 0.9, 9.0
_IN_A_CORNER, _ALONG_THE_EDGE = 1.8, 1.15
"""How much more the smallest ships count there. It is where a plain search would look last."""
_WHIM = 0.04
"""How far a cell's worth is shaken at random, so that no berth is always left until last."""


def search_worth(
    unfound: Floats, lengths: Ints, size: int, generator: np.random.Generator
) -> Floats:
    """For each cell, a worth on the scale of a chance. `unfound` is ship by berth.

    The likeliest cell is not the best one. A game lasts until its last ship is found, and that is
    usually a short one, so short ships count for more and a pattern that must catch them is kept.
    """
    heats = unfound @ HULL
    worths = (unfound * _hiding_places(size)) @ HULL / lengths[:, None]
    twos, threes = lengths == 2, lengths == 3
    worths[twos] *= 1 + _CHEQUER_PULL * _favour(heats[twos], _CHEQUERS, _CHEQUER_KEENNESS)
    # Stripes let a two-cell ship slip through, so they wait until those are found.
    twos_found = max(1 - unfound[twos].sum(), 0)
    stripes = _favour(heats[threes], _STRIPES, _STRIPE_KEENNESS)
    worths[threes] *= 1 + _STRIPE_PULL * twos_found * stripes
    worth: Floats = worths.sum(axis=0) * np.exp(_WHIM * generator.gumbel(size=len(OCEAN)))
    return worth * (heats.sum(axis=0).max() / worth.max()) if worth.any() else worth


@cache
def _hiding_places(size: int) -> Floats:
    """A weight for each berth, which is higher where a cunning player would put a small ship."""
    corners = marked(cell for cell in ocean(size) if set(cell) <= {0, size - 1})
    places = [LENGTH > 2, HULL @ corners > 0, HULL @ edge(size) == LENGTH]
    return np.select(places, [1, _IN_A_CORNER, _ALONG_THE_EDGE], 1).astype(np.float32)


def _favour(heats: Floats, patterns: Floats, keenness: float) -> Floats:
    """For each cell, how far it lies on the patterns that would finish the search soonest.

    Every pattern crosses every berth once, so the quickest is the one whose chances are packed
    into the fewest cells.
    """
    packing = patterns @ heats.sum(axis=0) ** 2
    if not packing.any():
        return np.zeros(len(OCEAN))
    votes = np.exp(keenness * (packing - packing.max()) / packing.mean())
    favour: Floats = (votes / votes.sum() - 1 / len(patterns)) @ patterns
    return favour
