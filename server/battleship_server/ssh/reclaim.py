"""Waiting at the door until a host, or a name's owner, gives that name to this guest."""

import asyncio

from battleship_server.engine.moves import PlayerId
from battleship_server.night.people.names import SignedIn
from battleship_server.night.people.reclaims import Reclaims
from battleship_server.ssh.terminal import Terminal
from battleship_server.ssh.visit import Visit


async def ask_for_name(
    reclaims: Reclaims, visit: Visit, terminal: Terminal, owner: PlayerId, token: str
) -> SignedIn:
    with reclaims.asking(owner, token) as reclaim:
        told = reclaims.told(reclaim)
        visit.put_off_deadline(told.time_left)
        terminal.say(told.text)
        giving_up = asyncio.create_task(terminal.ask("Waiting. To stop, press Enter."))
        giving_up.add_done_callback(lambda _: reclaim.settle(None))
        try:
            return await reclaims.outcome(reclaim)
        finally:
            if giving_up.cancel():
                terminal.say("")
                await asyncio.wait([giving_up])
            else:
                # This raises `Left` if they pressed Ctrl+C, or their input ended.
                giving_up.result()
