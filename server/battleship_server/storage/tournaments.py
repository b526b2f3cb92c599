"""Tournaments: a row for each, and a row for each pairing, so that a result rewrites only one."""

import json

from pydantic import BaseModel

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments import steps
from battleship_server.engine.tournaments.formats import FORMATS
from battleship_server.engine.tournaments.tournament import Pairing, Tournament
from battleship_server.storage import Write
from battleship_server.storage.database import Database, damaged
from battleship_shared.rules import Rules
from battleship_shared.view import Timing


class _State(BaseModel, from_attributes=True):
    """What a tournament's row holds as JSON. The rest is in columns, or is worked out afresh."""

    rules: Rules
    clock: Timing | None
    organiser: PlayerId
    entrants: tuple[PlayerId, ...]
    withdrawn: tuple[PlayerId, ...]
    substitutions: tuple[tuple[PlayerId, PlayerId], ...]
    started: bool
    called_off: bool = False
    closed: bool = False
    finished_at: float | None = None
    queue: tuple[PlayerId, ...] = ()
    time_left: float | None = None
    until: float | None = None
    length: float | None = None
    last_games: bool = False
    is_final: bool = False


def current(db: Database) -> list[Tournament]:
    """Those that are unfinished or were won tonight, oldest first."""
    try:
        found = _select(db, "over = 0 OR night = ?", db.night)
    except (ValueError, LookupError):
        raise damaged(db.path, "a tournament is unreadable") from None
    return [tournament for tournament in found if not tournament.called_off]


def ended_on(db: Database, night: int) -> list[Tournament]:
    """The last few, oldest first."""
    condition = """rowid IN (SELECT rowid FROM tournaments WHERE night = ? AND over
                             ORDER BY rowid DESC LIMIT 10)"""
    return _select(db, condition, night)


def exists(db: Database, code: str) -> bool:
    return bool(db.rows("SELECT 1 FROM tournaments WHERE code = ?", code))


def load(db: Database, code: str) -> Tournament | None:
    return next(iter(_select(db, "code = ?", code)), None)


def save(db: Database, before: Tournament | None, after: Tournament) -> list[Write]:
    """Its row, and the pairings that differ."""
    # One that was over already stays with the night on which it ended.
    statement = """INSERT INTO tournaments VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE
        SET night = CASE WHEN over AND excluded.over THEN night ELSE excluded.night END,
            over = excluded.over, state = excluded.state, champions = excluded.champions"""
    state = _State.model_validate(after).model_dump_json()
    champions = json.dumps(after.podium[0] if after.podium else [])
    writes: list[Write] = [
        (statement, (after.code, db.night, after.is_over, after.format.name, state, champions))
    ]

    stored = before.pairings if before else ()
    for number, pairing in enumerate(after.pairings):
        if number >= len(stored) or pairing != stored[number]:
            row = after.code, number, pairing.round, *pairing.players, *pairing[2:]
            writes.append((f"INSERT OR REPLACE INTO pairings VALUES (?{', ?' * 10})", row))
    return writes


def delete(code: str) -> Write:
    """Only for one that has not started, and so has no pairings."""
    return "DELETE FROM tournaments WHERE code = ?", (code,)


def _select(db: Database, condition: str, value: object) -> list[Tournament]:
    query = f"SELECT code, format, state FROM tournaments WHERE {condition} ORDER BY rowid"
    return [_whole(db, *row) for row in db.rows(query, value)]


def _whole(db: Database, code: str, format: str, stored_state: str) -> Tournament:
    rows = db.rows("SELECT * FROM pairings WHERE tournament = ? ORDER BY number", code)
    pairings = tuple(Pairing(round, (one, other), *rest) for _, _, round, one, other, *rest in rows)
    state = _State.model_validate_json(stored_state)
    if state.started and not pairings and not FORMATS[format].is_arena:
        raise ValueError("a drawn tournament has pairings")
    return steps.recompute(Tournament(code, FORMATS[format], pairings=pairings, **dict(state)))
