"""Eight players, two in real terminals, finish a knockout through a kill and a walk-out."""

import asyncio
import math
import re
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import WebSocketException

from tests.support.patience import PATIENCE
from tests.support.players import CELLS, FLEET, SHIP_CELLS, WATER, eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def play_by_wire(player, go):
    """Play whatever game arrives, and reconnect whenever the server goes."""

    def must_place():
        view = player.view
        return view and view["phase"] == "placing" and not view["players"][view["you"]]["ready"]

    def must_fire():
        return (view := player.view) and view["to_move"] == view["you"] and go(view)

    while True:
        await eventually(lambda: player.socket.close_code or must_place() or must_fire(), None)
        with suppress(OSError, WebSocketException):
            view = player.view
            if player.socket.close_code:
                await player.connect()
            elif must_place():
                await player.send("place", game=view["game"], fleet=FLEET)
            else:
                # The second seat always misses, so that games between these players are short.
                cells = player.next_cells(WATER + SHIP_CELLS if view["you"] else SHIP_CELLS + WATER)
                await player.send("fire", game=view["game"], turn=view["turn"], cells=cells)


async def play_by_keys(name, terminal, fleets, may_play):
    """Aim at what is known of each opponent's fleet, to keep the games short."""
    while True:
        foe = (await terminal.shows(rf"(?s){name} against (\w+).*PLACE YOUR SHIPS"))[1]
        fleets[name] = await terminal.accept_fleet()
        cells = None
        while (await terminal.shows("YOUR TURN|VICTORY|DEFEAT"))[0] == "YOUR TURN":
            await may_play.wait()
            cells = cells or list(dict.fromkeys(fleets.get(foe, SHIP_CELLS) + CELLS))
            await terminal.fire(cells)
        # Someone who is out waits here until the test ends.
        await terminal.shows("N next game", patience=math.inf)
        assert re.search("VICTORY|DEFEAT", terminal.screen), "the end screen waits for the player"
        await terminal.chooses("n", "PLACE YOUR SHIPS")


async def check_boards(wall, spectator):
    """Every live game is in sight, and the featured one shows exactly the public record."""
    for table in spectator.lobby["games"]:
        await spectator.do("watch", game=table["game"])
        view = spectator.views[table["game"]]
        game = await wall.game(view["game"], phase=view["phase"], turn=view["turn"])
        assert [seat["name"] for seat in game["seats"]] == table["players"]
    view = max(spectator.views.values(), key=lambda view: view["turn"])
    await spectator.do("feature", game=view["game"])
    shown = await wall.shows(featured=view["game"])
    for index, seat in enumerate(shown["games"][view["game"]]["seats"]):
        volleys = [volley for volley in view["volleys"] if volley["by"] != index]
        marks = {c: m for v in volleys for c, m in zip(v["cells"], v["marks"], strict=True)}
        assert {c: m.replace("sunk", "hit") for c, m in seat["marks"].items()} == marks


async def test_a_knockout_survives_a_server_kill_and_a_walk_out(
    start_server, arrive, terminal, windows
):
    server = start_server("--limit", "absence_seconds=10")
    wall = await windows.wall(server, clock="movable")
    walker, *wired = [await arrive(server, f"Bot{number}") for number in range(6)]
    terms = {"format": "knockout", "rules": "salvo", "options": {"clock": {}}}
    code = (await wired[0].do("tournament", **terms))["tournament"]
    terminals = {n: terminal("join", server.address, "--name", n, home=n) for n in ("Ada", "Lin")}
    for screen in terminals.values():
        await screen.shows("▸ Enter the knockout")
        screen.press("Enter")
        await screen.shows("W withdraw")
    for player in (walker, *wired):
        await player.do("enter", tournament=code)

    def bracket():
        return httpx.get(
            f"{server.url}/api/tournaments/{code}", trust_env=False, timeout=PATIENCE
        ).json()

    may_play, fleets = asyncio.Event(), {}
    async with asyncio.TaskGroup() as night:
        await wired[0].do("start", tournament=code)
        tasks = [
            *(play_by_wire(p, lambda view: may_play.is_set() or view["turn"] < 2) for p in wired),
            *(play_by_keys(name, screen, fleets, may_play) for name, screen in terminals.items()),
        ]
        tasks = list(map(night.create_task, tasks))
        await wall.until(
            lambda shown: [g["phase"] for g in shown["games"].values()].count("battle") == 3
        )
        await walker.drop()

        server.kill()
        await wall.shows(link="offline")
        for screen in terminals.values():
            await screen.shows("OFFLINE")
        server.start()
        await wall.shows(link="live")
        spectator = await arrive(server, None, host_key=server.host_key)
        await spectator.do("lobby", follow=True)
        await check_boards(wall, spectator)

        may_play.set()
        await spectator.until(lambda: spectator.lobby["tournaments"][0]["champion"], 120)
        for task in tasks:
            task.cancel()

    final = bracket()
    assert [p["outcome"] for p in final["pairings"] if "Bot0" in p["players"]] == ["forfeit"]
    assert [p["outcome"] for p in final["pairings"]].count("played") == 6
    await wall.page.clock.fast_forward(60_000)
    await wall.shows(champion=final["champion"], podium=final["podium"])
    await terminals["Ada"].shows("T tournament")
    terminals["Ada"].press("t")
    await terminals["Ada"].shows(f"★ {final['champion']}")
