"""The nights on which a game was played."""

from collections.abc import Iterator
from datetime import datetime

from battleship_server.storage import Write, standings
from battleship_server.storage.database import Database
from battleship_shared.lobby import PAGE_OF_NIGHTS, PastNight
from battleship_shared.text import count, in_sentence, listed


def page(db: Database, before: int | None) -> Iterator[PastNight]:
    """Newest first."""
    query = """SELECT night, ended_at FROM results INDEXED BY results_of_night
               WHERE (turns > 0 OR winner IS NOT NULL) AND night = (
                   SELECT max(night) FROM results INDEXED BY results_of_night
                   WHERE (turns > 0 OR winner IS NOT NULL) AND night < ?
               ) ORDER BY id LIMIT 1"""
    night = before or db.night + 1
    for _ in range(PAGE_OF_NIGHTS):
        if not (rows := db.rows(query, night)):
            return
        [(night, began_at)] = rows
        began = datetime.fromtimestamp(began_at)
        label = f"{began:%a} {began.day} {began:%b %Y, %H:%M}"
        yield PastNight(night, began_at, title(db, night), night == db.night, label)


def title(db: Database, night: int) -> str:
    """Its champions, or else its leaders. A final that was won settles the tournament before it."""
    query = """WITH won AS (
                   SELECT champions,
                       lead(json_extract(state, '$.is_final')) OVER (ORDER BY rowid) AS is_settled
                   FROM tournaments WHERE night = ? AND champions != '[]')
               SELECT DISTINCT name FROM won, json_each(champions)
               CROSS JOIN players ON players.id = value WHERE is_settled IS NOT 1 LIMIT 5"""
    if champions := [in_sentence(name) for (name,) in db.rows(query, night)]:
        return f"{'Champions' if champions[1:] else 'Champion'}: {listed(champions)}"
    rows = standings.ranked(db, night, computer=False).values()
    if not (leaders := [row for row in rows if row.place == 1 and row.wins]):
        return "No game between people was won"
    names = listed([in_sentence(row.name) for row in leaders[:5]])
    return f"{names} led, with {count(leaders[0].wins, 'win')}"


def begin_next() -> Write:
    return "UPDATE server SET night = night + 1", ()


def any_before_tonight(db: Database) -> bool:
    """Whether an earlier night had a result that counts."""
    return bool(db.rows("SELECT 1 FROM tallies WHERE night BETWEEN 1 AND ? LIMIT 1", db.night - 1))
