"""`python -m battleship_server`, which is how `battleship host` starts its server."""

from battleship_server.cli import main

main()
