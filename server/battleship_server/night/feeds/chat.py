"""Chat in the lobby and at tables."""

from battleship_server.engine.moves import PlayerId
from battleship_server.night.feeds.audience import Audience
from battleship_server.night.feeds.lobby import LobbyFeed
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Guest
from battleship_server.night.state import NightState
from battleship_server.storage import chat
from battleship_shared.messages import Chat, ChatHistory, Message
from battleship_shared.text import check_chat
from battleship_shared.wire import write_message


class ChatRooms:
    def __init__(self, night: NightState, audience: Audience, lobby: LobbyFeed) -> None:
        self._db = night.db
        self._directory = night.directory
        self._audience = audience
        self._lobby = lobby

    async def say(self, guest: Guest, match: Match | None, text: str) -> None:
        code, text = match.code if match else None, check_chat(text)
        if match and not self._audience.is_watching(guest, match):
            match.seat(guest)
        await self._db.commit(chat.append(self._db, code, guest.player, text))
        self._tell_room(match, Chat(game=code, name=self._directory.name(guest.player), text=text))

    def catch_up(self, guest: Guest, match: Match | None) -> None:
        history = self._history(match)
        # An empty history clears what a screen still shows of an earlier night.
        if history.lines or (not match and self._db.night > 1):
            guest.send(history)

    def rooms_that_heard(self, player: PlayerId) -> list[Match | None]:
        """Those in which a screen may be showing a line of theirs. None is the lobby."""
        return [
            room
            for room in (None, *self._audience.showing(player))
            if player in dict(chat.recent(self._db, room.code if room else None))
        ]

    def retell(self, match: Match | None) -> None:
        self._tell_room(match, self._history(match))

    def _history(self, match: Match | None) -> ChatHistory:
        code = match.code if match else None
        lines = (
            Chat(game=code, name=self._directory.name(player), text=text)
            for player, text in chat.recent(self._db, code)
        )
        return ChatHistory(game=code, lines=tuple(lines))

    def _tell_room(self, match: Match | None, message: Message) -> None:
        frame = write_message(message)
        for listener in self._audience.of(match) if match else self._lobby.followers:
            listener.outbox.put(frame)
