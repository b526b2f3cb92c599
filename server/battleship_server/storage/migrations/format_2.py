"""A token for each device, the host's controls, feats, and a row for each pairing."""

SQL = """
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

-- SQL cannot read a game's log, so these stay null for older games until format 3.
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
"""
