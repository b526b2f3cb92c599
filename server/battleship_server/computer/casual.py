"""Cadet and Captain, who play by rules of thumb as people do."""

from collections.abc import Sequence
from random import Random

import numpy as np

from battleship_server.computer.chart import HULL, LENGTH, Bools, Floats, marked
from battleship_server.computer.clues import Clues, read_clues
from battleship_shared.cells import OCEAN, Cell
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley

_CADET_ATTENTION = 0.4


def cadet(rules: Rules, volleys: Sequence[Volley], shots: int, rng: Random) -> list[Cell]:
    """Fire anywhere, and now and then remember to try next to a hit."""
    clues = read_clues(rules, volleys)
    wounds = clues.struck & (_afloat(clues) @ HULL > 0)
    beside = HULL[(LENGTH == 2) & (HULL @ wounds > 0)].any(axis=0)
    attentive = rng.random() < _CADET_ATTENTION
    return _best(clues, shots, rng, beside & attentive)


def captain(rules: Rules, volleys: Sequence[Volley], shots: int, rng: Random) -> list[Cell]:
    """Extend the longest line of hits. Failing that, hunt on one colour of the chessboard."""
    clues = read_clues(rules, volleys)
    hulls = HULL[_afloat(clues)]
    hits = hulls @ clues.struck
    line = (hulls * hits[:, None]).max(axis=0, initial=0)
    beside = HULL[(LENGTH == 2) & (HULL @ (clues.struck & (line > 0)) > 0)].any(axis=0)
    # Where volleys are only counted there is no line to follow, only volleys that scored.
    suspects = clues.called & hulls.any(axis=0)
    near = HULL[LENGTH == 2].T @ (HULL[LENGTH == 2] @ suspects) * (not rules.marks_cells)
    colour = sum(volleys[0].cells[0]) % 2 if volleys else rng.randrange(2)
    chequered = marked(cell for cell in OCEAN if sum(cell) % 2 == colour)
    return _best(clues, shots, rng, hulls.any(axis=0), line * beside, line, near, chequered)


def _afloat(clues: Clues) -> Bools:
    """The berths that a ship still afloat may have."""
    berths: Bools = clues.allowed.any(axis=0) & (HULL @ ~clues.called > 0)
    return berths


def _best(clues: Clues, shots: int, rng: Random, *merits: Floats | Bools) -> list[Cell]:
    """The new cells that rank highest by the first merit, then the next, then by lot."""
    lots = [rng.random() for _ in OCEAN]
    rising = np.lexsort([lots, *reversed(merits)])
    return [OCEAN[cell] for cell in rising[::-1] if not clues.called[cell]][:shots]
