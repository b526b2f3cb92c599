"""What was said at each table and in the lobby."""

from battleship_server.engine.moves import PlayerId
from battleship_server.storage import Write
from battleship_server.storage.database import Database

RECENT = 50


def append(db: Database, game: str | None, player: PlayerId, text: str) -> Write:
    """A line that was on its way as its speaker was removed or forgotten is dropped."""
    statement = (
        "INSERT INTO chat SELECT NULL, ?, ?, id, ? FROM players WHERE id = ? AND NOT removed"
    )
    return statement, (game, db.night, text, player)


def recent(db: Database, game: str | None, *, of_any_night: bool) -> list[tuple[PlayerId, str]]:
    """The last lines at a table or, for None, in the lobby."""
    query = """SELECT player, text FROM chat WHERE game IS ? AND night >= ?
               ORDER BY night DESC, id DESC LIMIT ?"""
    return db.rows(query, game, 0 if of_any_night else db.night, RECENT)[::-1]
