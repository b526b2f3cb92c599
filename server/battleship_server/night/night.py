"""The parts of a night, put together; and guests' comings and goings."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from battleship_server.config import Config
from battleship_server.night.background import BackgroundTasks, attempt
from battleship_server.night.feeds.audience import Audience
from battleship_server.night.feeds.chat import ChatRooms
from battleship_server.night.feeds.lobby import LobbyFeed
from battleship_server.night.feeds.standings import Standings
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.games.opponents import Opponents
from battleship_server.night.games.reviews import Reviews
from battleship_server.night.games.seating import Seating
from battleship_server.night.games.timekeeper import Timekeeper
from battleship_server.night.games.views import Views
from battleship_server.night.people.guest import Guest
from battleship_server.night.people.names import Names
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_server.night.tournaments.director import Director
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_server.storage.database import Database
from battleship_shared.messages import Stopping

_TICK_SECONDS = 0.2


class Night:
    def __init__(self, db: Database, config: Config) -> None:
        time, limits = RunningTime(), config.limits
        self.db = db
        self.background = BackgroundTasks()
        self.names = Names(db, limits)
        self.roster = roster = Roster(time, limits.absence_seconds)
        self.seating_lock = lock = asyncio.Lock()
        """Held while anyone takes a seat or a bracket changes, and taken before any other."""

        views = Views(roster, time)
        self.matches = matches = Matches(db, time)
        # First of the matches' listeners, so that a view goes out before what follows from it.
        self.audience = audience = Audience(matches, views, roster)
        self.seating = Seating(db, lock, matches, roster, self.names, limits)
        self.timekeeper = Timekeeper(matches, roster, time, limits)
        self.opponents = Opponents(matches, views, self.background, config.bot_delay)
        self.reviews = Reviews(views, limits)

        self.tournaments = Tournaments(db, lock, matches, limits)
        self.director = Director(lock, self.tournaments, matches, roster, time, limits)

        self.standings = Standings(db, matches)
        self.lobby = LobbyFeed(matches, roster, self.tournaments, self.standings)
        self.chat = ChatRooms(db, audience, self.lobby)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.background.start(_keep_up(self.lobby.run))
        self.background.start(_keep_up(self.timekeeper.tick))
        self.background.start(_keep_up(self.director.tick))
        for match in self.matches.live.values():
            self.opponents.attend(match)
        try:
            yield
        finally:
            await self.background.stop()
            self.opponents.workers.close()
            self.reviews.workers.close()

    def arrive(self, guest: Guest, latest: Match | None) -> None:
        """Let in a guest who has been welcomed, and show them their latest game."""
        self.roster.arrive(guest)
        if guest.name:
            self.lobby.changed()
        if latest:
            self.audience.include(guest, latest)
            self.audience.tell(latest)
            self.chat.catch_up(guest, latest)
            self.opponents.attend(latest)

    def leave(self, guest: Guest) -> None:
        self.lobby.unfollow(guest)
        if self.roster.leave(guest):
            self.lobby.changed()
            if latest := self.matches.latest(guest.player):
                self.audience.tell(latest)
        self.audience.leave(guest)

    def say_goodbye(self) -> None:
        """Tell everyone that the coming close is the host's doing, and no fault."""
        for guest in self.roster.connected:
            guest.send(Stopping())


async def _keep_up(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await attempt(job)
        await asyncio.sleep(_TICK_SECONDS)
