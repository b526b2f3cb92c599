"""Results as CSV, a part at a time. Night 0 stands for all time."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime

from battleship_server.storage import results, standings
from battleship_server.storage.database import Database

_ROWS_AT_ONCE = 200
# What a spreadsheet would take for a formula, a number, a date, a truth value or an error.
_NOT_TEXT = re.compile(
    r'[\s"]*('
    r"[-=+@'#$€£(.,\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d)",
    re.IGNORECASE,
)


def games(db: Database, night: int) -> Iterator[bytes]:
    """The games, oldest first, with times in the server's zone."""
    name = "(SELECT name FROM players WHERE id = {})".format
    query = f"""SELECT id, ended_at, {name("player0")}, {name("player1")}, {name("winner")},
                    game, night, rules, size, head_start, tournament, coalesce(detail, reason),
                    turns, CASE WHEN sinker = winner THEN shots END,
                    (SELECT named_by IS NOT NULL FROM players WHERE id = player0)
                FROM results {results.worth_listing(night)} AND id > ? ORDER BY id LIMIT ?"""
    yield _header(
        "ended player_1 player_2 winner game night rules board head_start tournament ending "
        "turns shots_to_sink teams"
    )
    last = 0
    while rows := db.rows(query, last, _ROWS_AT_ONCE):
        last = rows[-1][0]
        yield _lines(
            (_local(row[1]).isoformat(" ", "seconds"), *map(_as_text, row[2:5]), *row[5:])
            for row in rows
        )


def table(db: Database, night: int) -> Iterator[bytes]:
    """The standings among people, best first."""
    yield _header("place name wins losses fewest_shots fewest_shots_small")
    yield _lines(
        (it.place, _as_text(it.name), it.wins, it.losses, it.fewest_shots, it.fewest_shots_small)
        for it in standings.ranked(db, night, computer=False).values()
    )


FILES: dict[str, Callable[[Database, int], Iterator[bytes]]] = {
    "games.csv": games,
    "standings.csv": table,
}


def download_name(db: Database, file: str, night: int) -> str:
    """A file's name, dated by the night's first game or else by today."""
    query = f"SELECT ended_at FROM results {results.worth_listing(night)} ORDER BY id LIMIT 1"
    first = db.rows(query) if night else []
    day = (_local(first[0][0]) if first else datetime.now()).date()
    span = f"night-{night}" if night else "all-time"
    return f"battleship-{file.removesuffix('.csv')}-{day}-{span}.csv"


def _header(columns: str) -> bytes:
    """The first row, with a byte order mark, or Excel would assume the system's code page."""
    return _lines([columns.split()], "utf-8-sig")


def _lines(rows: Iterable[Sequence[object]], encoding: str = "utf-8") -> bytes:
    # Quoted text survives a spreadsheet that splits at commas and also at semicolons or tabs.
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode(encoding)


def _as_text(name: str | None) -> str | None:
    """A name that no spreadsheet evaluates. Excel may split it at semicolons, despite quotes."""
    return name and ";".join(
        f"'{part}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", part)) else part
        for part in name.split(";")
    )


def _local(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds).astimezone()
