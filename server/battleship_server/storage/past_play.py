"""One player's latest games: for Admiral's memory, their own fleets, and how their aim is going."""

from typing import NamedTuple

from battleship_server.engine.moves import PlayerId
from battleship_server.storage import Write
from battleship_server.storage.database import Database

_LOOKED_AT = 100


class Played(NamedTuple):
    game: str
    rules: str
    size: int
    turns: int
    opponent: PlayerId
    shots_to_sink: int | None
    """Only if this player sank the fleet."""
    is_scored: bool
    aim_score: int | None
    """None until it is scored, and if they chose no shots."""


def latest(db: Database, player: PlayerId) -> list[Played]:
    """Their last hundred games in which a shot was fired, newest first."""
    on_seat = f"""SELECT * FROM (SELECT * FROM results WHERE player{{}} = ?1 AND turns > 0
                                 ORDER BY id DESC LIMIT {_LOOKED_AT})""".format
    query = f"""SELECT played.game, rules, size, turns, player0 + player1 - ?1,
                    CASE WHEN sinker = ?1 THEN shots END, player IS NOT NULL, score
                FROM ({on_seat(0)} UNION ALL {on_seat(1)}) AS played
                LEFT JOIN aim_scores ON aim_scores.game = played.game AND player = ?1
                ORDER BY id DESC LIMIT {_LOOKED_AT}"""
    return [Played(*row) for row in db.rows(query, player)]


def keep_score(game: str, player: PlayerId, score: int | None) -> Write:
    return "INSERT OR REPLACE INTO aim_scores VALUES (?, ?, ?)", (player, game, score)
