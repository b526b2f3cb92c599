"""Players have ids, which stand wherever names did. Notices and running totals are stored."""

import json
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from battleship_server.storage import logs, outcomes
from battleship_shared.text import name_key

log = logging.getLogger(__name__)

_REPLACED = (
    *("server", "players", "tokens", "links", "ssh_words"),
    *("results", "tournaments", "pairings", "chat"),
)

SQL = "".join(f"ALTER TABLE {table} RENAME TO old_{table};" for table in _REPLACED)
SQL += """
CREATE TABLE server (
    identity TEXT NOT NULL,
    night INTEGER NOT NULL,
    paused INTEGER NOT NULL,
    needs_vacuum INTEGER NOT NULL
);

-- A computer has a level, and someone who has been forgotten has no key.
-- Two keys are the same only for names from an earlier format.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT,
    level TEXT,
    night INTEGER,
    removed INTEGER NOT NULL DEFAULT 0,
    released_until REAL NOT NULL DEFAULT 0
);
CREATE INDEX players_by_key ON players (key);
CREATE INDEX players_by_first_night ON players (night);

-- A token is a device.
CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    player INTEGER NOT NULL,
    link TEXT,
    host_since REAL
) WITHOUT ROWID;
CREATE INDEX tokens_of_hosts ON tokens (host_since) WHERE host_since IS NOT NULL;
CREATE INDEX tokens_by_owner ON tokens (player);
CREATE TABLE links (hash TEXT PRIMARY KEY, player INTEGER NOT NULL, expires_at REAL NOT NULL);
CREATE TABLE host_links (hash TEXT PRIMARY KEY, expires_at REAL NOT NULL);
CREATE TABLE ssh_words (
    guest TEXT PRIMARY KEY,
    name_key TEXT NOT NULL,
    salt BLOB NOT NULL,
    hash BLOB NOT NULL,
    player INTEGER
);

-- The sinker sank a fleet with `shots`, by `margin` hits. The runner had the longest `run` of hits.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL UNIQUE,
    night INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    rules TEXT NOT NULL,
    tournament TEXT,
    player0 INTEGER NOT NULL,
    player1 INTEGER,
    computer INTEGER NOT NULL,
    size INTEGER NOT NULL,
    head_start INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    reason TEXT,
    detail TEXT,
    winner INTEGER,
    sinker INTEGER,
    shots INTEGER,
    margin INTEGER,
    runner INTEGER,
    run INTEGER
);
CREATE INDEX results_of_player0 ON results (player0);
CREATE INDEX results_of_player1 ON results (player1);
CREATE INDEX results_worth_listing ON results (id) WHERE turns > 0 OR winner IS NOT NULL;
CREATE INDEX results_of_night ON results (night) WHERE turns > 0 OR winner IS NOT NULL;
"""
SQL += "".join(
    f"""CREATE INDEX best_{name}_ever ON results (computer, size, {columns});
        CREATE INDEX best_{name}_by_night ON results (night, computer, size, {columns});"""
    for name, columns in (
        ("own_shots", "sinker, shots"),
        ("shots", "shots"),
        ("margin", "margin"),
        ("run", "run DESC"),
    )
)
SQL += """
CREATE TABLE tallies (
    night INTEGER NOT NULL,
    computer INTEGER NOT NULL,
    opponent INTEGER NOT NULL,
    player INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (night, computer, opponent, player)
) WITHOUT ROWID;

CREATE TABLE tournaments (
    code TEXT PRIMARY KEY,
    night INTEGER NOT NULL,
    over INTEGER NOT NULL,
    format TEXT NOT NULL,
    state TEXT NOT NULL,
    champions TEXT NOT NULL
);
CREATE INDEX tournaments_by_night ON tournaments (night);
CREATE TABLE pairings (
    tournament TEXT NOT NULL,
    number INTEGER NOT NULL,
    round INTEGER NOT NULL,
    player0 INTEGER,
    player1 INTEGER,
    starter INTEGER,
    game TEXT,
    winner INTEGER,
    outcome TEXT,
    shots INTEGER,
    fought INTEGER NOT NULL,
    PRIMARY KEY (tournament, number)
) WITHOUT ROWID;

CREATE TABLE chat (
    id INTEGER PRIMARY KEY,
    game TEXT,
    night INTEGER NOT NULL,
    player INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX chat_by_speaker ON chat (player);
CREATE INDEX chat_by_room ON chat (game, night);

-- Player 0 is everyone.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    topic TEXT NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    game TEXT,
    tournament TEXT,
    expires_at REAL NOT NULL,
    UNIQUE (player, topic)
);
CREATE INDEX notices_by_expiry ON notices (expires_at);
CREATE TABLE dismissals (
    player INTEGER NOT NULL,
    notice TEXT NOT NULL,
    expires_at REAL NOT NULL,
    PRIMARY KEY (player, notice)
) WITHOUT ROWID
"""

