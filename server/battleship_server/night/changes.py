"""Commit, then tell: the one way that anything stored about a night changes."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from battleship_server.storage import Write
from battleship_server.storage.database import Database


class Change(NamedTuple):
    """What to store, and what then brings memory and the guests up to date."""

    writes: Sequence[Write]
    apply: Callable[[], None]


async def commit(db: Database, *changes: Change) -> None:
    """Store all of these or none. Nothing is applied, so nobody is told, until they are safe."""
    saved = db.commit(*(write for change in changes for write in change.writes))
    try:
        await asyncio.wait([saved])
    finally:
        # Even a cancelled caller keeps its locks until memory agrees with the disk again.
        # Otherwise the next move would be checked against a stale game, and spoil its log.
        if not saved.done():
            await asyncio.wait([saved])
        for change in () if saved.exception() else changes:
            change.apply()
    saved.result()
