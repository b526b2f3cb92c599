"""What the plain client keeps between one line and the next."""

from dataclasses import dataclass

from battleship_client.errors import CommandFailed
from battleship_client.model.aim import Aim
from battleship_client.model.record import Record
from battleship_client.model.replay import Replay
from battleship_client.plain.console import Console
from battleship_client.session.session import Session


@dataclass
class OpenReview:
    replay: Replay
    turn: int = -1
    """The turn last described, from 0."""


class Context:
    """What a command works with: the session, the console, and the game being talked about."""

    def __init__(self, session: Session, console: Console) -> None:
        self.session = session
        self.console = console
        self.say = console.say
        self.request = session.request
        self.draft = session.games.draft
        self.focus: str | None = None
        """The code of the game last joined or watched."""
        self.review: OpenReview | None = None
        self.early: list[str] = []
        """Lines that came before they could be used."""
        self.leaving = False
        self.part_salvos: dict[tuple[str, int], Aim] = {}
        """By game and turn."""

    @property
    def shown(self) -> Record:
        """The game last joined, watched or replayed."""
        return self.session.games.records.get(self.focus or "") or self.mine

    @property
    def mine(self) -> Record:
        if self.session.games.latest:
            return self.session.games.latest
        raise CommandFailed(
            "You are not in a game. Type lobby to see what is on, or new to start one."
        )

    @property
    def finished(self) -> Record:
        """The player's game that ended last, even if a tournament has seated them again since."""
        ended = [r for r in self.session.games.records.values() if r.is_mine and r.is_over]
        return ended[-1] if ended and self.mine.is_placing else self.mine

    def part_salvo(self, record: Record) -> Aim:
        """What is held of a timed salvo that is being typed over several lines."""
        turn = record.code, record.view.turn
        return self.part_salvos.setdefault(turn, Aim(record.view.rules.size))
