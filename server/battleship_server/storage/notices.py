"""News for one player or for everyone, kept until it is stale; and the host's pause."""

import re
import time
from collections.abc import Callable
from typing import NamedTuple

from battleship_server.engine.moves import PlayerId
from battleship_server.storage import Write
from battleship_server.storage.database import Database

EVERYONE = 0
_FRESH_SECONDS = 10 * 60
_DISMISSED_SECONDS = 6 * 60 * 60
_MOST_AT_ONCE = 8
# No name or chat line can hold this character.
_MENTION = re.compile("\x1f([0-9]+)\x1f")


class News(NamedTuple):
    id: int
    kind: str
    text: str
    game: str | None
    tournament: str | None
    topic: str


def mention(player: PlayerId) -> str:
    """Stands for a player in a sentence that is kept, and so must follow a change of name."""
    return f"\x1f{player}\x1f"


def spell(text: str, name_of: Callable[[PlayerId], str]) -> str:
    return _MENTION.sub(lambda found: name_of(int(found[1])), text)


def post(
    to: PlayerId,
    kind: str,
    text: str,
    *,
    game: str | None = None,
    tournament: str | None = None,
    topic: str | None = None,
    seconds: float = _FRESH_SECONDS,
) -> Write:
    """It replaces earlier news on its topic, which is by default its game or tournament."""
    row = to, topic or game or tournament or kind, kind, text, game, tournament
    statement = "INSERT OR REPLACE INTO notices VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
    return statement, (*row, time.time() + seconds)


def withdraw(to: PlayerId, *, topic: str) -> Write:
    return "DELETE FROM notices WHERE player = ? AND topic = ?", (to, topic)


def withdraw_passing(to: PlayerId) -> Write:
    """Take back the news that means nothing once that player is in another game."""
    kinds = "'declined', 'challenge_off', 'placed', 'fired', 'asked_to_see'"
    return f"DELETE FROM notices WHERE player = ? AND kind IN ({kinds})", (to,)


def fresh(db: Database, to: PlayerId) -> list[News]:
    """The newest first."""
    query = f"""SELECT {", ".join(News._fields)} FROM notices WHERE player = ? AND expires_at > ?
                ORDER BY id DESC LIMIT {_MOST_AT_ONCE}"""
    return [News(*row) for row in db.rows(query, to, time.time())]


def announcement(db: Database) -> str | None:
    query = "SELECT text FROM notices WHERE player = ? AND topic = ? AND expires_at > ?"
    return next((text for (text,) in db.rows(query, EVERYONE, "announcement", time.time())), None)


def dismiss(player: PlayerId, notice: str) -> Write:
    row = player, notice, time.time() + _DISMISSED_SECONDS
    return "INSERT OR REPLACE INTO dismissals VALUES (?, ?, ?)", row


def dismissed(db: Database, player: PlayerId | None) -> set[str]:
    return {it for (it,) in db.rows("SELECT notice FROM dismissals WHERE player = ?", player)}


def fresh_ids(db: Database) -> list[int]:
    return [id for (id,) in db.rows("SELECT id FROM notices WHERE expires_at > ?", time.time())]


def clear(until: float) -> list[Write]:
    """Those that are stale by then."""
    tables = "notices", "dismissals"
    return [(f"DELETE FROM {table} WHERE expires_at <= ?", (until,)) for table in tables]


def is_paused(db: Database) -> bool:
    return bool(db.rows("SELECT paused FROM server")[0][0])


def set_paused(paused: bool) -> Write:
    return "UPDATE server SET paused = ?", (paused,)
