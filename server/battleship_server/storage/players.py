"""Names, and the hashes of the tokens that own them."""

import hashlib
from typing import NamedTuple

from battleship_server.storage.database import Database, Write
from battleship_shared.text import name_key


class Player(NamedTuple):
    name: str
    removed: bool
    released_until: float


def by_token(db: Database, token: str) -> Player | None:
    return _find(db, "token_hash", _hashed(token))


def by_name(db: Database, name: str) -> Player | None:
    return _find(db, "key", name_key(name))


def new_tonight(db: Database) -> int:
    return int(db.rows("SELECT count(*) FROM players WHERE night = ?", db.night)[0][0])


def register(db: Database, name: str, token: str) -> Write:
    """Add a name, or hand a released one to a new token."""
    return (
        """INSERT INTO players (key, name, token_hash, night) VALUES (?, ?, ?, ?)
           ON CONFLICT (key) DO UPDATE SET token_hash = excluded.token_hash, released_until = 0""",
        (name_key(name), name, _hashed(token), db.night),
    )


def remove(name: str) -> Write:
    return "UPDATE players SET removed = 1, released_until = 0 WHERE key = ?", (name_key(name),)


def release(name: str, until: float) -> Write:
    statement = "UPDATE players SET removed = 0, released_until = ? WHERE key = ?"
    return statement, (until, name_key(name))


def _find(db: Database, column: str, value: str) -> Player | None:
    rows = db.rows(f"SELECT name, removed, released_until FROM players WHERE {column} = ?", value)
    return Player(*rows[0]) if rows else None


def _hashed(token: str) -> str:
    # A token is random, not a password, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
