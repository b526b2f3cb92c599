"""What was said at each table and in the lobby."""

from battleship_server.engine.moves import PlayerId
from battleship_server.storage import Write
from battleship_server.storage.database import Database

RECENT = 50


def append(db: Database, game: str | None, player: PlayerId, text: str) -> Write:
    return "INSERT INTO chat VALUES (NULL, ?, ?, ?, ?)", (game, db.night, player, text)


def recent(db: Database, game: str | None, *, of_any_night: bool) -> list[tuple[PlayerId, str]]:
    """The last lines at a table or, for None, in the lobby."""
    query = """SELECT player, text FROM chat WHERE game IS ? AND night >= ?
               ORDER BY night DESC, id DESC LIMIT ?"""
    return db.rows(query, game, 0 if of_any_night else db.night, RECENT)[::-1]
