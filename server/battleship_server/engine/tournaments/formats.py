"""The formats that this server runs, in the order that screens offer them."""

from battleship_server.engine.tournaments.arena import Arena
from battleship_server.engine.tournaments.knockout import Knockout
from battleship_server.engine.tournaments.round_robin import RoundRobin
from battleship_server.engine.tournaments.tournament import Format
from battleship_shared.lobby import OfferedFormat
from battleship_shared.view import Timing

FORMATS: dict[str, Format] = {it.name: it for it in (Arena(), Knockout(), RoundRobin())}
USUAL_CLOCK = Timing(placement=120, turn=45)
"""So that an entrant who does nothing cannot hold up the room."""
_DURATIONS = tuple(60 * minutes for minutes in (10, 20, 30, 45, 60, 90))


def offered_formats(people: int = 0) -> tuple[OfferedFormat, ...]:
    return tuple(
        OfferedFormat(
            name=it.name,
            title=it.title,
            help=it.help,
            timed=it.is_arena,
            durations=_DURATIONS if it.is_arena else (),
            clock=USUAL_CLOCK,
            estimate=it.estimate(people),
        )
        for it in FORMATS.values()
    )
