"""What a computer player does: place a fleet, and choose a volley from its own answers."""

from collections.abc import Callable, Sequence
from random import Random

from battleship_server.computer import admiral, casual
from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet, random_fleet
from battleship_shared.rules import Level, Rules
from battleship_shared.volley import Volley

_GUNNERS: dict[Level, Callable[[Rules, Sequence[Volley], int, Random], list[Cell]]] = {
    "cadet": casual.cadet,
    "captain": casual.captain,
    "admiral": admiral.aim,
}


def choose_volley(
    level: Level, rules: Rules, volleys: Sequence[Volley], shots: int, rng: Random
) -> list[Cell]:
    """That many new cells, or all that are left. `volleys` are this player's own."""
    left = 100 - sum(len(volley.cells) for volley in volleys)
    return _GUNNERS[level](rules, volleys, min(shots, left), rng)


def choose_fleet(level: Level, rules: Rules, rng: Random) -> Fleet:
    """A legal fleet with no habit for an opponent to learn."""
    return random_fleet(rules, rng)
