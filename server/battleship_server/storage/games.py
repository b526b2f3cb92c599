"""The rows that hold each game."""

from battleship_server.engine.moves import Move
from battleship_server.storage import Write, logs
from battleship_server.storage.database import Database
from battleship_server.storage.logs import Setup, Stored


def exists(db: Database, code: str) -> bool:
    return bool(db.rows("SELECT 1 FROM games WHERE code = ?", code))


def unfinished(db: Database) -> list[str]:
    return [code for (code,) in db.rows("SELECT code FROM games WHERE over = 0 ORDER BY rowid")]


def load(db: Database, code: str) -> Stored | None:
    for setup, folded in db.rows("SELECT setup, log FROM games WHERE code = ?", code):
        return logs.replay(setup, folded, _unfolded(db, code))
    return None


def create(code: str, setup: Setup) -> Write:
    return "INSERT INTO games (code, setup) VALUES (?, ?)", (code, logs.setup_line(setup))


def append(code: str, number: int, move: Move) -> Write:
    return "INSERT INTO moves VALUES (?, ?, ?)", (code, number, logs.line(move))


def finish(db: Database, code: str, last: Move) -> list[Write]:
    """Fold the moves into one row, so that old games slow neither play nor the start-up check."""
    log = logs.fold([*_unfolded(db, code), logs.line(last)])
    return [
        ("UPDATE games SET over = 1, log = ? WHERE code = ?", (log, code)),
        ("DELETE FROM moves WHERE game = ?", (code,)),
    ]


def _unfolded(db: Database, code: str) -> list[str]:
    return [m for (m,) in db.rows("SELECT move FROM moves WHERE game = ? ORDER BY number", code)]
