"""A night run inside the test, with no sockets, and with time that passes only when told to."""

import asyncio
import json

import pytest

from battleship_server.config import Config, Limits
from battleship_server.night import hall
from battleship_server.night.dispatch import obey
from battleship_server.night.guest import Guest
from battleship_server.storage.database import Database
from battleship_shared.errors import Refusal
from battleship_shared.wire import read_command
from tests.support.players import Player


class Insider(Player):
    """A player who is their own outbox."""

    async def connect(self):
        inside = self.server.hall
        if self.name:
            await inside.names.identify(self.name, self.hello["token"])
        self.guest = Guest(self, self.name, is_host=self.name == "Host")
        if self.name:
            inside.arrive(self.guest, inside.matches.latest(self.name))
        return self

    async def drop(self):
        self.server.hall.leave(self.guest)

    async def send(self, type, **fields):
        try:
            command = read_command(json.dumps({"type": type, "id": 1, **fields}))
            self.guest.send(await obey(self.server.hall, self.guest, command))
        except Refusal as refusal:
            return {"type": "error", "code": refusal.code}
        return self._replies.pop(1)

    def put(self, frame):
        self._take(json.loads(frame))
        self._news.set()

    def close(self, code):
        self.close_code = code


class Night:
    def __init__(self, folder):
        self.folder = folder
        self.db = Database(folder / "night.db")
        self.db.rows("PRAGMA synchronous = OFF")

    def open(self, **limits):
        """Start afresh from the database, as a restarted server does."""
        self.seconds = 0
        self.hall = hall.Hall(self.db, Config(self.folder, bot_delay=0, limits=Limits(**limits)))

    def now(self):
        return self.seconds

    async def seat(self, *names):
        return [await Insider(self, name).connect() for name in names]

    async def passes(self, seconds=0):
        self.seconds += seconds
        await asyncio.gather(self.hall.timekeeper.tick(), self.hall.director.tick())


@pytest.fixture
async def night(tmp_path, monkeypatch):
    night = Night(tmp_path)
    monkeypatch.setattr(hall, "RunningTime", lambda: night)
    night.open()
    yield night
    await night.hall.chores.stop()
    night.hall.opponents.workers.close()
    night.db.close()
