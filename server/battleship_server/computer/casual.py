"""Cadet and Captain, who play by rules of thumb as people do."""

from collections.abc import Sequence
from random import Random

import numpy as np

from battleship_server.computer.berth_tables import CELLS, HULL, LENGTH, Bools, Floats, marked
from battleship_server.computer.clues import Clues, read_clues
from battleship_shared.cells import OCEAN, Cell
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley

_CADET_ATTENTION = 0.25
_PAIRS = HULL[LENGTH == 2]
_NEIGHBOURS = _PAIRS.T @ _PAIRS * (1 - np.eye(CELLS))


def cadet(rules: Rules, volleys: Sequence[Volley], shots: int, rng: Random) -> list[Cell]:
    """Fire anywhere, and now and then remember to try next to a hit."""
    clues = read_clues(rules, volleys)
    wounds = clues.struck & (_hulls_afloat(clues).sum(axis=0) > 0)
    attentive = rng.random() < _CADET_ATTENTION
    return _best(clues, shots, rng, (_NEIGHBOURS @ wounds > 0) & attentive)


def captain(rules: Rules, volleys: Sequence[Volley], shots: int, rng: Random) -> list[Cell]:
    """Extend the longest line of hits. Failing that, hunt on one colour of the chessboard."""
    clues = read_clues(rules, volleys)
    hulls = _hulls_afloat(clues)
    possible = hulls.sum(axis=0) > 0
    line = (hulls * (hulls @ clues.struck)[:, None]).max(axis=0, initial=0)
    line_end = line * (_NEIGHBOURS @ (clues.struck & possible) > 0)
    # Where hits are only counted there is seldom a line to follow, only volleys that scored.
    suspects = _NEIGHBOURS @ (clues.called & possible & ~clues.struck)
    colour = sum(volleys[0].cells[0]) % 2 if volleys else rng.randrange(2)
    chequered = marked(cell for cell in OCEAN if sum(cell) % 2 == colour)
    return _best(clues, shots, rng, possible, line_end, line, suspects, chequered)


def _hulls_afloat(clues: Clues) -> Floats:
    """Berth by cell, for the berths that a ship still afloat may have."""
    return HULL[clues.allowed.any(axis=0) & (HULL @ ~clues.called > 0)]


def _best(clues: Clues, shots: int, rng: Random, *merits: Floats | Bools) -> list[Cell]:
    """The new cells that rank highest by the first merit, then the next, then by lot."""
    lots = np.array([rng.random() for _ in OCEAN])
    rising = np.lexsort([lots, *reversed(merits)])
    return [OCEAN[cell] for cell in rising[::-1] if not clues.called[cell]][:shots]
