"""The formats that this server runs, in the order that screens offer them."""

from battleship_server.engine.tournaments.knockout import Knockout
from battleship_server.engine.tournaments.round_robin import RoundRobin
from battleship_server.engine.tournaments.tournament import Format
from battleship_shared.lobby import OfferedFormat

FORMATS: dict[str, Format] = {it.name: it for it in (Knockout(), RoundRobin())}


def offered_formats() -> tuple[OfferedFormat, ...]:
    return tuple(OfferedFormat(it.name, it.title, it.help) for it in FORMATS.values())
