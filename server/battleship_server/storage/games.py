"""Each game's setup and its log of moves."""

import zlib
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, TypeAdapter

from battleship_server.engine.moves import Move
from battleship_server.storage.database import Database, Write
from battleship_shared.rules import Rules
from battleship_shared.view import Timing


@dataclass(frozen=True, slots=True)
class Setup:
    """What was settled before the first move, the coin toss included."""

    rules: Rules
    first: int
    clock: Timing | None = None
    invited: str | None = None
    tournament: str | None = None
    score: tuple[int, int] = (0, 0)


_SETUP = TypeAdapter(Setup)
_MOVE: TypeAdapter[Move] = TypeAdapter(Annotated[Move, Field(discriminator="kind")])


def exists(db: Database, code: str) -> bool:
    return bool(db.rows("SELECT 1 FROM games WHERE code = ?", code))


def unfinished(db: Database) -> list[str]:
    return [code for (code,) in db.rows("SELECT code FROM games WHERE over = 0 ORDER BY rowid")]


def load(db: Database, code: str) -> tuple[Setup, list[Move]] | None:
    for setup, log in db.rows("SELECT setup, log FROM games WHERE code = ?", code):
        lines = [*_folded(log), *_unfolded(db, code)]
        return _SETUP.validate_json(setup), [_MOVE.validate_json(line) for line in lines]
    return None


def create(code: str, setup: Setup) -> Write:
    return "INSERT INTO games (code, setup) VALUES (?, ?)", (code, _SETUP.dump_json(setup).decode())


def append(code: str, number: int, move: Move) -> Write:
    return "INSERT INTO moves VALUES (?, ?, ?)", (code, number, _line(move))


def finish(db: Database, code: str, last: Move) -> list[Write]:
    """Fold the moves into one row, so that old games slow neither play nor the start-up check."""
    log = zlib.compress("\n".join([*_unfolded(db, code), _line(last)]).encode())
    return [
        ("UPDATE games SET over = 1, log = ? WHERE code = ?", (log, code)),
        ("DELETE FROM moves WHERE game = ?", (code,)),
    ]


def _folded(log: bytes | None) -> list[str]:
    try:
        return zlib.decompress(log).decode().split("\n") if log else []
    except (zlib.error, TypeError):
        raise ValueError("the log is not compressed text") from None


def _unfolded(db: Database, code: str) -> list[str]:
    return [m for (m,) in db.rows("SELECT move FROM moves WHERE game = ? ORDER BY number", code)]


def _line(move: Move) -> str:
    return _MOVE.dump_json(move).decode()
