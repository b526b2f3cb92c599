"""The night's awards, from the results of games between people."""

from collections.abc import Iterator
from typing import Any

from battleship_server.storage.database import Database
from battleship_server.storage.results import LOSER
from battleship_shared.lobby import NightAward
from battleship_shared.text import count


def awards(db: Database, night: int | None) -> Iterator[NightAward]:
    """For that night or all time. Of two equal feats, the earlier keeps the award."""

    def best(columns: str, condition: str, order: str) -> list[Any]:
        query = f"""SELECT game, {columns} FROM results
                    WHERE night >= ? AND NOT computer AND winner IS NOT NULL AND {condition}
                    ORDER BY {order}, id LIMIT 1"""
        return db.rows(query, night or 0)

    for game, winner, loser, shots in best(f"winner, {LOSER}, shots", "shots", "shots"):
        detail = f"{count(shots, 'shot')} against {loser}"
        yield NightAward("fewest-shots", "Fewest shots", winner, detail, game)

    columns = "CASE WHEN run0 >= run1 THEN player0 ELSE player1 END, max(run0, run1) AS run"
    for game, name, run in best(columns, "run > 1", "run DESC"):
        yield NightAward("longest-run", "Longest run of hits", name, f"{run} in a row", game)

    for game, winner, loser, margin in best(f"winner, {LOSER}, margin", "margin", "margin"):
        detail = f"beat {loser} by {count(margin, 'hit')}"
        yield NightAward("closest-game", "Closest game", winner, detail, game)
