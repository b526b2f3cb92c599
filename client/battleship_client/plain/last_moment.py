"""Sending the fleet or part of a salvo that a person has so far, before the clock chooses."""

from contextlib import suppress

from battleship_client.errors import CommandFailed
from battleship_client.model.aim import fire_command
from battleship_client.model.record import Record
from battleship_client.plain.context import Context
from battleship_client.session.last_moment import send_before_the_clock
from battleship_shared.commands import Place

_TICK_SECONDS = 0.25


async def watch_the_clock(context: Context) -> None:
    """Send a person's half-made move just before the clock runs out. Scripts have none."""
    session = context.session
    while context.console.is_typed:
        await session.clock.sleep(_TICK_SECONDS)
        if session.online and (record := session.games.unfinished) and record.is_last_moment:
            with suppress(CommandFailed):
                await _send_what_there_is(context, record)


async def _send_what_there_is(context: Context, record: Record) -> None:
    if record.must_place:
        place = Place(game=record.code, fleet=context.draft(record).fleet, mend=True)
        await send_before_the_clock(context.session, place)
    elif cells := context.part_salvo(record).picks:
        await send_before_the_clock(context.session, fire_command(record, cells, fill=True))
