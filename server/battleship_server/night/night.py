"""A night with its guests: their comings and goings, and the work that keeps it moving."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from battleship_server.config import Config
from battleship_server.engine.moves import PlayerId
from battleship_server.night.background import attempt
from battleship_server.night.feeds.audience import Audience
from battleship_server.night.feeds.chat import ChatRooms
from battleship_server.night.feeds.forecast import ForecastFeed
from battleship_server.night.feeds.lobby import LobbyFeed
from battleship_server.night.feeds.picks import PicksFeed
from battleship_server.night.feeds.wall import WallFeed
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Guest
from battleship_server.night.running_time import Cause
from battleship_server.night.state import NightState
from battleship_server.storage.database import Database
from battleship_shared.errors import Refusal
from battleship_shared.messages import Stopping

_TICK_SECONDS = 0.1
_STUDY_SECONDS = 5
# Once the network is back, guests need a moment to notice.
_RECONNECT_SECONDS = 10


class Night(NightState):
    def __init__(self, db: Database, config: Config) -> None:
        super().__init__(db, config)
        self.audience = Audience(self)
        self.lobby = LobbyFeed(self)
        self.chat = ChatRooms(self, self.audience, self.lobby)
        self.wall = WallFeed(self, self.lobby)
        self.ticks: list[Callable[[], Awaitable[None] | None]] = [
            self._watch_the_disk,
            self.timekeeper.tick,
            self.team_battles.tick,
            self.seating.tick,
            self.rematches.tick,
            self.director.tick,
            self.spotlight.tick,
            self.wall.tick,
            self.audience.tick,
            self.audience.send_team_views,
            PicksFeed(self, self.audience).tick,
            self.lobby.tick,
        ]
        """Each compares what is with what should be, and makes the missing move."""
        self._cut_off_until = 0.0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        forecast = ForecastFeed(self, self.audience)
        for job in (self.lobby.run, forecast.tick, self._score_games, *self.ticks):
            self.background.start(_keep_up(job, _TICK_SECONDS))
        self.background.start(_keep_up(self.reviews.study_ahead, _STUDY_SECONDS))
        for match in self.matches.live.values():
            self.opponents.attend(match)
        try:
            yield
        finally:
            await self.background.stop()
            self.opponents.workers.close()
            self.reviews.workers.close()

    async def _score_games(self) -> None:
        if await self.trends.score_games():
            self.scoreboard.changed()
            self.lobby.changed()

    def is_expected(self, token: str | None) -> bool:
        """Whether this player could lose a game by being kept out."""
        player = self.names.owner_of(token)
        is_playing = player in self.matches.seated or player in self.matches.in_team
        return is_playing or bool(player and self.tournaments.is_playing(player))

    def arrive(self, guest: Guest, latest: Match | None) -> None:
        """Let in a guest who has been welcomed, and show them their latest game."""
        if latest:
            self.rematches.returning(guest.player, latest)
        if guest.id:
            self.wall.call_arrival(guest.id)
        self.roster.arrive(guest)
        if guest.id:
            self.attendance.check_all()
            self.waits.gone_home.discard(guest.id)
            self.lobby.changed()
        if latest:
            self.audience.include(guest, latest)
            self.audience.tell(latest)
            if latest.teams and latest.game.ending:
                self.audience.tell(latest, guest)
            self.chat.send_history(guest, latest)
            self.opponents.attend(latest)

    def leave(self, guest: Guest) -> None:
        self.lobby.unfollow(guest)
        if self.roster.leave(guest):
            self.attendance.check_all()
            self.lobby.changed()
            if latest := self.matches.latest(guest.player):
                self.audience.tell(latest)
        self.audience.leave(guest)

    def tell_of_new_name(self, player: PlayerId) -> None:
        """Bring up to date every screen that showed the old one."""
        self.scoreboard.changed()
        self.lobby.changed()
        self.audience.retell_games_of(player)
        self.chat.retell(self.chat.rooms_that_heard(player))

    def note_network(self, is_cut_off: bool, now: float) -> None:
        """Stop the clocks while this machine is off the network, if anyone beyond it is needed."""
        needed = {*self.matches.seated, *self.matches.in_team}.union(
            *({it.organiser, *it.entrants} for it in self.tournaments.unfinished)
        )
        local = {player for player, guest in self.roster.online.items() if guest.is_local}
        if is_cut_off and not all(map(self.directory.is_computer, needed - local)):
            self._cut_off_until = now + _RECONNECT_SECONDS
        self.hold_time("network", now < self._cut_off_until)

    def _watch_the_disk(self) -> None:
        """Nobody can move while nothing can be saved, so time waits until something can be."""
        if self.db.is_failing:
            with suppress(Refusal):
                self.db.commit()
        self.hold_time("disk", self.db.is_failing)

    def hold_time(self, cause: Cause, holds: bool) -> None:
        if holds != (cause in self.time.stopped_by):
            self.time.hold(cause, holds)
            self.lobby.changed()
            for match in self.matches.live.values():
                self.audience.tell(match)

    def say_goodbye(self) -> None:
        """Tell everyone that the coming close is the host's doing, and no fault."""
        for guest in self.roster.connected:
            guest.send(Stopping())


async def _keep_up(job: Callable[[], Awaitable[None] | None], pause: float) -> None:
    while True:
        await attempt(job)
        await asyncio.sleep(pause)
