"""A game as it is stored: its setup, and a line for each move."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter

from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Move, PlayerId
from battleship_shared.errors import Refusal
from battleship_shared.rules import Rules
from battleship_shared.view import HeadStart, Timing


@dataclass(frozen=True, slots=True)
class Setup:
    """What was settled before the first move, the coin toss included."""

    rules: Rules
    first: int
    clock: Timing | None = None
    invited: PlayerId | None = None
    tournament: str | None = None
    score: tuple[int, int] = (0, 0)
    head_start: HeadStart | None = None
    pair: bool = False
    """While it waits, it may be merged with another game on the same terms."""
    opener: PlayerId | None = None
    """Who opened it, if it is a team battle."""

    def replay(self, log: Sequence[Move]) -> Game:
        start = Game(self.rules, self.first, self.tournament is not None, self.head_start)
        return reduce(play, log, start)


class Stored(NamedTuple):
    setup: Setup
    game: Game
    moves: int
    """How long its log is."""


class Unreadable(Exception):
    """A log that does not replay. It carries no details, which would quote the fleets."""


_SETUP = TypeAdapter(Setup)
_MOVE: TypeAdapter[Move] = TypeAdapter(Annotated[Move, Field(discriminator="kind")])


def replay(stored_setup: str, folded: bytes | None, later: Sequence[str]) -> Stored:
    try:
        setup = _SETUP.validate_json(stored_setup)
        log = list(map(_MOVE.validate_json, [*unfold(folded), *later]))
        return Stored(setup, setup.replay(log), len(log))
    except (ValueError, LookupError, Refusal):
        raise Unreadable from None


def fold(lines: Iterable[str]) -> bytes:
    return zlib.compress("\n".join(lines).encode())


def unfold(log: bytes | None) -> list[str]:
    try:
        return zlib.decompress(log).decode().split("\n") if log else []
    except (zlib.error, TypeError):
        raise ValueError("the log is not compressed text") from None


def line(move: Move) -> str:
    return _MOVE.dump_json(move).decode()


def setup_line(setup: Setup) -> str:
    return _SETUP.dump_json(setup).decode()
