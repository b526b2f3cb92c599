"""The parts of a night, put together; and guests' comings and goings."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from battleship_server.config import Config
from battleship_server.night.audience import Audience
from battleship_server.night.chat import Talk
from battleship_server.night.chores import Chores, attempt
from battleship_server.night.director import Director
from battleship_server.night.guest import Guest
from battleship_server.night.lobby import LobbyFeed
from battleship_server.night.match import Match
from battleship_server.night.matches import Matches
from battleship_server.night.names import Names
from battleship_server.night.opponents import Opponents
from battleship_server.night.reviews import Reviews
from battleship_server.night.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_server.night.seating import Seating
from battleship_server.night.standings import Standings
from battleship_server.night.timekeeper import Timekeeper
from battleship_server.night.tournaments import Tournaments
from battleship_server.storage.database import Database

_TICK_SECONDS = 0.2


class Hall:
    def __init__(self, db: Database, config: Config) -> None:
        time, limits = RunningTime(), config.limits
        self.db = db
        self.chores = Chores()
        self.names = Names(db, limits)
        self.roster = roster = Roster(time, limits.absence_seconds)
        self.audience = audience = Audience(roster, time)
        self.matches = matches = Matches(db, audience, time)
        self.seating = seating = Seating(db, matches, roster, self.names, limits)
        self.timekeeper = Timekeeper(matches, roster, time, limits)
        self.tournaments = Tournaments(db, matches, seating, limits)
        self.director = Director(self.tournaments, matches, seating, roster, time, limits)
        self.standings = Standings(db, matches)
        self.lobby = LobbyFeed(matches, roster, self.tournaments, self.standings)
        self.talk = Talk(db, audience, self.lobby)
        self.opponents = Opponents(matches, audience, self.chores, config.bot_delay)
        self.reviews = Reviews(audience, limits)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.chores.start(_keep_up(self.lobby.run))
        self.chores.start(_keep_up(self.timekeeper.tick))
        self.chores.start(_keep_up(self.director.tick))
        for match in self.matches.live.values():
            self.opponents.attend(match)
        try:
            yield
        finally:
            await self.chores.stop()
            self.opponents.workers.close()
            self.reviews.workers.close()

    def arrive(self, guest: Guest, latest: Match | None) -> None:
        """Seat a player who has been welcomed, and show them their latest game."""
        self.roster.arrive(guest)
        self.lobby.changed()
        if latest:
            guest.told[latest.code] = 0
            self.audience.tell(latest)
            self.talk.catch_up(guest, latest)
            self.opponents.attend(latest)

    def leave(self, guest: Guest) -> None:
        self.lobby.unfollow(guest)
        if self.roster.leave(guest):
            self.lobby.changed()
            if latest := self.matches.latest(guest.player):
                self.audience.tell(latest)
        self.audience.leave(guest)


async def _keep_up(chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await attempt(chore)
        await asyncio.sleep(_TICK_SECONDS)
