"""What a shot is worth in the search for ships that have not been hit yet."""

import numpy as np

from battleship_server.computer.berth_tables import HULL, Floats, Ints
from battleship_shared.cells import OCEAN

_ROW, _COLUMN = np.array(OCEAN).T
_CHEQUERS = np.array([colour == (_ROW + _COLUMN) % 2 for colour in range(2)], np.float32)
_STRIPES = np.array(
    [(_ROW + slope * _COLUMN) % 3 == stripe for slope in (1, -1) for stripe in range(3)], np.float32
)

_CHEQUER_PULL, _CHEQUER_KEENNESS = 1.15, 33.0
_STRIPE_PULL, _STRIPE_KEENNESS = 0.9, 9.0


def search_worth(unfound: Floats, lengths: Ints) -> Floats:
    """For each cell, a worth on the scale of a chance. `unfound` is ship by berth.

    The likeliest cell is not the best one. A game lasts until its last ship is found, and that is
    usually a short one, so short ships count for more and a pattern that must catch them is kept.
    """
    heats = unfound @ HULL
    worths = heats / lengths[:, None]
    twos, threes = lengths == 2, lengths == 3
    worths[twos] *= 1 + _CHEQUER_PULL * _favour(heats[twos], _CHEQUERS, _CHEQUER_KEENNESS)
    # Stripes let a two-cell ship slip through, so they wait until those are found.
    twos_found = max(1 - unfound[twos].sum(), 0)
    stripes = _favour(heats[threes], _STRIPES, _STRIPE_KEENNESS)
    worths[threes] *= 1 + _STRIPE_PULL * twos_found * stripes
    worth: Floats = worths.sum(axis=0)
    return worth * (heats.sum(axis=0).max() / worth.max()) if worth.any() else worth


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
