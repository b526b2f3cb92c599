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
from battleship_shared.guidance import Notice


def alerts_for(event: Event, session: Session) -> Iterator[PageMessage]:
    match event:
        case GameChanged() if event.gives_me_the_turn or event.brings_my_opponent:
            yield RingBell()
        case GameChanged() if event.brings_the_bell_near and event.after.is_mine:
            yield RingBell()
        case LobbyChanged():
            yield from _lobby_alerts(event, session)
        case GameStale():
            yield Notify(game.stale(event.code))
        case ConnectionChanged(online=True):
            yield Notify("")


def _lobby_alerts(change: LobbyChanged, session: Session) -> Iterator[PageMessage]:
    yield from map(Notify, night.headlines(change))
    if any(_is_worth_a_bell(notice, session) for notice in change.new_notices):
        yield RingBell()


def _is_worth_a_bell(notice: Notice, session: Session) -> bool:
    if notice.kind == "champion" and (bracket := session.night.bracket(notice.tournament)):
        return session.name in bracket.entrants
    return notice.kind == "announcement" or (notice.pressing and notice.kind != "own_game")


def outdates_refusals(event: Event) -> bool:
    """Whether what was refused a moment ago may well be allowed now."""
    match event:
        case GameChanged(before, after) if before:
            return (before.view.phase, before.view.turn) != (after.view.phase, after.view.turn)
        case LobbyChanged(before, after):
            entrants = [[b.entrants for b in lobby.tournaments] for lobby in (before, after)]
            return bool(after.here - before.here) or entrants[0] != entrants[1]
    return False
