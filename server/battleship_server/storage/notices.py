"""What the host has told the whole room: a pause, and the latest announcement."""

from typing import NamedTuple

from battleship_server.storage.database import Database, Write


class Announcement(NamedTuple):
    text: str
    made_at: float


def is_paused(db: Database) -> bool:
    return bool(db.rows("SELECT paused FROM server")[0][0])


def set_paused(paused: bool) -> Write:
    return "UPDATE server SET paused = ?", (paused,)


def announcement(db: Database) -> Announcement | None:
    rows = db.rows("SELECT announcement, announced_at FROM server WHERE announcement IS NOT NULL")
    return Announcement(*rows[0]) if rows else None


def set_announcement(latest: Announcement | None) -> Write:
    return "UPDATE server SET announcement = ?, announced_at = ?", latest or (None, None)
