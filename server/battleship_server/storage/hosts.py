"""The devices that are hosts, and the links that make them so. A device is its token's hash."""

import time

from battleship_server.engine.moves import PlayerId
from battleship_server.storage import Write
from battleship_server.storage.database import Database
from battleship_server.storage.players import hashed


def devices(db: Database) -> list[tuple[str, PlayerId, float]]:
    """Each with its owner, and since when it has been a host."""
    query = "SELECT hash, player, host_since FROM tokens WHERE host_since IS NOT NULL ORDER BY 3"
    return db.rows(query)


def is_host(db: Database, device: str) -> bool:
    return bool(db.rows("SELECT 1 FROM tokens WHERE hash = ? AND host_since IS NOT NULL", device))


def is_good(db: Database, link: str) -> bool:
    """A link that a device made is good only while that device is a host."""
    query = """SELECT 1 FROM host_links WHERE hash = ? AND expires_at > ? AND (
                   maker IS NULL OR EXISTS (
                       SELECT 1 FROM tokens JOIN players ON id = player
                       WHERE tokens.hash = maker AND host_since IS NOT NULL AND NOT removed))"""
    return bool(db.rows(query, hashed(link), time.time()))


def offer_link(link: str, expires_at: float, maker: str | None) -> list[Write]:
    """`maker` is the device that asked, or None for the host key."""
    return [
        ("DELETE FROM host_links WHERE expires_at <= ?", (time.time(),)),
        ("INSERT INTO host_links VALUES (?, ?, ?)", (hashed(link), expires_at, maker)),
    ]


def use_link(link: str, device: str) -> list[Write]:
    return [
        ("DELETE FROM host_links WHERE hash = ?", (hashed(link),)),
        ("UPDATE tokens SET host_since = ? WHERE hash = ?", (time.time(), device)),
    ]


def revoke(device: str) -> Write:
    return "UPDATE tokens SET host_since = NULL WHERE hash = ?", (device,)
