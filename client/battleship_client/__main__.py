"""Where `battleship` and `python -m battleship_client` start."""

import gc
import os
import sys


def main() -> None:
    """The imports take long enough for Ctrl+C to land among them."""
    # Launching makes many objects and no garbage.
    gc.set_threshold(200_000)
    # Pydantic would search every installed package for plugins, and show them our tokens.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    try:
        from battleship_client import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
