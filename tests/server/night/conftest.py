"""A night run inside the test, with no sockets, and with time that passes only when told to."""

import asyncio
import json
import math
from contextlib import asynccontextmanager, contextmanager

import pytest

from battleship_server.config import Config, Limits
from battleship_server.night import running_time
from battleship_server.night.dispatch import dispatch
from battleship_server.night.frames.brackets import bracket
from battleship_server.night.night import Night
from battleship_server.night.people.guest import Guest, Viewer
from battleship_server.storage.database import Database
from battleship_shared.errors import Refusal
from battleship_shared.wire import read_command
from tests.support.players import Player


class Insider(Player):
    """A player who is their own outbox."""

    async def connect(self):
        inside = self.server.parts
        id, _ = inside.names.identify(self.name, self.hello.get("token")) or (None, None)
        self.guest = Guest(id, is_host=self.name == "Host", outbox=self)
        inside.arrive(self.guest, id and inside.matches.latest(id))
        return self

    async def drop(self):
        self.server.parts.leave(self.guest)

    async def send(self, type, **fields):
        try:
            command = read_command(json.dumps({"type": type, "id": 1, **fields}))
            self.guest.send(await dispatch(self.server.parts, self.guest, command))
        except Refusal as refusal:
            return {"type": "error", "code": refusal.code, "message": refusal.message}
        return self._replies.pop(1)

    async def look(self):
        """The lobby as it is now."""
        await self.do("lobby", follow=True)
        return self.lobby

    async def bracket(self, code):
        return (await self.do("bracket", tournament=code))["bracket"]

    def heard(self, game):
        """The chat that a client would have on show for that game, or for None the lobby."""
        lines = []
        for frame in self.frames:
            if frame["type"] == "chat_history" and frame["game"] == game:
                lines = [*frame["lines"]]
            elif frame["type"] == "chat" and frame["game"] == game:
                lines.append(frame)
        return [f"{line['name']}: {line['text']}" for line in lines]

    def put(self, frame):
        self._take(json.loads(frame))
        self._news.set()

    def close(self, code):
        self.close_code = code


class StagedNight:
    def __init__(self, folder):
        self.folder = folder
        self.db = Database(folder / "night.db")
        self.db.rows("PRAGMA synchronous = OFF")

    def open(self, **limits):
        """Start afresh from the database, as a restarted server does."""
        self.seconds = 0
        self.parts = Night(self.db, Config(self.folder, bot_delay=0, limits=Limits(**limits)))

    async def restart(self, *returning):
        # A real server's tasks die with it. Left running, they would play on from stale games.
        await self.close()
        self.open()
        for player in returning:
            await player.connect()

    async def close(self):
        await self.parts.background.stop()
        self.parts.reviews.workers.close()
        self.parts.opponents.workers.close()

    @contextmanager
    def full_disk(self):
        self.db.rows("PRAGMA query_only = ON")
        yield
        self.db.rows("PRAGMA query_only = OFF")

    def monotonic(self):
        return self.seconds

    async def seat(self, *names):
        return [await Insider(self, name).connect() for name in names]

    def games_of(self, code):
        """A tournament's unfinished games."""
        return [m for m in self.parts.matches.live.values() if m.setup.tournament == code]

    def bracket(self, code):
        """A tournament as a spectator is shown it."""
        return bracket(self.parts, Viewer(), self.parts.tournaments.find(code))

    def names(self, game):
        return tuple(map(self.parts.directory.name, game.players))

    @property
    def standings(self):
        return self.parts.scoreboard.of("tonight").standings

    async def passes(self, seconds=0):
        self.seconds += seconds
        for tick in self.parts.ticks:
            if unfinished := tick():
                await unfinished
        await asyncio.sleep(0)


@asynccontextmanager
async def staged(folder, monkeypatch):
    night = StagedNight(folder)
    monkeypatch.setattr(running_time, "time", night)
    monkeypatch.setattr(running_time, "_LONGEST_STEP", math.inf)
    night.open()
    yield night
    await night.close()
    night.db.close()


@pytest.fixture
async def night(tmp_path, monkeypatch):
    async with staged(tmp_path, monkeypatch) as night:
        yield night
