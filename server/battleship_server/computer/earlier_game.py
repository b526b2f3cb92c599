"""What Admiral was told in an earlier game, in a form that the server can keep without NumPy."""

from typing import NamedTuple

from battleship_shared.fleet import Fleet
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley


class EarlierGame(NamedTuple):
    rules: Rules
    volleys: tuple[Volley, ...]
    """Admiral's own, with their answers."""
    shown: Fleet | None = None
    """The opponent's fleet, if they chose to show it."""
