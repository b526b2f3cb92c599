"""How long a test waits for something to happen."""

import os

PATIENCE = int(os.environ.get("TEST_PATIENCE", 90))
"""Seconds. Only a failure takes them all, but on a busy machine a review waits behind all else."""
