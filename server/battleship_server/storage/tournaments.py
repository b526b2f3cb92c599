"""Tournaments, each kept whole as its bracket."""

from pydantic import TypeAdapter

from battleship_server.storage.database import Database, Write, damaged
from battleship_shared.lobby import Bracket

_BRACKET = TypeAdapter(Bracket)


def current(db: Database) -> list[Bracket]:
    """Those that are unfinished or were won tonight, oldest first."""
    query = "SELECT bracket FROM tournaments WHERE over = 0 OR night = ? ORDER BY rowid"
    try:
        return [_BRACKET.validate_json(bracket) for (bracket,) in db.rows(query, db.night)]
    except ValueError:
        raise damaged(db.path, "a tournament is unreadable") from None


def load(db: Database, code: str) -> Bracket | None:
    rows = db.rows("SELECT bracket FROM tournaments WHERE code = ?", code)
    return _BRACKET.validate_json(rows[0][0]) if rows else None


def save(db: Database, bracket: Bracket) -> Write:
    document = _BRACKET.dump_json(bracket).decode()
    return (
        """INSERT INTO tournaments VALUES (?, ?, ?, ?) ON CONFLICT (code) DO UPDATE
           SET night = excluded.night, over = excluded.over, bracket = excluded.bracket""",
        (bracket.tournament, db.night, bracket.champion is not None, document),
    )


def delete(code: str) -> Write:
    return "DELETE FROM tournaments WHERE code = ?", (code,)
