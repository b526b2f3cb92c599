"""Scripted players who make the load. Any error from the server stops the benchmark."""

import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from battleship_shared.cells import OCEAN
from battleship_shared.fleet import random_fleet, ship_cells
from battleship_shared.rules import make_rules
from benchmarks.servers import Running

_RULES = make_rules("classic")
_RNG = Random(1)


async def open_socket(server: Running) -> ClientConnection:
    return await connect(
        f"ws://{server.address}/ws", proxy=None, ping_interval=None, max_queue=None, open_timeout=60
    )


@dataclass
class Player:
    socket: ClientConnection
    view: Any = None

    @classmethod
    async def arrive(cls, server: Running) -> "Player":
        player = cls(await open_socket(server))
        await player.ask("hello", protocol=1, name=secrets.token_hex(6))
        return player

    async def ask(self, type: str, **fields: object) -> Any:
        await self.socket.send(json.dumps({"type": type, "id": 1, **fields}))
        while (frame := await self.read())["type"] not in ("ok", "welcome"):
            pass
        return frame

    async def read(self) -> Any:
        frame = json.loads(await self.socket.recv())
        if frame["type"] == "error":
            raise RuntimeError(frame["message"])
        if frame["type"] == "view":
            self.view = frame
        return frame

    async def place(self, game: str) -> list[str]:
        """Place a random fleet. Returns an order of fire that sinks it with the 100th shot."""
        fleet = random_fleet(_RULES, _RNG)
        ships = [{"at": str(ship.at), "direction": ship.direction} for ship in fleet]
        await self.ask("place", game=game, fleet=ships)
        last = next(iter(ship_cells(_RULES, fleet)))
        others = [cell for cell in _RNG.sample(OCEAN, len(OCEAN)) if cell != last]
        return [str(cell) for cell in (*others, last)]


class Table:
    """Two players in a classic game that lasts as long as one can."""

    TURNS = 199

    def __init__(self, players: Sequence[Player]) -> None:
        self.players = players
        self.turn = 0
        self._game = ""
        self._orders: list[list[str]] = []

    async def start(self) -> None:
        one, other = self.players
        if self._game and self.turn < self.TURNS:
            await one.ask("resign", game=self._game)
        self._game, self.turn = (await one.ask("create", first="me"))["game"], 0
        await other.ask("join", game=self._game)
        self._orders = [await other.place(self._game), await one.place(self._game)]

    async def shoot(self, shots: int = 1) -> None:
        for _ in range(shots):
            seat = self.turn % 2
            cell = self._orders[seat][self.turn // 2]
            await self.players[seat].ask("fire", game=self._game, turn=self.turn, cells=[cell])
            self.turn += 1

    async def time_answers(self, shots: int, interval: float) -> list[float]:
        """Shoot on a fixed schedule. Timing from the schedule counts a stall in full."""
        first, answers = time.perf_counter() + _RNG.random() * interval, []
        for number in range(shots):
            due = first + number * interval
            await asyncio.sleep(due - time.perf_counter())
            await self.shoot()
            answers.append(time.perf_counter() - due)
        return answers


@asynccontextmanager
async def seated(server: Running, games: int) -> AsyncIterator[list[Table]]:
    """That many games, each with its battle about to begin."""
    tables = [Table([await Player.arrive(server) for _ in range(2)]) for _ in range(games)]
    try:
        await start(tables)
        yield tables
    finally:
        for table in tables:
            for player in table.players:
                player.socket.transport.abort()


async def start(tables: list[Table]) -> None:
    await asyncio.gather(*(table.start() for table in tables))


async def time_answers(tables: list[Table], shots: int, interval: float) -> list[float]:
    timed = await asyncio.gather(*(table.time_answers(shots, interval) for table in tables))
    return [seconds for answers in timed for seconds in answers]
