"""Players, and the hashes of the tokens and link codes that sign them in."""

import hashlib
import time
from typing import NamedTuple

from battleship_server.engine.moves import PlayerId
from battleship_server.storage import Write, teams
from battleship_server.storage.database import Database
from battleship_shared.rules import Level
from battleship_shared.text import FORMER_PLAYER, name_key


class Player(NamedTuple):
    id: PlayerId
    name: str
    level: Level | None
    """A computer's. None for a person."""
    removed: bool
    named_by: PlayerId | None
    """A team's opener. None for a person or a computer."""

    @property
    def is_person(self) -> bool:
        return not (self.level or self.named_by)

    @property
    def is_forgotten(self) -> bool:
        return self.removed and self.name == FORMER_PLAYER


def by_id(db: Database, player: PlayerId) -> Player:
    return _select(db, "id = ?", player)[0]


def by_name(db: Database, name: str) -> Player | None:
    """Names that were stored before they counted as alike share a key. Spelling tells which."""
    return _first(db, "key = ? ORDER BY name = ? DESC, id", name_key(name), name.strip())


def by_token(db: Database, token: str) -> Player | None:
    return _first(db, "id = (SELECT player FROM tokens WHERE hash = ?)", hashed(token))


def by_link(db: Database, link: str) -> Player | None:
    """The owner of a link code that is still good."""
    condition = "id = (SELECT player FROM links WHERE hash = ? AND expires_at > ?)"
    return _first(db, condition, hashed(link), time.time())


def came_from_link(db: Database, token: str, link: str) -> bool:
    query = "SELECT 1 FROM tokens WHERE hash = ? AND link = ?"
    return bool(db.rows(query, hashed(token), hashed(link)))


def newest(db: Database, most: int) -> list[PlayerId]:
    return [id for (id,) in db.rows("SELECT id FROM players ORDER BY id DESC LIMIT ?", most)]


def new_tonight(db: Database) -> int:
    return int(db.rows("SELECT count(*) FROM players WHERE night = ?", db.night)[0][0])


def add(db: Database, name: str, token: str) -> list[Write]:
    return [
        (
            "INSERT INTO players (name, key, night) VALUES (?, ?, ?)",
            (name, name_key(name), db.night),
        ),
        ("INSERT INTO tokens (hash, player) VALUES (?, last_insert_rowid())", (hashed(token),)),
    ]


def add_computer(name: str, level: Level) -> Write:
    return "INSERT INTO players (name, key, level) VALUES (?, ?, ?)", (name, name_key(name), level)


def add_token(player: PlayerId, token: str) -> Write:
    return "INSERT OR IGNORE INTO tokens (hash, player) VALUES (?, ?)", (hashed(token), player)


def offer_link(player: PlayerId, link: str, expires_at: float) -> list[Write]:
    return [
        ("DELETE FROM links WHERE expires_at <= ?", (time.time(),)),
        ("INSERT INTO links VALUES (?, ?, ?)", (hashed(link), player, expires_at)),
    ]


def use_link(player: PlayerId, link: str, token: str) -> list[Write]:
    statement = "INSERT INTO tokens (hash, player, link) VALUES (?, ?, ?)"
    return [
        ("DELETE FROM links WHERE hash = ?", (hashed(link),)),
        (statement, (hashed(token), player, hashed(link))),
    ]


def rename(player: PlayerId, name: str) -> Write:
    return "UPDATE players SET name = ?, key = ? WHERE id = ?", (name, name_key(name), player)


def forget(player: Player) -> list[Write]:
    """What is left is the id, for opponents' results, and its tokens' hashes, to sign them out."""
    statement = "UPDATE players SET name = ?, key = NULL, removed = 1 WHERE id = ?"
    tables = "links", "ssh_words", "chat", "notices", "dismissals", "aim_scores"
    return [
        (statement, (FORMER_PLAYER, player.id)),
        teams.unname(player.id),
        ("UPDATE tokens SET link = NULL, host_since = NULL WHERE player = ?", (player.id,)),
        ("DELETE FROM ssh_words WHERE name_key = ?", (name_key(player.name),)),
        *((f"DELETE FROM {table} WHERE player = ?", (player.id,)) for table in tables),
        ("UPDATE server SET needs_vacuum = 1", ()),
    ]


def set_removed(player: PlayerId, removed: bool) -> Write:
    return "UPDATE players SET removed = ? WHERE id = ?", (removed, player)


def _first(db: Database, condition: str, *values: object) -> Player | None:
    return next(iter(_select(db, condition, *values)), None)


def _select(db: Database, condition: str, *values: object) -> list[Player]:
    query = f"SELECT {', '.join(Player._fields)} FROM players WHERE {condition}"
    return [Player(*row) for row in db.rows(query, *values)]


def hashed(token: str) -> str:
    # A token is random, not a password, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
