"""Each game's setup and its log of moves."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter

from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Move, Sit
from battleship_server.storage.database import Database, Write
from battleship_shared.errors import Refusal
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

    def replay(self, log: Sequence[Move]) -> Game:
        start = Game(self.rules, self.first, must_be_won=self.tournament is not None)
        return reduce(play, log, start)


class Stored(NamedTuple):
    setup: Setup
    game: Game
    moves: int
    """How long its log is."""


class Unreadable(Exception):
    """A log that does not replay. It carries no details, which would quote the fleets."""


_SETUP = TypeAdapter(Setup)
_MOVE: TypeAdapter[Move] = TypeAdapter(Annotated[Move, Field(discriminator="kind")])


def exists(db: Database, code: str) -> bool:
    return bool(db.rows("SELECT 1 FROM games WHERE code = ?", code))


def unfinished(db: Database) -> list[str]:
    return [code for (code,) in db.rows("SELECT code FROM games WHERE over = 0 ORDER BY rowid")]


def load(db: Database, code: str) -> Stored | None:
    for stored_setup, folded in db.rows("SELECT setup, log FROM games WHERE code = ?", code):
        try:
            setup = _SETUP.validate_json(stored_setup)
            lines = [*_folded(folded), *_unfolded(db, code)]
            log = list(_under_present_names(db, code, map(_MOVE.validate_json, lines)))
            return Stored(setup, setup.replay(log), len(log))
        except (ValueError, LookupError, Refusal):
            raise Unreadable from None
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


def rename(old: str, new: str) -> list[Write]:
    """To be committed before the results are renamed, since it finds games through them."""
    live = "SELECT code FROM games WHERE over = 0"
    seats = f"UPDATE moves SET move = ? WHERE game IN ({live}) AND move = ?"
    challenges = f"""UPDATE games SET setup = json_set(setup, '$.invited', ?)
        WHERE code IN ({live} UNION SELECT game FROM results WHERE player1 = ? OR player1 IS NULL)
        AND json_extract(setup, '$.invited') = ?"""
    return [(seats, (_line(Sit(new)), _line(Sit(old)))), (challenges, (new, old, old))]


def _under_present_names(db: Database, code: str, log: Iterator[Move]) -> Iterator[Move]:
    """A folded log is never rewritten. Its result follows the players' renames instead."""
    rows = db.rows("SELECT player0, player1 FROM results WHERE game = ?", code)
    names = list(rows[0]) if rows else []
    for move in log:
        yield Sit(names.pop(0)) if names and isinstance(move, Sit) else move


def _folded(log: bytes | None) -> list[str]:
    try:
        return zlib.decompress(log).decode().split("\n") if log else []
    except (zlib.error, TypeError):
        raise ValueError("the log is not compressed text") from None


def _unfolded(db: Database, code: str) -> list[str]:
    return [m for (m,) in db.rows("SELECT move FROM moves WHERE game = ? ORDER BY number", code)]


def _line(move: Move) -> str:
    return _MOVE.dump_json(move).decode()
