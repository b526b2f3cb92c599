"""What is known before any shot: every berth on the grid, as tables that NumPy can multiply.

A berth is one way for a ship of some length to lie. Each has a number, which is its row in
every table.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from battleship_shared.cells import OCEAN, SIZE, Cell, ocean
from battleship_shared.fleet import berths

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]

CELLS = len(OCEAN)

_LENGTHS = range(1, SIZE + 1)
# Keyed by hull because a one-cell ship lies the same way across and down.
_HALOS = {berth.hull: berth.halo for length in _LENGTHS for berth in berths(length).values()}


def _table(masks: Iterable[int]) -> Floats:
    return np.array([[mask >> cell & 1 for cell in range(CELLS)] for mask in masks], np.float32)


HULL = _table(_HALOS)
"""Berth by cell: 1 where the berth covers the cell."""
RING = _table(_HALOS.values()) - HULL
"""Berth by cell: 1 where the cell touches the berth."""
LENGTH: Ints = HULL.sum(axis=1).astype(np.intp)
"""Each berth's number of cells."""
HULL_CELLS: Ints = np.array([np.resize(np.flatnonzero(hull), SIZE) for hull in HULL], order="F")
"""Each berth's cell numbers, repeated to fill the row. Column order is quicker to reduce."""


@cache
def fits(no_touching: bool) -> Floats:
    """Berth by berth: 1 where two ships may lie there together."""
    claimed = HULL + RING if no_touching else HULL
    table: Floats = (claimed @ HULL.T == 0).astype(np.float32)
    return table


@cache
def beyond(size: int) -> Bools:
    """The tables are for the largest board. This is true at the cells that a smaller one lacks."""
    return ~marked(ocean(size))


def marked(cells: Iterable[Cell]) -> Bools:
    """A row of all the cells, true at these."""
    row = np.zeros(CELLS, np.bool_)
    row[[cell.number for cell in cells]] = True
    return row
