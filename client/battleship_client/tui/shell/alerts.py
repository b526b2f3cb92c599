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
from battleship_shared.messages import Chat


def alerts_for(event: Event, session: Session) -> Iterator[PageMessage]:
    match event:
        case GameChanged():
            yield from _game_alerts(event)
        case LobbyChanged():
            yield from _lobby_alerts(event, session)
        case Chat(announcement=True):
            yield RingBell()
        case GameStale():
            yield Notify(game.stale(event.code))
        case ConnectionChanged(online=True):
            yield Notify("")


def _game_alerts(change: GameChanged) -> Iterator[PageMessage]:
    is_called_up = change.seats_me and change.after.view.tournament
    has_company = change.brings_my_opponent or change.asks_for_rematch
    if change.gives_me_the_turn or has_company or is_called_up:
        yield RingBell()
    if warning := game.clock_warning(change):
        yield Notify(warning)


def _lobby_alerts(change: LobbyChanged, session: Session) -> Iterator[PageMessage]:
    yield from map(Notify, night.headlines(change))
    is_called = any(w.name == session.name and w.why == "practising" for w in change.new_waits)
    is_crowned = any(session.name in bracket.entrants for bracket in change.newly_won)
    if is_called or is_crowned or change.new_challenges(session.name):
        yield RingBell()


def outdates_refusals(event: Event) -> bool:
    """Whether what was refused a moment ago may well be allowed now."""
    match event:
        case GameChanged(before, after) if before:
            return (before.view.phase, before.view.turn) != (after.view.phase, after.view.turn)
        case LobbyChanged(before, after):
            entrants = [[b.entrants for b in lobby.tournaments] for lobby in (before, after)]
            return bool(after.here - before.here) or entrants[0] != entrants[1]
    return False
