"""Where `battleship-server` and `python -m battleship_server` start."""

import sys


def main() -> None:
    """Run the command, importing it here because Ctrl+C can land among the imports."""
    try:
        from battleship_server import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
