"""A player who speaks the wire protocol as plain JSON, sharing no code with the product."""

import asyncio
import itertools
import json
import secrets
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.patience import PATIENCE

CELLS = [f"{row}{column}" for row in "ABCDEFGHIJ" for column in range(1, 11)]
# One ship on every other row, from the left edge.
FLEET = [{"at": f"{row}1", "direction": "across"} for row in "ACEGI"]
SHIP_CELLS = [
    f"{row}{column}"
    for row, length in zip("ACEGI", (5, 4, 3, 3, 2), strict=True)
    for column in range(1, length + 1)
]
WATER = [cell for cell in CELLS if cell not in SHIP_CELLS]


async def eventually(condition, patience=PATIENCE):
    """Wait until `condition()` is truthy, and return that."""
    pause = 0.005
    async with asyncio.timeout(patience):
        while not (result := condition()):
            # Looking can cost as much as drawing a screen, so a long wait looks less often.
            await asyncio.sleep(pause := min(1.5 * pause, 0.05))
    return result


class Player:
    def __init__(self, server, name=None, **hello):
        self.server = server
        self.name = name
        self.hello = {"type": "hello", "protocol": 1, "name": name, **hello}
        if name:
            self.hello.setdefault("token", secrets.token_hex(16))
        self.frames = []
        """Everything received, over all of this player's connections."""
        self.views = {}
        """The newest view of each game, with the whole history in `volleys`."""
        self.view = None
        """The newest view of any game."""
        self.lobby = None
        self.socket = None
        self._ids = itertools.count(1)
        self._replies = {}
        self._news = asyncio.Event()

    async def connect(self):
        """Say hello, and return the welcome or the error."""
        self.socket = await connect(
            self.server.socket_url, proxy=None, max_size=None, open_timeout=PATIENCE
        )
        # A server that has stopped waiting for the hello has still said why.
        with suppress(ConnectionClosed):
            await self.socket.send(json.dumps(self.hello))
        reply = json.loads(await self.socket.recv())
        self.frames.append(reply)
        resumed = len(self.frames)
        self._reader = asyncio.create_task(self._read(self.socket))
        if reply.get("game"):
            await self.until(lambda: len(self.frames) > resumed)
        return reply

    async def drop(self):
        """Vanish without a goodbye."""
        if self.socket:
            self.socket.transport.abort()
            await self._reader

    async def send(self, type, **fields):
        """Send a command, and return its `ok` or `error`."""
        id, socket = next(self._ids), self.socket
        await socket.send(json.dumps({"type": type, "id": id, **fields}))
        await self.until(lambda: id in self._replies or socket.close_code is not None)
        if id not in self._replies:
            raise ConnectionError("closed before the answer came")
        return self._replies.pop(id)

    async def do(self, type, **fields):
        reply = await self.send(type, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def refused(self, type, **fields):
        """The code of the error that this command must get."""
        reply = await self.send(type, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    async def until(self, condition, patience=PATIENCE):
        async with asyncio.timeout(patience):
            while not (result := condition()):
                self._news.clear()
                await self._news.wait()
        return result

    async def sees(self, **fields):
        """Wait for the newest view to have these values."""
        await self.until(lambda: self.view and fields.items() <= self.view.items())
        return self.view

    async def place(self, fleet=FLEET):
        return await self.do("place", game=self.view["game"], fleet=fleet)

    async def fire(self, *cells):
        return await self.do("fire", game=self.view["game"], turn=self.view["turn"], cells=cells)

    def next_cells(self, order):
        """The first cells in that order which this player has not called, enough for a volley."""
        own = [v for v in self.view["volleys"] if v["by"] == self.view["you"]]
        called = {cell for volley in own for cell in volley["cells"]}
        return [cell for cell in order if cell not in called][: self.view["shots"]]

    async def play_on(self, order=SHIP_CELLS + WATER):
        """Place if need be, then call cells in that order until the current game is over."""
        game = self.view["game"]

        def is_over():
            return self.views[game]["phase"] == "over"

        if self.view["phase"] in ("waiting", "placing"):
            await self.send("place", game=game, fleet=FLEET)
        while True:
            await self.until(lambda: is_over() or self.view["to_move"] == self.view["you"])
            if is_over():
                return self.views[game]
            await self.send("fire", game=game, turn=self.view["turn"], cells=self.next_cells(order))

    async def _read(self, socket):
        with suppress(ConnectionClosed):
            async for text in socket:
                self._take(json.loads(text))
                self._news.set()
        self._news.set()

    def _take(self, frame):
        self.frames.append(frame)
        if frame["type"] == "view":
            earlier = self.views.get(frame["game"], {"volleys": []})["volleys"]
            assert frame["since"] <= len(earlier), "a gap in the history"
            whole = {**frame, "volleys": earlier[: frame["since"]] + frame["volleys"]}
            self.view = self.views[frame["game"]] = whole
        elif frame["type"] == "lobby":
            self.lobby = frame
        elif frame["type"] in ("ok", "error"):
            self._replies[frame["id"]] = frame


@asynccontextmanager
async def arrivals():
    """Connect a player to a server. With no name it makes up a fresh one; None is a spectator."""
    players, numbers = [], itertools.count()

    async def connect(server, name="", **hello):
        name = f"P{next(numbers)}-{secrets.token_hex(3)}" if name == "" else name
        players.append(player := Player(server, name, **hello))
        welcome = await player.connect()
        assert welcome["type"] == "welcome", welcome
        return player

    yield connect
    for player in players:
        await player.drop()


async def start_battle(one, other, rules="classic", **create):
    """Seat two players with `FLEET`, the first of them to move. Returns the game's code."""
    game = (await one.do("create", rules=rules, **{"first": "me", **create}))["game"]
    await other.do("join", game=game)
    await one.do("place", game=game, fleet=FLEET)
    await other.do("place", game=game, fleet=FLEET)
    await one.sees(game=game, phase="battle")
    return game


async def play_out(winner, loser):
    """Finish the game that both are in."""
    view, _ = await asyncio.gather(winner.play_on(), loser.play_on(WATER + SHIP_CELLS))
    return view


async def start_tournament(
    entrants, format="knockout", rules="salvo", computers=(), organiser=None, **terms
):
    """The first of them organises it, unless someone else does. Returns its code."""
    terms.setdefault("options", {"clock": None})
    organiser = organiser or entrants[0]
    code = (await organiser.do("tournament", format=format, rules=rules, **terms))["tournament"]
    for player in entrants:
        await player.do("enter", tournament=code)
    for level in computers:
        await organiser.do("enter", tournament=code, computer=level)
    await organiser.do("start", tournament=code)
    return code
