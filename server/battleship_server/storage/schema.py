"""The database's tables, as the steps that build them."""

import sqlite3

APPLICATION_ID = 0x42534850

# Step N takes a database from version N to N + 1. A released step is never edited: add one.
MIGRATIONS = (
    """
    CREATE TABLE server (identity TEXT NOT NULL, night INTEGER NOT NULL);
    INSERT INTO server VALUES (lower(hex(randomblob(16))), 1);

    CREATE TABLE players (
        key TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        token_hash TEXT NOT NULL UNIQUE,
        night INTEGER NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0,
        released_until REAL NOT NULL DEFAULT 0
    );
    CREATE INDEX players_by_night ON players (night);

    CREATE TABLE games (
        code TEXT PRIMARY KEY,
        setup TEXT NOT NULL,
        over INTEGER NOT NULL DEFAULT 0,
        log BLOB
    );
    CREATE INDEX unfinished_games ON games (over) WHERE over = 0;

    CREATE TABLE moves (
        game TEXT NOT NULL,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;

    CREATE TABLE results (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL UNIQUE,
        night INTEGER NOT NULL,
        ended_at REAL NOT NULL,
        rules TEXT NOT NULL,
        player0 TEXT NOT NULL,
        player1 TEXT,
        computer INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        reason TEXT NOT NULL,
        winner TEXT,
        shots INTEGER
    );
    CREATE INDEX results_by_player0 ON results (player0);
    CREATE INDEX results_by_player1 ON results (player1);
    CREATE INDEX results_by_night ON results (night);

    CREATE TABLE tournaments (
        code TEXT PRIMARY KEY,
        night INTEGER NOT NULL,
        over INTEGER NOT NULL,
        bracket TEXT NOT NULL
    );

    CREATE TABLE chat (
        id INTEGER PRIMARY KEY,
        game TEXT,
        night INTEGER NOT NULL,
        name TEXT NOT NULL,
        text TEXT NOT NULL
    );
    CREATE INDEX chat_by_game ON chat (game);
    """,
    """
    ALTER TABLE server ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE server ADD COLUMN announcement TEXT;
    ALTER TABLE server ADD COLUMN announced_at REAL;
    CREATE TABLE server_secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);

    -- A player has a token for each device.
    CREATE TABLE tokens (hash TEXT PRIMARY KEY, player TEXT NOT NULL, link TEXT) WITHOUT ROWID;
    CREATE INDEX tokens_by_player ON tokens (player);
    INSERT INTO tokens SELECT token_hash, key, NULL FROM players;

    ALTER TABLE players RENAME TO players_1;
    CREATE TABLE players (
        key TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        night INTEGER NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0,
        released_until REAL NOT NULL DEFAULT 0
    );
    INSERT INTO players SELECT key, name, night, removed, released_until FROM players_1;
    DROP TABLE players_1;
    CREATE INDEX players_by_night ON players (night);

    CREATE TABLE links (hash TEXT PRIMARY KEY, player TEXT NOT NULL, expires_at REAL NOT NULL);
    CREATE TABLE ssh_words (
        guest TEXT PRIMARY KEY,
        name_key TEXT NOT NULL,
        salt BLOB NOT NULL,
        hash BLOB NOT NULL
    );

    -- SQL cannot read a game's log, so `results.missing_feats` fills these in for older games.
    ALTER TABLE results ADD COLUMN run0 INTEGER;
    ALTER TABLE results ADD COLUMN run1 INTEGER;
    ALTER TABLE results ADD COLUMN margin INTEGER;

    CREATE TABLE pairings (
        tournament TEXT NOT NULL,
        number INTEGER NOT NULL,
        pairing TEXT NOT NULL,
        PRIMARY KEY (tournament, number)
    ) WITHOUT ROWID;
    INSERT INTO pairings
        SELECT code, pairing.key, pairing.value
        FROM tournaments, json_each(bracket, '$.pairings') AS pairing WHERE json_valid(bracket);
    UPDATE tournaments SET bracket = json_remove(bracket, '$.pairings', '$.table')
        WHERE json_valid(bracket)
    """,
)
FORMAT = len(MIGRATIONS)


def upgrade(db: sqlite3.Connection, found: int) -> None:
    """Bring a database up from the format that was found, in a transaction that is left open."""
    db.executescript(
        f"BEGIN; {';'.join(MIGRATIONS[found:])}; PRAGMA user_version = {FORMAT};"
        f"PRAGMA application_id = {APPLICATION_ID}"
    )
