"""Teams, aim scores, host links' makers, and forgetting that reaches the server's copies."""

SQL = """
-- Format 3 kept a stamp in this field of the header.
PRAGMA default_cache_size = 2000;

-- `released_until` goes. SQLite before 3.35 cannot drop a column.
-- A team is a player with no key, that was `named_by` a person.
ALTER TABLE players RENAME TO old_players;
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT,
    level TEXT,
    night INTEGER,
    removed INTEGER NOT NULL DEFAULT 0,
    named_by INTEGER
);
INSERT INTO players SELECT id, name, key, level, night, removed, NULL FROM old_players;
DROP TABLE old_players;
UPDATE players SET name = replace(name, '(CPU)', '(computer)'),
    key = replace(key, '(cpu)', '(computer)') WHERE level IS NOT NULL;
CREATE INDEX players_by_key ON players (key);
CREATE INDEX players_by_first_night ON players (night);

CREATE TABLE members (
    game TEXT NOT NULL,
    player INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    UNIQUE (game, player)
);
CREATE INDEX members_by_player ON members (player);
-- For each volley of a team's, a JSON list of who called each cell.
CREATE TABLE callers (
    game TEXT NOT NULL,
    turn INTEGER NOT NULL,
    players TEXT NOT NULL,
    PRIMARY KEY (game, turn)
) WITHOUT ROWID;

-- From 0 to 100, once a record has needed it. Null for a player who chose no shots.
CREATE TABLE aim_scores (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    score INTEGER,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

-- The device that made the link, unless the host's key did.
DELETE FROM host_links;
ALTER TABLE host_links ADD COLUMN maker TEXT;

-- The names, hashed, that have yet to be erased from the copies in the data folder.
CREATE TABLE names_to_forget (hash TEXT PRIMARY KEY) WITHOUT ROWID
"""
