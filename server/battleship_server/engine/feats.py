"""What stands out in a game's public record, for the night's awards."""

from itertools import groupby

from battleship_server.engine.game import Game


def longest_run(game: Game, seat: int) -> int:
    """That player's most hits in a row. Rules that do not say which cells hit have no runs."""
    marks = [mark for volley in game.volleys if volley.by == seat for mark in volley.marks or ()]
    return max((len(list(run)) for mark, run in groupby(marks) if mark == "hit"), default=0)


def margin(game: Game) -> int | None:
    """How many more hits the other player needed, if a whole fleet was sunk."""
    if game.sinker is None:
        return None
    return sum(ship.length for ship in game.rules.ships) - game.hits[1 - game.sinker]
