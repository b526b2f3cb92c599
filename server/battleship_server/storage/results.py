"""How games ended: the list of past games, and the standings."""

import time
from collections import Counter, defaultdict

from battleship_server.engine import feats
from battleship_server.engine.game import Game
from battleship_server.storage import games
from battleship_server.storage.database import Database, Write
from battleship_shared.lobby import PAGE_OF_GAMES, HeadToHead, PastGame, Standing
from battleship_shared.rules import level_of
from battleship_shared.text import name_key

LOSER = "CASE winner WHEN player0 THEN player1 ELSE player0 END"


def record(db: Database, code: str, game: Game) -> Write:
    """A result, or the host's correction of one."""
    assert game.ending
    winner, reason = game.ending.winner, game.ending.reason
    one, other, *_ = *game.names, None
    return (
        """INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (game) DO UPDATE
           SET reason = excluded.reason, winner = excluded.winner,
               shots = excluded.shots, margin = excluded.margin""",
        (
            *(code, db.night, time.time(), game.rules.name, one, other),
            any(map(level_of, game.names)),
            len(game.volleys),
            reason,
            None if winner is None else game.names[winner],
            game.shots_to_win,
            *_feats(game),
        ),
    )


def missing_feats(db: Database) -> list[Write]:
    """Complete the results that format 1 stored. An unreadable game has no feats."""
    writes: list[Write] = []
    for (code,) in db.rows("SELECT game FROM results WHERE run0 IS NULL AND NOT computer"):
        try:
            stored = games.load(db, code)
        except games.Unreadable:
            stored = None
        found = _feats(stored.game) if stored else (0, 0, None)
        statement = "UPDATE results SET run0 = ?, run1 = ?, margin = ? WHERE game = ?"
        writes.append((statement, (*found, code)))
    return writes


def rename(old: str, new: str) -> list[Write]:
    return [
        (f"UPDATE results SET {column} = ? WHERE {column} = ?", (new, old))
        for column in ("player0", "player1", "winner")
    ]


def latest(db: Database, name: str) -> str | None:
    rows = db.rows(
        "SELECT game FROM results WHERE player0 = ? OR player1 = ? ORDER BY id DESC LIMIT 1",
        *(name, name),
    )
    return rows[0][0] if rows else None


def past_games(db: Database, before: str | None) -> tuple[PastGame, ...]:
    """A page of the games in which a shot was fired or someone won, newest first."""
    rows = db.rows(
        """SELECT game, rules, player0, player1, turns, ended_at, reason, winner,
               (SELECT json_extract(setup, '$.tournament') FROM games
                WHERE code = game AND json_valid(setup))
           FROM results WHERE (turns > 0 OR winner IS NOT NULL)
           AND id < coalesce((SELECT id FROM results WHERE game = ?), 1e18)
           ORDER BY id DESC LIMIT ?""",
        *(before, PAGE_OF_GAMES),
    )
    return tuple(PastGame(game, rules, (a, b), *rest) for game, rules, a, b, *rest in rows)


def standings(db: Database, night: int | None, computer: bool) -> tuple[Standing, ...]:
    """For that night or all time: by most wins, then fewest losses, then fewest shots."""
    wins: defaultdict[str, Counter[str]] = defaultdict(Counter)
    losses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    fewest: dict[str, int] = {}
    for winner, loser, meetings, shots in db.rows(
        f"""SELECT winner, {LOSER} AS loser, count(*), min(shots)
           FROM results WHERE night >= ? AND computer = ? AND winner IS NOT NULL
           GROUP BY winner, loser""",
        *(night or 0, computer),
    ):
        wins[winner][loser] = losses[loser][winner] = meetings
        if shots:
            fewest[winner] = min(shots, fewest.get(winner, shots))

    def standing(name: str) -> Standing:
        won, lost = wins[name], losses[name]
        against = tuple(HeadToHead(n, won[n], lost[n]) for n in sorted({*won, *lost}))
        return Standing(name, won.total(), lost.total(), against, fewest.get(name))

    def rank(row: Standing) -> tuple[int, int, float, str]:
        return -row.wins, row.losses, row.fewest_shots or float("inf"), name_key(row.name)

    return tuple(sorted(map(standing, {*wins, *losses}), key=rank))


def _feats(game: Game) -> tuple[int, int, int | None]:
    return feats.longest_run(game, 0), feats.longest_run(game, 1), feats.margin(game)
