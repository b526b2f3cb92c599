"""Where `battleship` and `python -m battleship_client` start."""

import gc
import os
import sys


def main() -> None:
    """The imports take long enough for Ctrl+C to land among them."""
    _speed_up_launch()
    try:
        from battleship_client import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


def _speed_up_launch() -> None:
    """Launching makes many objects and no garbage, and needs no search for pydantic plugins."""
    gc.set_threshold(200_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")


if __name__ == "__main__":
    main()
