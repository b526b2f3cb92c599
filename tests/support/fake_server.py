"""A server on a real loopback socket that says exactly what a test tells it to, in plain JSON."""

import json
from collections import Counter
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from battleship_shared import IDENTITY_HEADER
from tests.support.players import eventually

CODE = "KQXT"
SHIPS = (("Carrier", 5), ("Battleship", 4), ("Cruiser", 3), ("Submarine", 3), ("Destroyer", 2))


def rules(name="classic", ships=SHIPS, **changes):
    return {
        "name": name,
        "ships": [{"name": ship, "length": length} for ship, length in ships],
        "salvo": "salvo" in name,
        "marks_cells": name != "advanced-salvo",
        "names_hits": name in ("1967", "salvo"),
        "house_rules": [],
        **changes,
    }


def view(*calls, rules=rules(), **changes):  # noqa: B008
    """Ada's view of her battle with Lin, after they took turns at calls such as "A1 B2".

    Both fleets lie from the left edge, on rows A, C, E, G and I.
    """
    hulls = [
        (ship["name"], {f"{row}{column + 1}" for column in range(ship["length"])})
        for ship, row in zip(rules["ships"], "ACEGI", strict=False)
    ]
    called, volleys = (set(), set()), []
    for turn, call in enumerate(calls):
        cells, by = call.split(), turn % 2
        called[by].update(cells)
        ships = [next((name for name, hull in hulls if cell in hull), None) for cell in cells]
        marks = ["hit" if ship else "miss" for ship in ships]
        volleys.append(
            {
                "by": by,
                "cells": cells,
                "hits": Counter(marks)["hit"],
                "marks": marks if rules["marks_cells"] else None,
                "ships": ships if rules["names_hits"] else None,
                "sunk": [name for name, hull in hulls if hull & {*cells} and hull <= called[by]],
            }
        )
    to_move = len(calls) % 2
    afloat = sum(not hull <= called[1 - to_move] for _, hull in hulls)
    return {
        "type": "view",
        "game": CODE,
        "phase": "battle",
        "rules": rules,
        "players": [seated("Ada"), seated("Lin")],
        "you": 0,
        "fleet": [{"at": f"{row}1", "direction": "across"} for row in "ACEGI"[: len(hulls)]],
        "turn": len(calls),
        "to_move": to_move,
        "shots": afloat if rules["salvo"] else 1,
        "winner": None,
        "reason": None,
        "revealed": [None, None],
        "score": [0, 0],
        "rematch": [False, False],
        "since": 0,
        "volleys": volleys,
        **changes,
    }


def placing(**changes):
    players = [seated("Ada", ready=False), seated("Lin")]
    return view(**{"phase": "placing", "players": players, "to_move": None, "shots": 0, **changes})


def finished(*calls, **changes):
    ending = {"phase": "over", "to_move": None, "shots": 0, "winner": 0, "reason": "resigned"}
    return view(*calls, **{**ending, **changes})


def latest(whole):
    """The same view, as it is sent to a client that has all but the last volley."""
    return {**whole, "since": whole["turn"] - 1, "volleys": whole["volleys"][-1:]}


def seated(name, **changes):
    return {"name": name, "ready": True, "online": True, **changes}


def table(game, *players, **changes):
    phase = "battle" if players[1:] else "waiting"
    fields = {"game": game, "phase": phase, "rules": rules(), "players": players}
    return {**fields, "clock": None, "invited": None, "tournament": None, **changes}


def bracket(format, *pairings, **changes):
    entrants = sorted({name for pairing in pairings for name in pairing["players"] if name})
    fields = {"tournament": "CUPS", "format": format, "rules": rules(), "clock": None}
    state = {"entrants": entrants, "started": bool(pairings), "pairings": pairings}
    return {**fields, "organiser": "Lin", **state, **changes}


def pairing(round, one, other, **changes):
    return {"round": round, "players": [one, other], **changes}


class FakeServer:
    def __init__(self, game, lobby, host):
        self.game = game
        """The view that follows a welcome or a `watch`."""
        self.lobby = {"type": "lobby", "address": "10.0.0.5:9000", **lobby}
        self.answers = {}
        """For a type of command, the fields of its `ok`, or None to leave it unanswered."""
        self.commands = []
        self.is_down = False
        self._host = host
        self._socket = None

    def got(self, type):
        return [command for command in self.commands if command["type"] == type]

    async def gets(self, type, times=1):
        """Wait for that many commands of this type, and return the last of them."""
        await eventually(lambda: len(self.got(type)) >= times)
        return self.got(type)[times - 1]

    async def send(self, frame):
        await self._socket.send(json.dumps(frame))

    def drop(self):
        """Cut the connection, and let nobody in until `is_down` is cleared."""
        self.is_down = True
        self._socket.transport.abort()

    async def serve(self, socket):
        with suppress(ConnectionClosed):
            hello = json.loads(await socket.recv())
            if self.is_down:
                return
            self._socket = socket
            await self._welcome(hello.get("name"))
            async for frame in socket:
                await self._answer(json.loads(frame))

    async def _welcome(self, name):
        code = self.game["game"] if self.game and name else None
        who = {"name": name, "token": None, "host": self._host}
        await self.send({"type": "welcome", **who, "server": "The den", "game": code})
        if code:
            await self.send(self.game)

    async def _answer(self, command):
        self.commands.append(command)
        if command["type"] == "lobby":
            await self.send(self.lobby)
        elif command["type"] == "watch":
            await self.send(self.game)
        fields = self.answers.get(command["type"], {})
        if fields is not None:
            await self.send(
                {"type": "ok", "id": command["id"], "game": command.get("game"), **fields}
            )


@asynccontextmanager
async def fake_server(game=None, *, host=False, **lobby):
    def stamp(_socket, _request, response):
        response.headers[IDENTITY_HEADER] = "fake"

    fake = FakeServer(game, lobby, host)
    async with serve(fake.serve, "127.0.0.1", 0, process_response=stamp) as server:
        fake.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield fake
