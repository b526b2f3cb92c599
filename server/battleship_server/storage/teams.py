"""Teams, their members in each game, and who called each cell of their volleys."""

import json
from collections.abc import Sequence

from battleship_server.engine.moves import PlayerId
from battleship_server.storage import Write
from battleship_server.storage.database import Database

USUAL_NAMES = "Red", "Blue"


def add(db: Database, names: Sequence[str], opener: PlayerId) -> dict[PlayerId, Write]:
    """Each new team's id, and the write that makes it."""
    [(first,)] = db.rows("SELECT max(id) + 1 FROM players")
    statement = "INSERT INTO players (id, name, named_by) VALUES (?, ?, ?)"
    return {id: (statement, (id, name, opener)) for id, name in enumerate(names, first)}


def unname(opener: PlayerId) -> Write:
    """Give the usual names to the teams that someone named. The second to sit down is Blue."""
    statement = """UPDATE players SET name = CASE WHEN id IN (
                       SELECT player1 FROM results
                       UNION SELECT json_extract(move, '$.player') FROM moves WHERE number = 1
                   ) THEN ?3 ELSE ?2 END WHERE named_by = ?1"""
    return statement, (opener, *USUAL_NAMES)


def members(db: Database, game: str) -> dict[PlayerId, int]:
    """Each member's seat, in the order that they joined."""
    return dict(db.rows("SELECT player, seat FROM members WHERE game = ? ORDER BY rowid", game))


def join(game: str, player: PlayerId, seat: int) -> Write:
    return "INSERT INTO members VALUES (?, ?, ?)", (game, player, seat)


def leave(game: str, player: PlayerId) -> Write:
    return "DELETE FROM members WHERE game = ? AND player = ?", (game, player)


def callers(db: Database, game: str) -> dict[int, Sequence[PlayerId | None]]:
    rows = db.rows("SELECT turn, players FROM callers WHERE game = ?", game)
    return {turn: json.loads(players) for turn, players in rows}


def add_callers(game: str, turn: int, players: Sequence[PlayerId | None]) -> Write:
    return "INSERT INTO callers VALUES (?, ?, ?)", (game, turn, json.dumps(players))
