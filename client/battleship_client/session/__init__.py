"""The connection to a server and what it has said, with no screen. Both clients use it."""
