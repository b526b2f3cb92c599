"""What the plain client keeps between one line and the next."""

from random import SystemRandom

from battleship_client.plain.console import Console
from battleship_client.session.record import Record
from battleship_client.session.session import Session
from battleship_client.troubles import NotDone
from battleship_shared.fleet import Fleet, random_fleet
from battleship_shared.messages import Ok


class Desk:
    """What an order works with: the session, the console, and the game being talked about."""

    def __init__(self, session: Session, console: Console) -> None:
        self.session = session
        self.console = console
        self.say = console.say
        self.ask = session.ask
        self.focus: str | None = None
        self.proposals: dict[str, Fleet] = {}
        self.review: tuple[str, Ok] | None = None
        self.step = 0
        self.early: list[str] = []
        """Lines that came before they could be used."""
        self.leaving = False

    @property
    def shown(self) -> Record:
        """The game last joined, watched or replayed."""
        if record := self.session.records.get(self.focus or "") or self.session.game:
            return record
        raise NotDone("You are not at a game. Type lobby to see what is on, or new to start one.")

    @property
    def mine(self) -> Record:
        if self.session.game:
            return self.session.game
        raise NotDone("You are not in a game. Type lobby to see what is on, or new to start one.")

    @property
    def finished(self) -> Record:
        """The player's game that ended last, even if a tournament has seated them again since."""
        ended = [r for r in self.session.records.values() if r.is_mine and r.is_over]
        return ended[-1] if ended and self.mine.is_placing else self.mine

    def proposal(self, record: Record) -> Fleet:
        if record.code not in self.proposals:
            drawn = record.view.fleet or random_fleet(record.view.rules, SystemRandom())
            self.proposals[record.code] = drawn
        return self.proposals[record.code]
