"""How well a fleet is hidden: for Admiral's own, and for a player's once their game is over."""

from functools import lru_cache
from random import Random

import numpy as np

from battleship_server.computer.berth_tables import HULL, LENGTH, Floats, berths_of, edge
from battleship_server.computer.inference import infer_closely
from battleship_shared.fleet import Fleet
from battleship_shared.rules import Rules

_FLEETS_DRAWN = 2_000


def exposure(rules: Rules, fleet: Fleet) -> float:
    """How likely the ships' cells look before a shot is fired, with short ships counting most."""
    return float(_exposures(rules)[0][berths_of(rules, fleet)].sum())


@lru_cache(32)
def _exposures(rules: Rules) -> tuple[Floats, Floats]:
    """Each berth's exposure, and that of many random fleets."""
    belief = infer_closely(rules, (), Random(0))
    of_berths = HULL @ belief.heat() / LENGTH**2
    return of_berths, of_berths[belief.draw(_FLEETS_DRAWN, np.random.default_rng(0))].sum(axis=0)


def judge_placing(rules: Rules, fleet: Fleet) -> str:
    more_exposed = float((_exposures(rules)[1] > exposure(rules, fleet)).mean())
    tenths = min(max(round(10 * more_exposed), 1), 9)
    if tenths >= 7:
        verdict = f"well hidden: further from the likeliest squares than {tenths} in 10"
    elif tenths <= 3:
        verdict = f"poorly hidden: nearer to the likeliest squares than {10 - tenths} in 10"
    else:
        verdict = "hidden about as well as most"

    sentence = f"Your fleet was {verdict} random fleets."
    if (HULL[berths_of(rules, fleet)] @ edge(rules.size)).all():
        return f"{sentence} Every ship touched the edge, which a sharp opponent soon notices."
    return sentence
