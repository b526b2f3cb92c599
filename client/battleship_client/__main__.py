"""`python -m battleship_client`."""

from battleship_client.cli import main

main()
