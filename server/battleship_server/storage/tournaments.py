"""Tournaments: a row for each, and a row for each pairing, so that a result rewrites only one."""

import json
from dataclasses import replace

from pydantic import TypeAdapter

from battleship_server.engine import brackets
from battleship_server.storage.database import Database, Write, damaged
from battleship_shared.lobby import Bracket, Pairing

_BRACKET = TypeAdapter(Bracket)
_PAIRING = TypeAdapter(Pairing)
# Kept in rows of their own, or worked out afresh.
_NOT_IN_THE_ROW = {"pairings", "table", "podium", "waits", "omitted_pairings"}


def current(db: Database) -> list[Bracket]:
    """Those that are unfinished or were won tonight, oldest first."""
    try:
        found = _select(db, "over = 0 OR night = ?", db.night)
    except ValueError:
        raise damaged(db.path, "a tournament is unreadable") from None
    return [bracket for bracket in found if not bracket.called_off]


def exists(db: Database, code: str) -> bool:
    return bool(db.rows("SELECT 1 FROM tournaments WHERE code = ?", code))


def load(db: Database, code: str) -> Bracket | None:
    return next(iter(_select(db, "code = ?", code)), None)


def mentioning(db: Database, name: str) -> list[Bracket]:
    return _select(db, "instr(bracket, ?)", json.dumps(name, ensure_ascii=False))


def save(db: Database, before: Bracket | None, after: Bracket) -> list[Write]:
    """Only the rows that differ."""
    writes: list[Write] = []
    if not before or _row(before) != _row(after):
        # One that was over already stays with the night on which it ended.
        statement = """INSERT INTO tournaments VALUES (?, ?, ?, ?) ON CONFLICT (code) DO UPDATE
            SET night = CASE WHEN over AND excluded.over THEN night ELSE excluded.night END,
                over = excluded.over, bracket = excluded.bracket"""
        values = after.tournament, db.night, brackets.is_over(after), _row(after)
        writes.append((statement, values))

    stored = before.pairings if before else ()
    for number, pairing in enumerate(after.pairings):
        was = stored[number] if number < len(stored) else None
        if pairing is not was and pairing != was:
            row = after.tournament, number, _PAIRING.dump_json(pairing).decode()
            writes.append(("INSERT OR REPLACE INTO pairings VALUES (?, ?, ?)", row))
    return writes


def delete(code: str) -> Write:
    """Only for one that has not started, and so has no pairings."""
    return "DELETE FROM tournaments WHERE code = ?", (code,)


def _row(bracket: Bracket) -> str:
    return _BRACKET.dump_json(bracket, exclude=_NOT_IN_THE_ROW).decode()


def _select(db: Database, condition: str, value: object) -> list[Bracket]:
    rows = db.rows(f"SELECT bracket FROM tournaments WHERE {condition} ORDER BY rowid", value)
    return [_with_pairings(db, _BRACKET.validate_json(row)) for (row,) in rows]


def _with_pairings(db: Database, bracket: Bracket) -> Bracket:
    query = "SELECT pairing FROM pairings WHERE tournament = ? ORDER BY number"
    pairings = tuple(_PAIRING.validate_json(row) for (row,) in db.rows(query, bracket.tournament))
    if bracket.started and not pairings:
        raise ValueError("a started tournament has pairings")
    return brackets.settle(replace(bracket, pairings=pairings))
