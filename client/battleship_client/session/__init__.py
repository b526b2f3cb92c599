"""A visit to a server, with no screen of its own. Both clients are built on it."""
