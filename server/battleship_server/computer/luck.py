"""Luck: the shots that a player's answers saved or cost them, next to what their aim had earned.

Each answer is set against its odds. A hit is worth one shot, and finding a ship is also worth the
search that it saves. Both worths are fixed before the answer, so luck averages zero for any aim.
"""

from collections.abc import Sequence

import numpy as np

from battleship_server.computer.berth_tables import CELLS, HULL, Floats, marked
from battleship_server.computer.inference import Belief
from battleship_server.computer.study import Search
from battleship_shared.cells import Cell

_SHOTS = np.arange(CELLS)


def search_before(belief: Belief, cells: Sequence[Cell]) -> Search:
    """How the search for each ship stands, as a volley is about to be fired at these cells."""
    unfound = belief.berth_chances() * (HULL @ belief.clues.called == 0)
    missed = unfound * (HULL @ marked(cells) == 0)
    rows = unfound.sum(axis=1), missed.sum(axis=1), _worth_of_finding(missed)
    return Search(*(row.tolist() for row in rows))


def luck_in_searching(before: Search, after: Search) -> float:
    """The shots saved by finding more ships than a volley's odds promised, or lost by fewer."""
    return float(np.subtract(before.unfound_after, after.unfound) @ before.worths)


def _worth_of_finding(unfound: Floats) -> Floats:
    """For each ship, how many shots longer the search lasts if it has yet to be found.

    A search that goes on at its best cell's pace finds a ship at an even rate, and lasts until the
    last one is found.
    """
    chances = unfound.sum(axis=1, keepdims=True)
    pace = (unfound @ HULL).max(axis=1, keepdims=True) / np.maximum(chances, 1e-9)
    still_hidden = np.maximum(1 - pace * _SHOTS, 0) * (chances > 0)
    found = 1 - chances * still_hidden
    others_found = [np.delete(found, ship, axis=0).prod(axis=0) for ship in range(len(found))]
    worths: Floats = (still_hidden * others_found).sum(axis=1)
    return worths
