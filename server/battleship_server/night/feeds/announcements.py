"""The host's word to every screen."""

import time
from collections.abc import Callable

from battleship_server.night.feeds.audience import Audience
from battleship_server.night.people.roster import Roster
from battleship_server.storage import notices
from battleship_server.storage.database import Database
from battleship_server.storage.notices import Announcement
from battleship_shared.messages import Chat
from battleship_shared.text import check_chat

FRESH_SECONDS = 10 * 60


class Announcements:
    def __init__(self, db: Database, roster: Roster, audience: Audience) -> None:
        self.listeners: list[Callable[[], None]] = []
        self._db = db
        self._roster = roster
        self._audience = audience
        self._latest = notices.announcement(db)

    @property
    def fresh(self) -> str | None:
        if self._latest and time.time() - self._latest.made_at < FRESH_SECONDS:
            return self._latest.text
        return None

    async def make(self, text: str) -> None:
        """It goes out as chat in each guest's own room, which the first clients can show too."""
        text = check_chat(text)
        await self._keep(Announcement(text, time.time()))
        for guest in self._roster.connected:
            room = self._audience.live_game_of(guest)
            guest.send(Chat(game=room, name="Announcement", text=text, announcement=True))

    async def clear(self) -> None:
        await self._keep(None)

    async def tick(self) -> None:
        if self._latest and not self.fresh:
            await self.clear()

    async def _keep(self, latest: Announcement | None) -> None:
        await self._db.commit(notices.set_announcement(latest))
        self._latest = latest
        for listener in self.listeners:
            listener()
