"""Where a user's settings and games are kept."""

import os
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path, user_data_path


def settings_folder() -> Path:
    return _home() or user_config_path("battleship", appauthor=False)


def server_folder() -> Path:
    given = os.environ.get("BATTLESHIP_DATA")
    return Path(given).expanduser() if given else _data_folder() / "server"


def solo_folder() -> Path:
    return _data_folder() / "solo"


def replace(draft: Path, target: Path) -> None:
    """On Windows a rename fails for as long as a virus scanner is reading either file."""
    for pause in (0.02, 0.05, 0.1, 0.3, 0.5, 1):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _data_folder() -> Path:
    return _home() or user_data_path("battleship", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("BATTLESHIP_HOME")
    return Path(home).expanduser() if home else None
