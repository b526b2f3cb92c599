"""Names, and the hashes of the tokens and link codes that own them."""

import hashlib
import time
from typing import NamedTuple

from battleship_server.storage.database import Database, Write
from battleship_shared.text import name_key


class Player(NamedTuple):
    name: str
    removed: bool
    released_until: float


def by_name(db: Database, name: str) -> Player | None:
    return _find(db, "?", name_key(name))


def by_token(db: Database, token: str) -> Player | None:
    return _find(db, "(SELECT player FROM tokens WHERE hash = ?)", _hashed(token))


def by_link(db: Database, link: str) -> Player | None:
    """The owner of a link code that is still good."""
    key = "(SELECT player FROM links WHERE hash = ? AND expires_at > ?)"
    return _find(db, key, _hashed(link), time.time())


def came_from_link(db: Database, token: str, link: str) -> bool:
    query = "SELECT 1 FROM tokens WHERE hash = ? AND link = ?"
    return bool(db.rows(query, _hashed(token), _hashed(link)))


def new_tonight(db: Database) -> int:
    return int(db.rows("SELECT count(*) FROM players WHERE night = ?", db.night)[0][0])


def register(db: Database, name: str, token: str) -> list[Write]:
    """Add a name, or hand a released one to a new token and to no other."""
    key = name_key(name)
    player = """INSERT INTO players (key, name, night) VALUES (?, ?, ?)
                ON CONFLICT (key) DO UPDATE SET released_until = 0"""
    return [
        (player, (key, name, db.night)),
        ("DELETE FROM links WHERE player = ?", (key,)),
        ("DELETE FROM tokens WHERE player = ?", (key,)),
        ("INSERT INTO tokens VALUES (?, ?, NULL)", (_hashed(token), key)),
    ]


def offer_link(name: str, link: str, expires_at: float) -> list[Write]:
    return [
        ("DELETE FROM links WHERE expires_at <= ?", (time.time(),)),
        ("INSERT INTO links VALUES (?, ?, ?)", (_hashed(link), name_key(name), expires_at)),
    ]


def use_link(name: str, link: str, token: str) -> list[Write]:
    return [
        ("DELETE FROM links WHERE hash = ?", (_hashed(link),)),
        ("INSERT INTO tokens VALUES (?, ?, ?)", (_hashed(token), name_key(name), _hashed(link))),
    ]


def rename(old: str, new: str) -> list[Write]:
    keys = name_key(new), name_key(old)
    return [
        ("UPDATE players SET name = ?, released_until = 0, key = ? WHERE key = ?", (new, *keys)),
        ("UPDATE tokens SET player = ? WHERE player = ?", keys),
        ("UPDATE links SET player = ? WHERE player = ?", keys),
        ("UPDATE ssh_words SET name_key = ? WHERE name_key = ?", keys),
    ]


def remove(name: str) -> Write:
    return "UPDATE players SET removed = 1, released_until = 0 WHERE key = ?", (name_key(name),)


def release(name: str, until: float) -> Write:
    statement = "UPDATE players SET removed = 0, released_until = ? WHERE key = ?"
    return statement, (until, name_key(name))


def _find(db: Database, key: str, *values: object) -> Player | None:
    rows = db.rows(f"SELECT name, removed, released_until FROM players WHERE key = {key}", *values)
    return Player(*rows[0]) if rows else None


def _hashed(token: str) -> str:
    # A token is random, not a password, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
