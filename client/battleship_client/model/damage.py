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
    ships, is_afloat = record.view.rules.ships, record.is_afloat(seat)
    if fleet := record.fleet(seat):
        called = record.called_by(1 - seat)
        return [
            Damage(ship.name, tuple(cell in called for cell in at.cells(ship.length)), not is_up)
            for ship, at, is_up in zip(ships, fleet, is_afloat, strict=True)
        ]

    named = Counter(name for volley in record.volleys_by(1 - seat) for name in volley.ships or ())
    report = []
    for ship, is_up in zip(ships, is_afloat, strict=True):
        hits = min(named[ship.name], ship.length - 1) if is_up else ship.length
        named[ship.name] -= hits
        report.append(Damage(ship.name, tuple(n < hits for n in range(ship.length)), not is_up))
    return report
