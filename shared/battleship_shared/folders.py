"""Where a user's settings and games are kept."""

import os
from pathlib import Path

from platformdirs import user_config_path, user_data_path


def settings_folder() -> Path:
    return _home() or user_config_path("battleship", appauthor=False)


def server_folder() -> Path:
    given = os.environ.get("BATTLESHIP_DATA")
    return Path(given).expanduser() if given else _data_folder() / "server"


def solo_folder() -> Path:
    return _data_folder() / "solo"


def _data_folder() -> Path:
    return _home() or user_data_path("battleship", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("BATTLESHIP_HOME")
    return Path(home).expanduser() if home else None
