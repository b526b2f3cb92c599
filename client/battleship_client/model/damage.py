"""What the viewer knows of the state of each ship in a fleet."""

from collections import Counter
from typing import NamedTuple

from battleship_client.model.record import Record


class Damage(NamedTuple):
    name: str
    hits: tuple[bool, ...]
    """For each cell. Of an unseen ship, only the number of named hits is known: they come first."""
    is_sunk: bool


def fleet_damage(record: Record, seat: int) -> list[Damage]:
    ships, afloat = record.view.rules.ships, record.afloat(seat)
    if fleet := record.fleet(seat):
        called = record.called_by(1 - seat)
        hulls = (at.cells(ship.length) for ship, at in zip(ships, fleet, strict=True))
        hits = [tuple(cell in called for cell in hull) for hull in hulls]
    else:
        named = Counter(name for it in record.volleys_by(1 - seat) for name in it.ships or ())
        hits = [
            tuple(part < named[ship.name] or ship not in afloat for part in range(ship.length))
            for ship in ships
        ]
    return [Damage(ship.name, it, ship not in afloat) for ship, it in zip(ships, hits, strict=True)]
