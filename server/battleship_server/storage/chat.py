"""What was said at each table and in the lobby."""

from battleship_server.storage.database import Database, Write
from battleship_shared.messages import Chat

RECENT = 50


def append(db: Database, line: Chat) -> Write:
    return "INSERT INTO chat VALUES (NULL, ?, ?, ?, ?)", (line.game, db.night, line.name, line.text)


def recent(db: Database, game: str | None) -> tuple[Chat, ...]:
    """The last lines at a table or, for None, in tonight's lobby."""
    rows = db.rows(
        "SELECT name, text FROM chat WHERE game IS ? AND night >= ? ORDER BY id DESC LIMIT ?",
        *(game, 0 if game else db.night, RECENT),
    )
    return tuple(Chat(game=game, name=name, text=text) for name, text in reversed(rows))


def rename(old: str, new: str) -> Write:
    return "UPDATE chat SET name = ? WHERE name = ?", (new, old)
