"""Chat in the lobby and at tables."""

from battleship_server.night.feeds.audience import Audience
from battleship_server.night.feeds.lobby import LobbyFeed
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Guest
from battleship_server.storage import chat
from battleship_server.storage.database import Database
from battleship_shared.messages import Chat, ChatHistory
from battleship_shared.text import check_chat
from battleship_shared.wire import write_message


class ChatRooms:
    def __init__(self, db: Database, audience: Audience, lobby: LobbyFeed) -> None:
        self._db = db
        self._audience = audience
        self._lobby = lobby

    async def say(self, guest: Guest, match: Match | None, text: str) -> None:
        name, text = guest.player, check_chat(text)
        if match and not self._audience.is_watching(guest, match):
            match.seat(guest)
        line = Chat(game=match.code if match else None, name=name, text=text)
        await self._db.commit(chat.append(self._db, line))
        frame = write_message(line)
        for listener in self._audience.of(match) if match else self._lobby.followers:
            listener.outbox.put(frame)

    def catch_up(self, guest: Guest, match: Match | None) -> None:
        code = match.code if match else None
        lines = chat.recent(self._db, code)
        # An empty history clears what a screen still shows of an earlier night.
        if lines or (not match and self._db.night > 1):
            guest.send(ChatHistory(game=code, lines=lines))
