"""The Admiral's choice of shots, one cell at a time, each allowing for those already chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from battleship_server.computer.berth_tables import CELLS, HULL, Floats
from battleship_server.computer.earlier_game import EarlierGame
from battleship_server.computer.habits import allow_for_habits
from battleship_server.computer.inference import infer
from battleship_server.computer.information import gain_from_count, gain_from_marks
from battleship_server.computer.memory import expect
from battleship_server.computer.search import search_worth
from battleship_shared.cells import OCEAN, Cell
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley


@dataclass(frozen=True, slots=True)
class _Tactics:
    """How hard to think, and what things are worth next to a sure hit on a wounded ship."""

    effort: int
    search: float
    information: float


# The worths were found by trial, on seeds that the benchmark does not use.
_SINGLE = _Tactics(effort=3_000, search=1.9, information=0)
_MARKED = _Tactics(effort=12_000, search=2.5, information=0.8)
_COUNTED = _Tactics(effort=12_000, search=1.5, information=0.8)

_URGENT = 4
_CERTAIN = 0.999
_JITTER = 0.005
"""How far each cell's worth is shaken at random, which settles ties."""


def aim(
    rules: Rules,
    volleys: Sequence[Volley],
    shots: int,
    rng: Random,
    earlier: tuple[EarlierGame, ...] = (),
) -> list[Cell]:
    """The best volley that the Admiral can find. That many new cells must be left."""
    tactics = _SINGLE if not rules.salvo else _MARKED if rules.marks_cells else _COUNTED
    habits = expect(rules.size, earlier)
    belief = infer(rules, volleys, tactics.effort, rng, appeal=habits.priors @ habits.likings)
    belief = allow_for_habits(belief, habits)
    generator = np.random.default_rng(rng.getrandbits(64))
    gain = gain_from_marks(belief) if rules.marks_cells else gain_from_count(belief, generator)

    called, berth_chances = belief.clues.called, belief.berth_chances()
    lengths = np.array([ship.length for ship in rules.ships])
    unfound = berth_chances * (HULL @ called == 0)
    follow_up = _follow_up_worth(rules, volleys, shots, berth_chances - unfound)
    # Once the chosen cells cross every unfound berth, the rest go where a hit is likeliest.
    follow_up += 1e-3 * (unfound.sum(axis=0) @ HULL)

    chosen: list[int] = []
    for _ in range(shots):
        worth = follow_up + tactics.search * search_worth(unfound, lengths, rules.size, generator)
        if tactics.information:
            worth += tactics.information * gain(chosen)
        worth *= 1 + _JITTER * generator.random(CELLS)
        worth[called] = worth[chosen] = -np.inf

        chosen.append(int(worth.argmax()))
        unfound *= 1 - HULL[:, chosen[-1]]
    return [OCEAN[cell] for cell in chosen]


def hint(rules: Rules, volleys: Sequence[Volley], shots: int) -> list[Cell]:
    """Admiral's choice against a stranger. It is always the same, so a review can recognise it."""
    return aim(rules, volleys, shots, Random(len(volleys)))


def _follow_up_worth(
    rules: Rules, volleys: Sequence[Volley], shots: int, wounded: Floats
) -> Floats:
    """For each cell, the worth of firing there at ships already hit. `wounded` is ship by berth."""
    worth: Floats = wounded.sum(axis=0) @ HULL
    hits_needed = sum(ship.length for ship in rules.ships) - sum(volley.hits for volley in volleys)
    if hits_needed <= shots:
        # This volley could end the game, and then nothing that it tells would matter.
        worth *= _URGENT
    elif not rules.salvo:
        # A sure hit risks no miss, and may tell something before the next guess.
        worth[worth > _CERTAIN] *= _URGENT
    return worth
