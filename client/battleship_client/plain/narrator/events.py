"""Handing each event to the part of the narrator that describes it."""

from collections.abc import Iterator

from battleship_client.plain.narrator.game import narrate_game
from battleship_client.plain.narrator.night import chat_line, narrate_lobby, unseated
from battleship_client.session.events import (
    ConnectionChanged,
    Event,
    GameChanged,
    LobbyChanged,
)
from battleship_client.session.session import Session
from battleship_client.words import night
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
            yield "The connection is lost, so you are offline. Reconnecting."
        case GameChanged():
            yield from narrate_game(event, session)
        case LobbyChanged():
            yield from narrate_lobby(event, session)
        case Chat(announcement=False):
            yield chat_line(event)
        case ChatHistory():
            yield from map(chat_line, event.lines)
        case Progress() if event.done % 20 == 0:
            yield f"Reviewing turn {event.done + 1} of {event.total}."
