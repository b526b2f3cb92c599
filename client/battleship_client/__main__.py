"""Where `battleship` and `python -m battleship_client` start."""

import os
import sys


def main() -> None:
    """Run the command, and exit quietly on a Ctrl+C that lands among the imports."""
    # Pydantic would search every installed package for plugins, and show them our tokens.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    try:
        from battleship_client import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
