"""People: their names and tokens, their connections, and who is here."""
