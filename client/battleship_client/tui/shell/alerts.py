"""The bells and notices that an event brings, whichever page is up."""

from collections.abc import Iterator

from battleship_client.session.events import (
    ConnectionChanged,
    Event,
    GameChanged,
    LobbyChanged,
)
from battleship_client.tui.messages import Notify, PageMessage, RingBell
from battleship_client.words import night


def alerts_for(event: Event) -> Iterator[PageMessage]:
    match event:
        case GameChanged() if event.gives_me_the_turn or event.ends_my_wait:
            yield RingBell()
        case GameChanged() if event.brings_the_bell_near and event.after.is_mine:
            yield RingBell()
        case LobbyChanged():
            yield from map(Notify, night.headlines(event))
            if any(notice.sound for notice in event.new_notices):
                yield RingBell()
        case ConnectionChanged(online=True):
            yield Notify("")


def outdates_refusals(event: Event) -> bool:
    """Whether what was refused a moment ago may well be allowed now."""
    match event:
        case GameChanged(before, after) if before:
            return (before.view.phase, before.view.turn) != (after.view.phase, after.view.turn)
        case LobbyChanged(before, after):
            entrants = [[b.entrants for b in lobby.tournaments] for lobby in (before, after)]
            return bool(after.here - before.here) or entrants[0] != entrants[1]
    return False
