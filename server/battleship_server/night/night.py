"""The parts of a night, put together; and guests' comings and goings."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from battleship_server.config import Config
from battleship_server.night.background import BackgroundTasks, attempt
from battleship_server.night.feeds.announcements import Announcements
from battleship_server.night.feeds.audience import Audience
from battleship_server.night.feeds.chat import ChatRooms
from battleship_server.night.feeds.lobby import LobbyFeed
from battleship_server.night.feeds.standings import Standings
from battleship_server.night.games.attendance import Attendance
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.games.opponents import Opponents
from battleship_server.night.games.rematches import Rematches
from battleship_server.night.games.reviews import Reviews
from battleship_server.night.games.seating import Seating
from battleship_server.night.games.timekeeper import Timekeeper
from battleship_server.night.games.views import Views
from battleship_server.night.people.guest import Guest
from battleship_server.night.people.names import Names
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_server.night.tournaments.director import Director
from battleship_server.night.tournaments.organising import Organising
from battleship_server.night.tournaments.rulings import Rulings
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_server.night.tournaments.waits import Waits
from battleship_server.storage import notices, results
from battleship_server.storage.database import Database
from battleship_shared.messages import Stopping

_TICK_SECONDS = 0.2


class Night:
    def __init__(self, db: Database, config: Config) -> None:
        limits = config.limits
        self.db = db
        self.time = time = RunningTime(notices.is_paused(db))
        self.background = BackgroundTasks()
        self.seating_lock = lock = asyncio.Lock()
        """Held while anyone takes a seat or a bracket changes, and taken before any other."""

        self.names = names = Names(db, limits)
        self.roster = roster = Roster(time)

        # The order of the matches' listeners matters: a view shows whose time is running, and
        # goes out before anything that follows from it.
        self.matches = matches = Matches(db, time)
        self.attendance = attendance = Attendance(matches, roster, time, limits)
        views = Views(attendance, roster, time)
        self.audience = audience = Audience(matches, views, roster)
        self.opponents = Opponents(matches, views, self.background, config.bot_delay)

        self.seating = Seating(db, lock, matches, roster, names, limits)
        self.rematches = Rematches(lock, matches, self.seating, roster, limits)
        self.timekeeper = Timekeeper(matches, attendance, roster, time, limits)
        self.reviews = Reviews(views, limits)

        self.tournaments = tournaments = Tournaments(db, matches, attendance)
        self.organising = Organising(lock, tournaments, matches, names, limits)
        self.rulings = Rulings(lock, tournaments, matches)
        waits = Waits(matches, attendance, roster, time, limits)
        self.director = Director(
            lock, tournaments, waits, matches, attendance, roster, time, limits
        )

        self.standings = standings = Standings(db, matches)
        self.announcements = announcements = Announcements(db, roster, audience)
        self.lobby = LobbyFeed(matches, roster, tournaments, waits, standings, announcements, time)
        self.chat = ChatRooms(db, audience, self.lobby)

        self.ticks = [
            part.tick for part in (self.timekeeper, self.rematches, self.director, announcements)
        ]
        """Each compares what is with what should be, and makes the missing move."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await attempt(self._complete_old_results)
        for job in (self.lobby.run, *self.ticks):
            self.background.start(_keep_up(job))
        for match in self.matches.live.values():
            self.opponents.attend(match)
        try:
            yield
        finally:
            await self.background.stop()
            self.opponents.workers.close()
            self.reviews.workers.close()

    def is_expected(self, token: str | None) -> bool:
        """Whether this player could lose a game by being kept out."""
        name = self.names.owner_of(token)
        return bool(name and (name in self.matches.seated or self.tournaments.is_playing(name)))

    def arrive(self, guest: Guest, latest: Match | None) -> None:
        """Let in a guest who has been welcomed, and show them their latest game."""
        if latest:
            self.rematches.returning(guest.player, latest)
        self.roster.arrive(guest)
        if guest.name:
            self.attendance.came_or_went(guest.name)
            self.lobby.changed()
        if latest:
            self.audience.include(guest, latest)
            self.audience.tell(latest)
            self.chat.catch_up(guest, latest)
            self.opponents.attend(latest)

    def leave(self, guest: Guest) -> None:
        self.lobby.unfollow(guest)
        if self.roster.leave(guest):
            self.attendance.came_or_went(guest.player)
            self.lobby.changed()
            if latest := self.matches.latest(guest.player):
                self.audience.tell(latest)
        self.audience.leave(guest)

    def say_goodbye(self) -> None:
        """Tell everyone that the coming close is the host's doing, and no fault."""
        for guest in self.roster.connected:
            guest.send(Stopping())

    async def _complete_old_results(self) -> None:
        if writes := results.missing_feats(self.db):
            await self.db.commit(*writes)


async def _keep_up(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await attempt(job)
        await asyncio.sleep(_TICK_SECONDS)
