"""Which hits a sinking proves to be part of the wreck, when the fleet cannot be seen."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from battleship_shared.cells import Cell
from battleship_shared.fleet import berths, mask_of
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley


class _Sinking(NamedTuple):
    name: str
    hulls: set[int]
    """Each place where that ship may have lain, as a mask of cells."""


def proven_wrecks(rules: Rules, volleys: Sequence[Volley]) -> dict[Cell, str]:
    """The cells that a sunk ship must have covered. Where ships touch, some stay in doubt."""
    sinkings = _sinkings(rules, volleys)
    wrecks = {
        cell: sinking.name
        for sinking, certain in zip(sinkings, _certain_cells(sinkings), strict=True)
        for cell in rules.ocean
        if certain >> cell.number & 1
    }

    # A named hit needs no proof once every ship of that name has gone down.
    afloat = Counter(ship.name for ship in rules.ships) - Counter(s.name for s in sinkings)
    for volley in volleys:
        for cell, name in zip(volley.cells, volley.ships or (), strict=False):
            if name and not afloat[name]:
                wrecks[cell] = name
    return wrecks


def _sinkings(rules: Rules, volleys: Sequence[Volley]) -> list[_Sinking]:
    """A wreck lies wholly on hits, one of which is in the volley that sank it."""
    sinkings = []
    for turn, volley in enumerate(volleys):
        for name in volley.sunk:
            latest = mask_of(_hits_on(name, volley))
            hits = mask_of(cell for fired in volleys[: turn + 1] for cell in _hits_on(name, fired))
            lengths = {ship.length for ship in rules.ships if ship.name == name}
            hulls = {it.hull for length in lengths for it in berths(length, rules.size).values()}
            fitting = {hull for hull in hulls if hull & latest and not hull & ~hits}
            sinkings.append(_Sinking(name, fitting))
    return sinkings


def _hits_on(name: str, volley: Volley) -> list[Cell]:
    """The cells of the volley that are known to have hit, and may have hit that ship."""
    if volley.ships:
        return [cell for cell, ship in zip(volley.cells, volley.ships, strict=True) if ship == name]
    answers = zip(volley.cells, volley.marks or (), strict=False)
    return [cell for cell, answer in answers if answer == "hit"]


def _certain_cells(sinkings: list[_Sinking]) -> list[int]:
    """For each wreck, the cells that all of its possible places share."""
    certain = [0] * len(sinkings)
    # One wreck's certain cells rule out another's places, so go round once for each.
    for _ in sinkings:
        for index, sinking in enumerate(sinkings):
            taken = sum(certain) - certain[index]
            hulls = [hull for hull in sinking.hulls if not hull & taken]
            certain[index] = hulls[0] if hulls else 0
            for hull in hulls:
                certain[index] &= hull
    return certain
