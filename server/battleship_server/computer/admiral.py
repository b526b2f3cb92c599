"""The Admiral's choice of shots."""

from collections.abc import Sequence
from random import Random

import numpy as np

from battleship_server.computer.inference import infer
from battleship_shared.cells import OCEAN, Cell
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley


def aim(rules: Rules, volleys: Sequence[Volley], shots: int, rng: Random) -> list[Cell]:
    belief = infer(rules, volleys, 2000, rng)
    score = belief.heat() + [1e-4 * rng.random() for _ in OCEAN]
    score[belief.clues.called] = -1
    return [OCEAN[cell] for cell in np.argsort(-score)[:shots]]
