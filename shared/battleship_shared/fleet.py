"""Where ships may lie: checking a fleet, and drawing one at random."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from random import Random
from typing import Literal, NamedTuple

from battleship_shared.cells import SIZE, Cell, ocean
from battleship_shared.errors import Refusal
from battleship_shared.rules import Rules

Direction = Literal["across", "down"]

_AROUND = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]


@dataclass(frozen=True, slots=True)
class Placement:
    """One ship's top-left cell and direction."""

    at: Cell
    direction: Direction

    def cells(self, length: int) -> list[Cell]:
        """The cells covered, which may run off the grid."""
        row, column = self.at
        if self.direction == "across":
            return [Cell(row, column + step) for step in range(length)]
        return [Cell(row + step, column) for step in range(length)]


Fleet = tuple[Placement, ...]


class Berth(NamedTuple):
    """A placement that lies on the grid, with its cells as bit masks."""

    placement: Placement
    hull: int
    halo: int
    """The hull and every cell that touches it."""


def mask_of(cells: Iterable[Cell]) -> int:
    mask = 0
    for row, column in cells:
        mask |= 1 << row * SIZE + column
    return mask


@cache
def berths(length: int, size: int = SIZE) -> dict[Placement, Berth]:
    """Every way that a ship of this length lies on the grid."""
    found = {}
    for at in ocean(size):
        for placement in (Placement(at, "across"), Placement(at, "down")):
            cells = placement.cells(length)
            if max(cells[-1]) < size:
                halo = reduce(or_, (_halo_of(cell, size) for cell in cells))
                found[placement] = Berth(placement, mask_of(cells), halo)
    return found


@cache
def _halo_of(cell: Cell, size: int) -> int:
    return mask_of(cell.step(*way, size) for way in _AROUND)


def fault(rules: Rules, fleet: Sequence[Placement], index: int) -> str | None:
    """Why that ship may not lie where it does, or None if it may."""
    ship = rules.ships[index]
    berth = berths(ship.length, rules.size).get(fleet[index])
    if berth is None:
        return f"The {ship.name} runs off the board."
    for other_index, (other, placement) in enumerate(zip(rules.ships, fleet, strict=True)):
        neighbour = berths(other.length, rules.size).get(placement)
        if other_index == index or neighbour is None:
            continue
        if berth.hull & neighbour.hull:
            return f"The {ship.name} overlaps the {other.name}."
        if rules.no_touching and berth.halo & neighbour.hull:
            return f"The {ship.name} touches the {other.name}, and ships may not touch."
    return None


def check_fleet(rules: Rules, fleet: Sequence[Placement]) -> None:
    """Refuse a fleet that breaks the rules. The refusal names ships, never cells."""
    if len(fleet) != len(rules.ships):
        raise Refusal("bad_fleet", f"A fleet has {len(rules.ships)} ships, not {len(fleet)}.")
    for index in range(len(fleet)):
        if problem := fault(rules, fleet, index):
            raise Refusal("bad_fleet", problem)


def random_fleet(rules: Rules, rng: Random) -> Fleet:
    """A fleet drawn uniformly from all legal fleets."""
    choices = [list(berths(ship.length, rules.size).values()) for ship in rules.ships]
    # Any clash redraws the whole fleet: retrying only the last ship would bias the draw.
    while True:
        fleet, taken = [], 0
        for options in choices:
            berth = rng.choice(options)
            if berth.hull & taken:
                break
            fleet.append(berth.placement)
            taken |= berth.halo if rules.no_touching else berth.hull
        else:
            return tuple(fleet)


def mended_fleet(rules: Rules, draft: Sequence[Placement], rng: Random) -> Fleet:
    """A legal fleet in which each ship stays put unless it lies badly beside those that stay.

    Ships that lie well are placed first. If that leaves the rest no room, all are drawn afresh.
    """
    fleet, taken, astray = list(draft), 0, []

    def try_berth(index: int, berth: Berth | None) -> bool:
        nonlocal taken
        if berth and not berth.hull & taken:
            fleet[index] = berth.placement
            taken |= berth.halo if rules.no_touching else berth.hull
            return True
        return False

    choices = [berths(ship.length, rules.size) for ship in rules.ships]
    for index in sorted(range(len(draft)), key=lambda it: bool(fault(rules, draft, it))):
        if not try_berth(index, choices[index].get(draft[index])):
            astray.append(index)
    for index in astray:
        options = rng.sample(list(choices[index].values()), len(choices[index]))
        if not any(try_berth(index, berth) for berth in options):
            return random_fleet(rules, rng)
    return tuple(fleet)


def ship_cells(rules: Rules, fleet: Sequence[Placement]) -> dict[Cell, int]:
    """Each covered cell, with the index of the ship on it."""
    return {
        cell: index
        for index, (ship, placement) in enumerate(zip(rules.ships, fleet, strict=True))
        for cell in placement.cells(ship.length)
    }
