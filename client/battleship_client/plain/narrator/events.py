"""Handing each event to the part of the narrator that describes it."""

from collections.abc import Iterator

from battleship_client.plain.narrator.game import narrate_game
from battleship_client.plain.narrator.night import narrate_lobby, said, unseated
from battleship_client.session.events import (
    ConnectionChanged,
    Event,
    GameChanged,
    GameStale,
    LobbyChanged,
)
from battleship_client.session.session import Session
from battleship_client.words import game, night
from battleship_shared.messages import Chat, ChatHistory, Progress


def narrate(event: Event, session: Session) -> Iterator[str]:
    match event:
        case ConnectionChanged(online=True):
            yield "You are connected again."
        case ConnectionChanged() if session.unseated:
            yield unseated(session)
        case ConnectionChanged() if session.host_stopped:
            yield f"{night.HOST_STOPPED} Waiting for it; type quit to leave."
        case ConnectionChanged():
            yield "The connection is lost, so you are offline. Reconnecting; your game is safe."
        case GameChanged():
            yield from narrate_game(event, session)
        case GameStale():
            yield game.stale(event.code)
        case LobbyChanged():
            yield from narrate_lobby(event, session)
        case Chat(announcement=False):
            yield said(event)
        case ChatHistory():
            yield from map(said, event.lines)
        case Progress() if event.done % 20 == 0:
            yield f"Reviewing turn {event.done + 1} of {event.total}."
