"""Where `battleship-server` and `python -m battleship_server` start."""

import sys


def main() -> None:
    """The imports take long enough for Ctrl+C to land among them."""
    try:
        from battleship_server import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
