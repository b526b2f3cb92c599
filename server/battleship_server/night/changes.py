"""Commit, then tell: the one way that anything stored about a night changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from battleship_server.storage import Write
from battleship_server.storage.database import Database


class Change(NamedTuple):
    """What to store, and what then brings memory and the guests up to date."""

    writes: Sequence[Write]
    apply: Callable[[], None] = lambda: None


def together(*changes: Change) -> Change:
    def apply() -> None:
        for change in changes:
            change.apply()

    return Change([write for change in changes for write in change.writes], apply)


def commit(db: Database, *changes: Change) -> None:
    """Store all of these or none. Nothing is applied, so nobody is told, until they are safe."""
    everything = together(*changes)
    db.commit(*everything.writes)
    everything.apply()