_PEOPLE = """
INSERT INTO server SELECT identity, night, paused, 0 FROM old_server;
INSERT INTO notices SELECT NULL, 0, 'announcement', 'announcement', announcement, NULL, NULL,
    announced_at + 600 FROM old_server WHERE announcement IS NOT NULL;
INSERT INTO players SELECT rowid, name, name_key(name), NULL, night, removed, released_until
    FROM old_players;
INSERT INTO tokens SELECT hash, old_players.rowid, link, NULL
    FROM old_tokens JOIN old_players ON key = player;
INSERT INTO links SELECT hash, old_players.rowid, expires_at
    FROM old_links JOIN old_players ON key = player;
INSERT INTO ssh_words SELECT guest, name_key(name_key), salt, hash, old_players.rowid
    FROM old_ssh_words LEFT JOIN old_players ON key = name_key
"""
_WHAT_THEY_DID = """
INSERT INTO chat SELECT id, game, night, id_of(name), text FROM old_chat;
INSERT INTO results
    SELECT id, game, night, ended_at, rules,
        (SELECT json_extract(setup, '$.tournament') FROM games
         WHERE code = game AND json_valid(setup)),
        id_of(player0), id_of(player1), computer, 10, 0, turns, reason, NULL, id_of(winner),
        CASE WHEN shots THEN id_of(winner) END, shots, margin,
        id_of(CASE WHEN run0 >= run1 THEN player0 ELSE player1 END),
        CASE WHEN winner IS NOT NULL THEN max(run0, run1) END
    FROM old_results;
INSERT INTO pairings
    SELECT tournament, number, json_extract(pairing, '$.round'),
        id_of(json_extract(pairing, '$.players[0]')), id_of(json_extract(pairing, '$.players[1]')),
        id_of(json_extract(pairing, '$.starter')), json_extract(pairing, '$.game'),
        id_of(json_extract(pairing, '$.winner')), json_extract(pairing, '$.outcome'),
        json_extract(pairing, '$.shots'),
        EXISTS (SELECT 1 FROM old_results WHERE game = json_extract(pairing, '$.game')
                AND (turns > 0 OR reason = 'resigned'))
    FROM old_pairings WHERE json_valid(pairing)
"""

IdOf = Callable[[str | None], int | None]


def carry_over(db: sqlite3.Connection) -> None:
    """What cannot be read is left as it is, for the server to report."""

    @cache
    def id_of(name: str | None) -> int | None:
        return None if name is None else _find_or_add(db, name)

    db.create_function("name_key", 1, name_key)
    db.create_function("id_of", 1, id_of)
    for statement in f"{_PEOPLE};{_WHAT_THEY_DID}".split(";"):
        db.execute(statement)
    db.execute(*outcomes.tally(+1, "1"))

    for code, night, over, bracket in db.execute("SELECT * FROM old_tournaments ORDER BY rowid"):
        rest: tuple[object, ...] = "", bracket, "[]"
        with suppress(ValueError, LookupError, TypeError):
            rest = _tournament(json.loads(bracket), id_of)
        db.execute("INSERT INTO tournaments VALUES (?, ?, ?, ?, ?, ?)", (code, night, over, *rest))
    for code in _with_progress([code for (code,) in db.execute("SELECT code FROM games")]):
        with suppress(ValueError, LookupError, TypeError, logs.Unreadable):
            _carry_game_over(db, code, id_of)

    for table in _REPLACED:
        db.execute(f"DROP TABLE old_{table}")


def _find_or_add(db: sqlite3.Connection, name: str) -> int | None:
    """Computers had no rows, and were known by their names."""
    row = name, name_key(name)
    for (found,) in db.execute("SELECT id FROM players WHERE name = ? AND key = ?", row):
        return int(found)
    level = name.split()[0].lower() if name.endswith(" (CPU)") else None
    statement = "INSERT INTO players (name, key, level) VALUES (?, ?, ?)"
    return db.execute(statement, (*row, level)).lastrowid


def _tournament(old: dict[str, Any], id_of: IdOf) -> tuple[str, str, str]:
    swaps = old.get("substitutions", ())
    state = {
        **old,
        "organiser": id_of(old["organiser"]),
        "entrants": list(map(id_of, old["entrants"])),
        "withdrawn": list(map(id_of, old["withdrawn"])),
        "substitutions": [(id_of(swap["name"]), id_of(swap["by"])) for swap in swaps],
    }
    format, champion = state.pop("format"), id_of(state.pop("champion", None))
    return format, json.dumps(state), json.dumps([champion] if champion else [])


def _carry_game_over(db: sqlite3.Connection, code: str, id_of: IdOf) -> None:
    [(old_setup, folded, *seated, lacks_facts)] = db.execute(
        """SELECT setup, log, player0, player1,
               reason = 'forfeit' OR (game IS NOT NULL AND run0 IS NULL AND NOT computer)
           FROM games LEFT JOIN old_results ON game = code WHERE code = ?""",
        (code,),
    )

    def with_id(line: str) -> str:
        if '"sit"' not in line:
            return line
        # A folded log kept the names that its players had then. Its result followed their renames.
        name = seated.pop(0) or json.loads(line)["name"]
        return json.dumps({"player": id_of(name), "kind": "sit"})

    fields = json.loads(old_setup)
    setup = json.dumps({**fields, "invited": id_of(fields["invited"])})
    folded = folded and logs.fold(map(with_id, logs.unfold(folded)))
    db.execute("UPDATE games SET setup = ?, log = ? WHERE code = ?", (setup, folded, code))
    rows = db.execute("SELECT number, move FROM moves WHERE game = ? ORDER BY number", (code,))
    later = {number: with_id(line) for number, line in rows}
    moves = [(code, number, line) for number, line in later.items()]
    db.executemany("INSERT OR REPLACE INTO moves VALUES (?, ?, ?)", moves)

    # Format 1 had no feats, and in format 2 an award erased them.
    if lacks_facts and (game := logs.replay(setup, folded, list(later.values())).game).ending:
        for write in outcomes.decide(code, game):
            db.execute(*write)


def _with_progress(codes: list[str]) -> Iterator[str]:
    due = time.monotonic()
    for done, code in enumerate(codes):
        if time.monotonic() >= due:
            message = "Upgrading the database: %d of %d games are done."
            log.warning(message, done, len(codes), extra={"is_progress": True})
            due = time.monotonic() + 2
        yield code
