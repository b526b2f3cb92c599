"""The database's format, and the steps that lead to it. Most tables are in format 3's module."""

import sqlite3

from battleship_server.storage.migrations import format_1, format_2, format_3, format_4

APPLICATION_ID = 0x42534850

_STEPS = (format_1, format_2, format_3, format_4)
FORMAT = len(_STEPS)


def upgrade(db: sqlite3.Connection, found: int) -> None:
    """Bring a database up from the format that was found, in a transaction that is left open."""
    db.execute("BEGIN")
    for step in _STEPS[found:]:
        # Not `executescript`, which commits.
        for statement in step.SQL.split(";"):
            db.execute(statement)
        if hasattr(step, "carry_over"):
            step.carry_over(db)
    db.execute(f"PRAGMA user_version = {FORMAT}")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
