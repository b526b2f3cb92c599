"""How well a player hid their fleet. It is worked out after the game, and for them alone."""

from random import Random

import numpy as np

from battleship_server.computer.berth_tables import HULL, berths_of, edge, symmetries
from battleship_server.computer.forecast import shots_to_find
from battleship_server.computer.inference import infer_roughly
from battleship_shared.fleet import Fleet
from battleship_shared.rules import Rules

_FLEETS_DRAWN = 2_000


def share_found_sooner(rules: Rules, fleet: Fleet) -> float:
    """The share of random fleets whose last ship a careful search finds sooner than this one's."""
    belief = infer_roughly(rules, (), Random(0))
    # The search could as well be mirrored or turned, so each berth is timed under all eight.
    shots = shots_to_find(belief.berth_chances().sum(axis=0))[symmetries(rules.size)]
    others = shots[:, belief.draw(_FLEETS_DRAWN, np.random.default_rng(0))]
    own = shots[:, berths_of(rules, fleet)]
    return float((others.max(axis=1).mean(axis=0) < own.max(axis=1).mean()).mean())


def judge_placing(rules: Rules, fleet: Fleet) -> str:
    tenths = min(max(round(10 * share_found_sooner(rules, fleet)), 1), 9)
    if tenths >= 7:
        verdict = f"well hidden: harder to find than {tenths} in 10"
    elif tenths <= 3:
        verdict = f"poorly hidden: easier to find than {10 - tenths} in 10"
    else:
        verdict = "about as hard to find as most"

    sentence = f"Your fleet was {verdict} random fleets."
    if (HULL[berths_of(rules, fleet)] @ edge(rules.size)).all():
        return f"{sentence} Every ship touched the edge, which a sharp opponent soon notices."
    return sentence
