"""Measurements against real processes. Run one as `python -m benchmarks.NAME`."""
