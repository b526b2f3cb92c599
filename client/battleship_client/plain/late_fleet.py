"""Sending the fleet that a person was arranging, before the clock picks one for them."""

import asyncio
from contextlib import suppress

from battleship_client.errors import CommandFailed
from battleship_client.model.fleet_draft import FleetDraft
from battleship_client.session.last_moment import send_before_the_clock
from battleship_client.session.session import Session
from battleship_shared.commands import Place

_TICK_SECONDS = 0.25

_watches: dict[FleetDraft, asyncio.Task[None]] = {}


def place_in_time(session: Session, code: str, draft: FleetDraft) -> None:
    if draft not in _watches:
        _watches[draft] = asyncio.create_task(_watch(session, code, draft))
        _watches[draft].add_done_callback(lambda _: _watches.pop(draft))


async def _watch(session: Session, code: str, draft: FleetDraft) -> None:
    while (record := session.games.records[code]).is_placing:
        if session.online and record.must_place and record.is_last_moment:
            with suppress(CommandFailed):
                await send_before_the_clock(session, Place(game=code, fleet=draft.fleet, mend=True))
        await asyncio.sleep(_TICK_SECONDS)
