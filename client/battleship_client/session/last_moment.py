"""Sending a move when the clock is about to run out, or may run out before it arrives."""

import asyncio

from battleship_client.errors import CommandFailed
from battleship_client.session.session import Session
from battleship_shared.commands import Fire, Place

_GLANCE_SECONDS = 0.05


async def fire(session: Session, shot: Fire) -> None:
    """Send the player's own shot, which waits out any break in the connection."""
    try:
        await session.request(shot)
    except CommandFailed:
        if any(
            it.timed_out for it in session.games.records[shot.game].view.volleys[shot.turn :][:1]
        ):
            raise CommandFailed("Your time ran out before that shot arrived.") from None
        raise


async def send_before_the_clock(session: Session, move: Fire | Place) -> bool:
    """Send a move, and say whether it was accepted. It is dropped if the connection breaks.

    A server that comes back gives the whole allowance again, and the choice with it.
    """
    sending = asyncio.create_task(session.request(move))
    try:
        while session.online and not sending.done():
            await asyncio.wait([sending], timeout=_GLANCE_SECONDS)
        if sending.done():
            sending.result()
        return sending.done()
    finally:
        sending.cancel()
