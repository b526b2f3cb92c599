"""Where `battleship` and `python -m battleship_client` start."""

import gc
import sys


def main() -> None:
    """The imports take long enough for Ctrl+C to land among them."""
    # Launching makes many objects and no garbage.
    gc.set_threshold(200_000)
    try:
        from battleship_client import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
