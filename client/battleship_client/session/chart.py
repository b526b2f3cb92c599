"""What can be marked on one player's waters, from the record alone."""

from dataclasses import dataclass, replace
from typing import Literal

from battleship_client.session.record import Record
from battleship_shared.cells import OCEAN, Cell
from battleship_shared.fleet import Fleet, berths, mask_of
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley

Kind = Literal["water", "ship", "miss", "hit", "sunk", "called"]


@dataclass(frozen=True, slots=True)
class Square:
    kind: Kind = "water"
    """`called` is a shot whose own outcome the rules do not tell."""
    ship: str | None = None
    """Its name, where the answers or a fleet in plain sight give it."""
    shade: int = 0
    """Differs between ships that touch."""
    volley: int = 0
    """Which of the shooter's volleys called it, from 1."""
    is_last: bool = False


Chart = dict[Cell, Square]


def chart_fleet(rules: Rules, fleet: Fleet) -> Chart:
    """Ships with no shots at them. Cells off the grid are left out."""
    chart: Chart = {}
    for ship, placement in zip(rules.ships, fleet, strict=True):
        hull = placement.cells(ship.length)
        beside = {cell.step(*way) for cell in hull for way in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        shade = min({*range(len(fleet))} - {chart[cell].shade for cell in beside if cell in chart})
        chart |= dict.fromkeys(hull, Square("ship", ship.name, shade))
    return {cell: square for cell, square in chart.items() if cell in OCEAN}


def chart_waters(record: Record, seat: int, *, public: bool = False) -> Chart:
    """With `public`, only what the shooter knew, even if the viewer can see the fleet."""
    rules, volleys = record.view.rules, record.volleys_by(1 - seat)
    fleet = None if public else record.fleet(seat)
    chart = chart_fleet(rules, fleet) if fleet else {}
    sunk = {name for volley in volleys for name in volley.sunk}
    wrecks = {} if fleet or not rules.marks_cells else _wrecks(rules, volleys)
    for number, volley in enumerate(volleys, 1):
        for index, cell in enumerate(volley.cells):
            under = chart.get(cell, Square())
            ship = under.ship or (volley.ships and volley.ships[index]) or wrecks.get(cell)
            kind: Kind = "called"
            if ship:
                kind = "sunk" if ship in sunk else "hit"
            elif volley.marks or fleet:
                kind = volley.marks[index] if volley.marks else "miss"
            is_last = number == len(volleys)
            chart[cell] = replace(under, kind=kind, ship=ship, volley=number, is_last=is_last)
    return chart


def _wrecks(rules: Rules, volleys: list[Volley]) -> dict[Cell, str]:
    """The cells that a sunk ship must have covered. Where ships touch, some stay in doubt."""
    lengths = {ship.name: ship.length for ship in rules.ships}
    possible: dict[str, set[int]] = {}
    hits = 0
    for volley in volleys:
        marks = zip(volley.cells, volley.marks or (), strict=True)
        latest = mask_of(cell for cell, mark in marks if mark == "hit")
        hits |= latest
        for name in volley.sunk:
            hulls = (berth.hull for berth in berths(lengths[name]).values())
            possible[name] = {hull for hull in hulls if hull & latest and not hull & ~hits}
    certain = dict.fromkeys(possible, 0)
    # One wreck's certain cells rule out another's places, so go round once for each.
    for name in list(possible) * len(possible):
        taken = sum(cells for other, cells in certain.items() if other != name)
        certain[name] = hits & ~taken
        for hull in possible[name]:
            if not hull & taken:
                certain[name] &= hull
    return {c: name for name, cells in certain.items() for c in OCEAN if cells >> c.number & 1}
