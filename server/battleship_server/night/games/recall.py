"""What is remembered of a player's earlier games: by Admiral, and for their own review."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, islice

from battleship_server.computer.earlier_game import EarlierGame
from battleship_server.engine.game import Game
from battleship_server.engine.moves import PlayerId
from battleship_server.night.games.core import NightCore
from battleship_server.storage import games, logs, past_play
from battleship_server.storage.past_play import Played
from battleship_shared.cells import Cell

_ADMIRAL_REMEMBERS = 8
_FLEETS_COMPARED = 20


def admirals_memory(night: NightCore, opponent: PlayerId, size: int) -> tuple[EarlierGame, ...]:
    """What Admiral was told in its last games against them on that board, oldest first."""
    met = (
        it
        for it in past_play.latest(night.db, opponent)
        if it.size == size and night.directory[it.opponent].level == "admiral"
    )
    remembered = []
    for game in islice(_loaded(night, met), _ADMIRAL_REMEMBERS):
        theirs = game.players.index(opponent)
        own = tuple(volley for volley in game.volleys if volley.by != theirs)
        shown = game.waters(theirs).fleet if game.seats[theirs].revealed else None
        remembered.append(EarlierGame(game.rules, own, shown))
    return tuple(reversed(remembered))


def was_used_before(night: NightCore, code: str, game: Game, player: PlayerId) -> bool:
    """Whether the player's ships lay just so in one of the games that they played before it."""
    since = dropwhile(lambda it: it.game != code, past_play.latest(night.db, player))
    earlier = _loaded(night, islice(since, 1, 1 + _FLEETS_COMPARED))
    return _hulls(game, player) in (_hulls(other, player) for other in earlier)


def _loaded(night: NightCore, played: Iterator[Played]) -> Iterator[Game]:
    for it in played:
        with suppress(logs.Unreadable):
            if stored := games.load(night.db, it.game):
                yield stored.game


def _hulls(game: Game, player: PlayerId) -> set[tuple[Cell, ...]]:
    """Each ship's cells, so that two ships of one length may change places."""
    ships = zip(game.rules.ships, game.waters(game.players.index(player)).fleet, strict=True)
    return {tuple(placement.cells(ship.length)) for ship, placement in ships}
