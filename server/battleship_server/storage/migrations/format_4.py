"""A host link has a maker, and forgetting reaches the server's own copies."""

SQL = """
-- Format 3 kept a stamp in this field of the header.
PRAGMA default_cache_size = 2000;

-- The device that made the link, unless the host's key did.
DELETE FROM host_links;
ALTER TABLE host_links ADD COLUMN maker TEXT;

-- The names, hashed, that have yet to be erased from the copies in the data folder.
CREATE TABLE names_to_forget (hash TEXT PRIMARY KEY) WITHOUT ROWID
"""
