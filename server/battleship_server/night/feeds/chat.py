"""Chat in the lobby and at tables."""

from collections.abc import Iterable

from battleship_server.engine.moves import PlayerId
from battleship_server.night.feeds.audience import Audience
from battleship_server.night.feeds.lobby import LobbyFeed
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Guest
from battleship_server.night.state import NightState
from battleship_server.storage import chat
from battleship_shared.messages import Chat, ChatHistory
from battleship_shared.text import check_chat


class ChatRooms:
    def __init__(self, night: NightState, audience: Audience, lobby: LobbyFeed) -> None:
        self._db = night.db
        self._directory = night.directory
        self._audience = audience
        self._lobby = lobby

    def say(self, guest: Guest, match: Match | None, text: str) -> None:
        code, text = match.code if match else None, check_chat(text)
        if match and not (guest.id in match.people or self._audience.is_watching(guest, match)):
            match.seat(guest)
        self._db.commit(chat.append(self._db, code, guest.player, text))
        for listener in self._listeners(match):
            listener.send(Chat(game=code, name=self._directory.name(guest.player), text=text))

    def send_history(self, guest: Guest, match: Match | None) -> None:
        """Send a room's last lines. Those of earlier nights are only for who played there."""
        code = match.code if match else None
        played = bool(match and guest.id in match.people)
        lines = (
            Chat(game=code, name=self._directory.name(player), text=text)
            for player, text in chat.recent(self._db, code, of_any_night=played)
        )
        guest.send(ChatHistory(game=code, lines=tuple(lines)))

    def rooms(self) -> list[Match | None]:
        """Those that a screen may be showing. None is the lobby."""
        return [None, *self._audience.games_shown()]

    def rooms_that_heard(self, player: PlayerId) -> list[Match | None]:
        def speakers(room: Match | None) -> dict[PlayerId, str]:
            return dict(chat.recent(self._db, room.code if room else None, of_any_night=bool(room)))

        return [room for room in self.rooms() if player in speakers(room)]

    def retell(self, rooms: list[Match | None]) -> None:
        for room in rooms:
            for listener in self._listeners(room):
                self.send_history(listener, room)

    def _listeners(self, match: Match | None) -> Iterable[Guest]:
        return self._audience.of(match) if match else self._lobby.followers
