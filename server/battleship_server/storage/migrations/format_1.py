"""The first tables."""

SQL = """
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
"""
