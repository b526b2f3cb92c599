"""A team battle: how soon the wall shows a pick among 100 members, and its length with 12."""

import asyncio
import gc
import json
import time
from contextlib import suppress
from random import Random
from statistics import median

from battleship_server.computer.levels import choose_volley
from battleship_shared.cells import OCEAN
from battleship_shared.rules import Level
from battleship_shared.view import View
from battleship_shared.volley import Volley
from battleship_shared.wire import read_message
from benchmarks import load, servers
from benchmarks.servers import Running, report, report_answers

MEMBERS, SECONDS = 100, 60
OTHER_GAMES = 20
TIMED_ON_A_SIDE, CELLS_EACH = 10, 4
"""The wall is sent only counts, so the members whose picks are timed have cells to themselves."""
PARTY, BATTLES = 12, 8
THINKING_SECONDS = 4, 12

CELLS = [str(cell) for cell in OCEAN]
RNG = Random(1)


async def begin(server: Running, size: int) -> tuple[str, list[load.Player]]:
    """A battle on the default terms. Its members alternate between the two seats."""
    members = [await load.Player.arrive(server) for _ in range(size)]
    game = (await members[0].ask("create", teams=True))["game"]
    for number, member in enumerate(members[1:], 1):
        await member.ask("join", game=game, seat=number % 2)
    await members[0].ask("begin", game=game)
    return game, members


async def pick(member: load.Player, game: str, cells: list[str]) -> None:
    await member.socket.send(json.dumps({"type": "pick", "id": 1, "game": game, "cells": cells}))


class Wall:
    def __init__(self) -> None:
        self.called: list[set[str]] = [set(), set()]
        self.awaited: list[dict[str, float]] = [{}, {}]
        """By seat: each timed pick that has yet to show, and when it was made."""
        self.delays: list[float] = []

    async def watch(self, spectator: load.Player) -> None:
        while frame := await spectator.read():
            for volley in frame.get("volleys", ()):
                self.called[volley["by"]].update(volley["cells"])
                self.awaited[volley["by"]].clear()
            for awaited, counts in zip(self.awaited, frame.get("counts", ()), strict=False):
                shown = awaited.keys() & counts.keys()
                self.delays += [time.perf_counter() - awaited.pop(cell) for cell in shown]


async def keep_picking(member: load.Player, game: str, number: int, wall: Wall) -> None:
    rank, seat = divmod(number, 2)
    own = CELLS[rank * CELLS_EACH :][:CELLS_EACH] if rank < TIMED_ON_A_SIDE else []
    await asyncio.sleep(RNG.random())
    for second in range(SECONDS):
        if own and len(fresh := [it for it in own if it not in wall.called[seat]]) > 1:
            cells = [fresh[second % len(fresh)]]
            wall.awaited[seat][cells[0]] = time.perf_counter()
        else:
            shared = CELLS[TIMED_ON_A_SIDE * CELLS_EACH :]
            cells = RNG.sample([it for it in shared if it not in wall.called[seat]], 2)
        await pick(member, game, cells)
        await asyncio.sleep(1)


async def discard_frames(member: load.Player) -> None:
    while True:
        await member.socket.recv(decode=False)


async def crowded(server: Running) -> None:
    async with load.seated(server, OTHER_GAMES) as tables, asyncio.TaskGroup() as group:
        (game, members), wall = await begin(server, MEMBERS), Wall()
        await (spectator := await load.Player.arrive(server)).ask("watch", game=game)
        reading = [wall.watch(spectator), *map(discard_frames, members)]
        readers = list(map(group.create_task, reading))

        cpu = server.cpu_seconds
        picking = (
            keep_picking(member, game, number, wall) for number, member in enumerate(members)
        )
        _, answers = await asyncio.gather(
            asyncio.gather(*picking), load.time_answers(tables, SECONDS, 1)
        )
        for task in readers:
            task.cancel()

    delays = sorted(wall.delays)
    report(f"A pick reaches the wall: median of {len(delays):,}", median(delays) * 1000, "ms")
    report("99th percentile", delays[len(delays) * 99 // 100] * 1000, "ms", at_most=150)
    report_answers(answers)
    report("Server CPU, of one core", (server.cpu_seconds - cpu) / SECONDS * 100, "%")


async def play_for_the_team(member: load.Player, game: str, level: Level) -> int:
    """Think for a while after each of the team's volleys, then pick. Returns the turns played."""
    volleys: list[Volley] = []
    await member.socket.send(json.dumps({"type": "watch", "id": 1, "game": game}))
    view, fired, due = None, -1, None
    while not view or view.phase != "over":
        with suppress(TimeoutError):
            async with asyncio.timeout_at(due):
                if isinstance(frame := read_message(await member.socket.recv()), View):
                    view, volleys[frame.since :] = frame, frame.volleys
        if not view or not view.teams or view.you is None:
            continue

        own, now = [it for it in volleys if it.by == view.you], asyncio.get_running_loop().time()
        if len(own) > fired:
            fired, due = len(own), now + RNG.uniform(*THINKING_SECONDS)
        elif due and now >= due and view.phase == "battle":
            cells = choose_volley(level, view.rules, own, view.teams[view.you].shots, RNG)
            await pick(member, game, list(map(str, cells)))
            due = None
    return view.turn


async def one_battle(server: Running) -> tuple[float, int]:
    """Its minutes and turns. In each team, half pick as Captain does, and half as Cadet."""
    game, members = await begin(server, PARTY)
    began, levels = (
        time.perf_counter(),
        list[Level](["captain", "captain", "cadet", "cadet"]) * PARTY,
    )
    turns, *_ = await asyncio.gather(*map(play_for_the_team, members, [game] * PARTY, levels))
    return (time.perf_counter() - began) / 60, turns


async def main() -> None:
    gc.disable()
    with servers.battleship() as server:
        await crowded(server)
    with servers.battleship() as server:
        battles = await asyncio.gather(*(one_battle(server) for _ in range(BATTLES)))
    minutes, turns = zip(*battles, strict=True)
    report(
        f"A battle of {PARTY}, the median of {BATTLES}: {median(turns):g} turns",
        median(minutes),
        "min",
    )
    report("The shortest", min(minutes), "min")
    report("The longest", max(minutes), "min")


if __name__ == "__main__":
    asyncio.run(main())
