"""Many `kill -9`s during games, an arena and rulings. Nothing answered may be lost or leaked.

Each life of the server lasts a random moment. At its next start, everything that was ever answered
with `ok` in the life before is looked for in what the server then shows.
"""

import asyncio
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

import psutil
from websockets.exceptions import WebSocketException

from battleship_shared.fleet import random_fleet
from battleship_shared.rules import make_rules
from benchmarks import load
from benchmarks.servers import Running, report
from tests.support.server import QuickServer

KILLS = 300
NAMES = [f"Player {number}" for number in range(6)]
LONGEST_LIFE = 0.25
RULES = make_rules("classic", ["small_board"])
TERMS = {"options": {"small_board": True, "clock": {}}}

Frame = dict[str, Any]


class Audit:
    def __init__(self) -> None:
        self.counts = Counter[str]()
        self.fleets: dict[tuple[str, str], list[object]] = {}
        """Each fleet that a player has sent for a game, answered or not."""
        self.owed: list[tuple[str, Callable[[Frame], bool]]] = []
        """A game, and something that its view must show."""
        self.rulings: dict[str, set[str | None]] = {}
        """Who may be a game's winner: by the last ruling that was answered, or one sent since."""

    def overhear(self, name: str | None, view: Frame) -> None:
        """Nobody reveals, so the only fleet that anyone may see is one that they sent."""
        own = self.fleets.get((view["game"], name or ""), [])
        is_leak = any(view["revealed"]) or view["fleet"] not in (None, *own)
        self.counts["leaked"] += is_leak


class Guest:
    def __init__(self, audit: Audit, player: load.Player, name: str | None) -> None:
        self.audit, self.socket, self.name = audit, player.socket, name
        self.views: dict[str, Frame] = {}
        self.lobby: Frame = {}

    async def ask(self, type: str, **fields: object) -> bool:
        await self.socket.send(json.dumps({"type": type, "id": 1, **fields}))
        while (frame := json.loads(await self.socket.recv()))["type"] not in (
            "ok",
            "error",
            "welcome",
        ):
            if frame["type"] == "view":
                self.audit.overhear(self.name, frame)
                earlier = self.views.pop(frame["game"], {"volleys": []})["volleys"]
                frame["volleys"] = earlier[: frame["since"]] + frame["volleys"]
                self.views[frame["game"]] = frame
            else:
                self.audit.counts["leaked"] += '"direction"' in json.dumps(frame)
                self.lobby = frame if frame["type"] == "lobby" else self.lobby
        self.audit.counts[type] += frame["type"] == "ok"
        return bool(frame["type"] != "error")


async def play(guest: Guest, rng: Random) -> None:
    assert guest.name
    while True:
        view = next((it for it in guest.views.values() if it["phase"] != "over"), None)
        if not view:
            await guest.ask("lobby", follow=True)
            for arena in (it["tournament"] for it in guest.lobby["tournaments"] if not it["over"]):
                await guest.ask("enter", tournament=arena)
        elif view["to_move"] == view["you"]:
            called = {it["cells"][0] for it in view["volleys"] if it["by"] == view["you"]}
            cell, turn = rng.choice(sorted({*map(str, RULES.ocean)} - called)), view["turn"]
            if await guest.ask("fire", game=view["game"], turn=turn, cells=[cell]):
                guest.audit.owed.append((view["game"], has_shot(turn, cell)))
        elif not view["players"][view["you"]]["ready"]:
            ships = random_fleet(RULES, rng)
            fleet = [{"at": str(ship.at), "direction": ship.direction} for ship in ships]
            guest.audit.fleets.setdefault((view["game"], guest.name), []).append(fleet)
            if await guest.ask("place", game=view["game"], fleet=fleet):
                guest.audit.owed.append((view["game"], is_ready(view["you"])))
        else:
            await guest.ask("here")


def has_shot(turn: int, cell: str) -> Callable[[Frame], bool]:
    return lambda view: [it["cells"] for it in view["volleys"][turn : turn + 1]] == [[cell]]


def is_ready(seat: int) -> Callable[[Frame], bool]:
    return lambda view: bool(view["players"][seat]["ready"])


async def preside(host: Guest, rng: Random) -> None:
    """Keep an arena running, and rule on one of its games now and then."""
    audit = host.audit
    while True:
        await host.ask("lobby", follow=True)
        arena = next((it for it in host.lobby["tournaments"] if not it["over"]), None)
        if not arena:
            await host.ask("new_night")
            await host.ask("tournament", format="arena", duration=20, **TERMS)
        elif not arena["started"]:
            await host.ask("start", tournament=arena["tournament"])
        elif arena["pairings"] and rng.random() < 0.1:
            pairing = rng.choice(arena["pairings"])
            game, winner = pairing["game"], rng.choice([None, *pairing["players"]])
            audit.rulings.get(game, set()).add(winner)
            if await host.ask("award" if winner else "void", game=game, name=winner):
                audit.rulings[game] = {winner}
        await asyncio.sleep(0.02)


async def check(host: Guest) -> None:
    audit = host.audit
    for game in {*audit.rulings, *(game for game, _ in audit.owed)}:
        await host.ask("watch", game=game)
    audit.counts["lost"] += sum(not is_shown(host.views[game]) for game, is_shown in audit.owed)
    for game, winners in audit.rulings.items():
        view = host.views[game]
        winner = None if view["winner"] is None else view["players"][view["winner"]]["name"]
        audit.counts["lost"] += view["phase"] != "over" or winner not in winners
    audit.counts["checked"] += len(audit.owed) + len(audit.rulings)
    audit.owed, audit.rulings = [], {}


async def one_life(server: Running, folder: Path, audit: Audit, rng: Random) -> None:
    async def arrive(name: str | None) -> Guest:
        guest = Guest(audit, load.Player(await load.open_socket(server)), name)
        key = None if name else (folder / "host.key").read_text().strip()
        await guest.ask(
            "hello", protocol=1, name=name or "Host", token=name or "Host", host_key=key
        )
        await guest.ask("here")
        return guest

    await check(host := await arrive(None))
    guests = [await arrive(name) for name in NAMES]
    asyncio.get_running_loop().call_later(rng.uniform(0, LONGEST_LIFE), server.process.kill)

    async def until_killed(guest: Guest) -> None:
        with suppress(WebSocketException):
            await (preside if guest is host else play)(guest, rng)

    await asyncio.gather(*map(until_killed, [host, *guests]))


async def main(kills: int) -> None:
    audit, rng = Audit(), Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(kills + 1):
            # Forked after its imports, which saves a second a life.
            server = QuickServer(Path(folder, "data")).start()
            running = Running(psutil.Process(server.process.pid), server.address)
            await one_life(running, server.data, audit, rng)
            server.kill()
            if "Traceback" in server.log:
                audit.counts["faults"] += 1
                print(server.log)
            server.log_path.unlink()
    counts = audit.counts
    answered = ", ".join(
        f"{counts[it]:,} {it}" for it in ("start", "place", "fire", "award", "void")
    )
    print(f"{kills:,} kills. Answered: {answered}")
    report(f"Lost, of {counts['checked']:,} checked", counts["lost"], "", at_most=0)
    report("Lives with a fault in the log", counts["faults"], "", at_most=0)
    report("Fleets leaked", counts["leaked"], "", at_most=0)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else KILLS))
