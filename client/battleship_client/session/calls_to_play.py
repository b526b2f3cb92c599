"""What awaits the player's answer, wherever they are."""

from collections.abc import Iterator
from typing import NamedTuple

from battleship_client.model.record import Record
from battleship_client.session.session import Session
from battleship_shared.lobby import Table, Wait


class LeaveYourPractice(NamedTuple):
    """A tournament game is waiting on the player's game against the computer."""

    game: str
    wait: Wait


class GameReady(NamedTuple):
    """The player is seated in a tournament game."""

    record: Record


class Challenged(NamedTuple):
    table: Table


class RematchWanted(NamedTuple):
    record: Record


Call = LeaveYourPractice | GameReady | Challenged | RematchWanted


def calls(session: Session) -> Iterator[Call]:
    """The most pressing first."""
    games = session.games
    current = games.unfinished
    for wait in session.night.waits():
        # The lobby comes a moment after the view, so it can name a game that is over.
        if current and wait.why == "practising" and wait.game == current.code:
            yield LeaveYourPractice(current.code, wait)
    if current and current.view.tournament:
        yield GameReady(current)
    yield from map(Challenged, session.challenges)
    if not current:
        # The player may have sat at other tables since. A break leaves those records out of date.
        fresh = (it for it in games.records.values() if it is games.latest or not it.stopped_at)
        yield from map(RematchWanted, filter(_awaits_my_rematch, fresh))


def _awaits_my_rematch(record: Record) -> bool:
    is_asked = record.is_mine and record.is_over and record.wants_rematch(record.far)
    return is_asked and not record.wants_rematch(record.near)
