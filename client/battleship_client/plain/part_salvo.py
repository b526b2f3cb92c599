"""A timed salvo typed over several lines, which is fired even if the clock cuts it short."""

import asyncio
from contextlib import suppress

from battleship_client.errors import CommandFailed
from battleship_client.model.aim import Aim, fire_command
from battleship_client.model.record import Record
from battleship_client.plain.console import Console
from battleship_client.session.last_moment import send_before_the_clock
from battleship_client.session.session import Session
from battleship_client.words import game
from battleship_shared.cells import Cell

_TICK_SECONDS = 0.25


class PartSalvo:
    def __init__(self, session: Session, console: Console, record: Record) -> None:
        self._session = session
        self._console = console
        self._code, self._turn = record.code, record.view.turn
        self._aim = Aim(record.view.rules.size)
        self._watch = asyncio.create_task(self._fire_in_time())

    @property
    def cells(self) -> list[Cell]:
        return self._aim.picks

    @property
    def is_open(self) -> bool:
        """Whether its turn is still to be played."""
        return self._record.is_my_turn and self._record.view.turn == self._turn

    def add(self, typed: str) -> None:
        self._aim.type(typed)
        self._aim.pick(self._record)

    def drop(self) -> None:
        self._watch.cancel()

    @property
    def _record(self) -> Record:
        return self._session.games.records[self._code]

    async def _fire_in_time(self) -> None:
        while self.is_open:
            record = self._record
            if self._session.online and record.is_last_moment and self.cells:
                salvo = fire_command(record, self.cells, fill=True)
                with suppress(CommandFailed):
                    if await send_before_the_clock(self._session, salvo):
                        self._console.say(game.fired_in_time(len(salvo.cells), record.my_shots))
            await asyncio.sleep(_TICK_SECONDS)
