"""The list of finished games."""

import time
from itertools import takewhile
from typing import NamedTuple

from battleship_server.engine.game import Game
from battleship_server.engine.moves import PlayerId
from battleship_server.storage import Write
from battleship_server.storage.database import Database
from battleship_shared.lobby import PAGE_OF_GAMES
from battleship_shared.view import Detail, Reason


class Result(NamedTuple):
    game: str
    rules: str
    tournament: str | None
    player0: PlayerId
    player1: PlayerId
    size: int
    head_start: bool
    turns: int
    ended_at: float
    reason: Reason
    detail: Detail | None
    winner: PlayerId | None


def add(db: Database, code: str, game: Game, tournament: str | None, computer: bool) -> Write:
    """The row for a game that has just ended. `outcomes.decide` fills in how."""
    statement = """INSERT INTO results
        (game, night, ended_at, rules, tournament, player0, player1, computer, size, head_start,
         turns)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    one, other, *_ = *game.players, None
    facts = game.rules.name, tournament, one, other, computer
    terms = game.rules.size, bool(game.head_start)
    return statement, (code, db.night, time.time(), *facts, *terms, len(game.volleys))


def latest(db: Database, player: PlayerId) -> str | None:
    query = """SELECT game FROM results WHERE id IN (
                   SELECT max(id) FROM results WHERE player0 = ?1
                   UNION SELECT max(id) FROM results WHERE player1 = ?1
                   UNION SELECT id FROM results WHERE game = (
                       SELECT game FROM members WHERE player = ?1 ORDER BY rowid DESC LIMIT 1)
               ) ORDER BY id DESC"""
    return next((game for (game,) in db.rows(query, player)), None)


def of(db: Database, code: str) -> Result | None:
    rows = db.rows(f"SELECT {', '.join(Result._fields)} FROM results WHERE game = ?", code)
    return Result(*rows[0]) if rows else None


def page(db: Database, before: str | None, night: int | None) -> list[Result]:
    """Of the games in which a shot was fired or someone won, newest first."""
    query = f"""SELECT {", ".join(Result._fields)} FROM results {worth_listing(night)}
                AND id < coalesce((SELECT id FROM results WHERE game = ?), 1e18)
                ORDER BY id DESC LIMIT ?"""
    return [Result(*row) for row in db.rows(query, before, PAGE_OF_GAMES)]


def worth_listing(night: int | None) -> str:
    """The SQL that picks those games, of one night or of all."""
    index, on = (
        ("results_of_night", f"night = {night:d}") if night else ("results_worth_listing", "1")
    )
    return f"INDEXED BY {index} WHERE (turns > 0 OR winner IS NOT NULL) AND {on}"


def wins_in_a_row(db: Database, player: PlayerId) -> int:
    """Tonight's, against people, up to now."""
    query = f"""SELECT winner FROM results {worth_listing(db.night)}
                AND winner AND NOT computer AND ? IN (player0, player1) ORDER BY id DESC LIMIT 99"""
    return len(list(takewhile(lambda row: row == (player,), db.rows(query, player))))
