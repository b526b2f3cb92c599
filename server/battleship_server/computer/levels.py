"""What a computer player does: place a fleet, and choose a volley from its own answers."""

from collections.abc import Sequence
from functools import partial
from random import Random

from battleship_server.computer import admiral, casual
from battleship_server.computer.earlier_game import EarlierGame
from battleship_server.computer.placing import exposure
from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet, random_fleet
from battleship_shared.rules import Level, Rules
from battleship_shared.volley import Volley

# More draws would hide a fleet better from a stranger, and make it a habit that a rival learns.
_FLEETS_DRAWN: dict[Level, int] = {"cadet": 1, "captain": 1, "admiral": 3}


def choose_volley(
    level: Level,
    rules: Rules,
    volleys: Sequence[Volley],
    shots: int,
    rng: Random,
    earlier: tuple[EarlierGame, ...] = (),
) -> list[Cell]:
    """That many new cells, or all that are left. `volleys` are this player's own.

    Only Admiral learns from `earlier`, its games against this opponent on this board, oldest first.
    """
    left = len(rules.ocean) - sum(len(volley.cells) for volley in volleys)
    if level == "admiral":
        return admiral.aim(rules, volleys, min(shots, left), rng, earlier)
    aim = casual.cadet if level == "cadet" else casual.captain
    return aim(rules, volleys, min(shots, left), rng)


def choose_fleet(level: Level, rules: Rules, rng: Random) -> Fleet:
    """A random legal fleet. The Admiral draws a few and keeps the one least in the way."""
    fleets = [random_fleet(rules, rng) for _ in range(_FLEETS_DRAWN[level])]
    return min(fleets, key=partial(exposure, rules)) if fleets[1:] else fleets[0]
