"""What is known before any shot: every berth on the grid, as tables that NumPy can multiply.

A berth is one way for a ship of some length to lie. Each has a number, which is its row in
every table.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from battleship_shared.cells import OCEAN, SIZE, Cell, ocean
from battleship_shared.fleet import Fleet, berths, mask_of
from battleship_shared.rules import Rules

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]

CELLS = len(OCEAN)

_LENGTHS = range(1, SIZE + 1)
# Keyed by hull because a one-cell ship lies the same way across and down.
_HALOS = {berth.hull: berth.halo for length in _LENGTHS for berth in berths(length).values()}
_NUMBERS = {hull: number for number, hull in enumerate(_HALOS)}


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


def edge(size: int) -> Bools:
    """A row of all the cells, true round the edge of that board."""
    return marked(cell for cell in ocean(size) if {0, size - 1} & set(cell))


def per_length(values: Floats, size: int) -> Floats:
    """For each berth, the sum of these values over that board's berths of the same length."""
    return np.bincount(LENGTH, values * _on_board(size))[LENGTH].astype(np.float64)


@cache
def symmetries(size: int) -> Ints:
    """Symmetry by berth: what mirroring or turning makes of it. The first changes nothing."""
    numbers = {hull.tobytes(): number for number, hull in enumerate(HULL)}
    board = np.arange(CELLS).reshape(SIZE, SIZE)
    rows = []
    for face in (board[:size, :size], board[:size, :size].T):
        for turns in range(4):
            moved = board.copy()
            moved[:size, :size] = np.rot90(face, turns)
            hulls = enumerate(HULL[:, moved.ravel()])
            rows.append([numbers.get(hull.tobytes(), number) for number, hull in hulls])
    return np.array(rows)


def berths_of(rules: Rules, fleet: Fleet) -> list[int]:
    """Each ship's berth."""
    ships = zip(rules.ships, fleet, strict=True)
    return [_NUMBERS[mask_of(placement.cells(ship.length))] for ship, placement in ships]


@cache
def _on_board(size: int) -> Bools:
    is_on: Bools = HULL @ beyond(size) == 0
    return is_on


def marked(cells: Iterable[Cell]) -> Bools:
    """A row of all the cells, true at these."""
    row = np.zeros(CELLS, np.bool_)
    row[[cell.number for cell in cells]] = True
    return row
