"""The bells and notices that an event brings, whichever page is up."""

from collections.abc import Iterator

from battleship_client.session.events import (
    ConnectionChanged,
    Event,
    GameChanged,
    GameStale,
    LobbyChanged,
)
from battleship_client.session.session import Session
from battleship_client.tui.messages import Notify, PageMessage, RingBell
from battleship_client.words import game, night


def alerts_for(event: Event, session: Session) -> Iterator[PageMessage]:
    match event:
        case GameChanged():
            yield from _game_alerts(event)
        case LobbyChanged():
            yield from _lobby_alerts(event, session)
        case GameStale():
            yield Notify(game.stale(event.code))
        case ConnectionChanged(online=True):
            yield Notify("")


def _game_alerts(change: GameChanged) -> Iterator[PageMessage]:
    is_called_up = change.seats_me and change.after.view.tournament
    if change.gives_me_the_turn or change.brings_my_opponent or is_called_up:
        yield RingBell()
    if warning := game.clock_warning(change):
        yield Notify(warning)


def _lobby_alerts(change: LobbyChanged, session: Session) -> Iterator[PageMessage]:
    yield from map(Notify, night.headlines(change))
    for table in night.new_challenges(change, session.name):
        yield Notify(f"{night.challenge(table)} Answer in the lobby.")
        yield RingBell()
