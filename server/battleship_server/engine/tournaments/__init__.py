"""Tournaments as immutable values. Each format is one module, and one line in `formats.py`."""
