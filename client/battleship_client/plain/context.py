"""What the plain client keeps between one line and the next."""

from dataclasses import dataclass

from battleship_client.errors import CommandFailed
from battleship_client.model.fleet_draft import FleetDraft
from battleship_client.model.record import Record
from battleship_client.model.replay import Replay
from battleship_client.plain.console import Console
from battleship_client.plain.part_salvo import PartSalvo
from battleship_client.session.session import Session
from battleship_shared.cells import Cell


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
        self.focus: str | None = None
        """The code of the game last joined or watched."""
        self.review: OpenReview | None = None
        self.early: list[str] = []
        """Lines that came before they could be used."""
        self.leaving = False
        self._drafts: dict[str, FleetDraft] = {}
        self._part_salvo: PartSalvo | None = None

    @property
    def shown(self) -> Record:
        """The game last joined, watched or replayed."""
        if record := self.session.games.records.get(self.focus or "") or self.session.games.latest:
            return record
        raise CommandFailed(
            "You are not at a game. Type lobby to see what is on, or new to start one."
        )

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

    def draft(self, record: Record) -> FleetDraft:
        """The fleet proposed for that game."""
        draft = self._drafts.get(record.code)
        if draft is None or draft.rules != record.view.rules:
            draft = self._drafts[record.code] = FleetDraft(record.view.rules, record.view.fleet)
        return draft

    def add_to_part_salvo(self, record: Record, typed: str) -> list[Cell]:
        """Returns all the cells that are now held for this turn."""
        if not self._part_salvo or not self._part_salvo.is_open:
            self._part_salvo = PartSalvo(self.session, self.console, record)
        self._part_salvo.add(typed)
        return self._part_salvo.cells

    def drop_part_salvo(self) -> None:
        if self._part_salvo:
            self._part_salvo.drop()
            self._part_salvo = None
