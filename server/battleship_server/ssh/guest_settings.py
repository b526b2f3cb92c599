"""Each guest's own settings folder, and the limit on how many are kept."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def open_folder(parent: Path, token: str, most: float, in_use: Iterable[str]) -> Path:
    """The folder for that token. Room is made by deleting those unused for longest."""
    folder = parent / _name(token)
    parent.mkdir(mode=0o700, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    os.utime(folder)

    spared = {folder.name, *map(_name, in_use)}
    # Another guest's arrival may be deleting the same folders.
    with suppress(FileNotFoundError):
        oldest_first = sorted(parent.iterdir(), key=lambda path: path.stat().st_mtime)
        too_many = max(0, len(oldest_first) - int(most))
        for stale in [path for path in oldest_first if path.name not in spared][:too_many]:
            shutil.rmtree(stale, ignore_errors=True)
    return folder


def _name(token: str) -> str:
    return hashlib.sha256(f"folder/{token}".encode()).hexdigest()[:24]
