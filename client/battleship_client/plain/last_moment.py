"""Sending the fleet or part of a salvo that a person has so far, before the clock chooses."""

from contextlib import suppress

from battleship_client.errors import CommandFailed
from battleship_client.model.aim import fire_command
from battleship_client.model.record import Record
from battleship_client.plain.context import Context
from battleship_client.session.last_moment import send_before_the_clock
from battleship_shared.commands import Place
from battleship_shared.text import count

_TICK_SECONDS = 0.25


async def watch_the_clock(context: Context) -> None:
    """Warn a person whose time runs low, and send their half-made move just before it is up."""
    session, warned_at = context.session, None
    while context.console.is_typed:
        await session.clock.sleep(_TICK_SECONDS)
        if not session.online or not (record := session.games.unfinished):
            continue
        if record.is_running_low and warned_at != (
            move := (record.code, record.view.phase, record.view.turn)
        ):
            warned_at = move
            context.say(f"You have {count(record.time_left or 0, 'second')} left.")
        if record.is_last_moment:
            with suppress(CommandFailed):
                await _send_what_there_is(context, record)


async def _send_what_there_is(context: Context, record: Record) -> None:
    if record.must_place:
        place = Place(game=record.code, fleet=context.draft(record).fleet, mend=True)
        await send_before_the_clock(context.session, place)
    elif cells := context.part_salvo(record).picks:
        await send_before_the_clock(context.session, fire_command(record, cells, fill=True))
