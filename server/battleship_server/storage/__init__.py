"""What outlives the process: one SQLite file, and the queries on each of its tables."""

Write = tuple[str, tuple[object, ...]]
"""A statement and its values."""
