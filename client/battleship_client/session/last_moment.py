"""Sending a move for a player whose clock is about to run out."""

import asyncio

from battleship_client.session.session import Session
from battleship_shared.commands import Fire, Place

_GLANCE_SECONDS = 0.05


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
