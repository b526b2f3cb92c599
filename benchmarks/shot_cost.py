"""Server CPU for one stored and answered shot, as a multiple of a bare echo."""

import asyncio
import json
from statistics import median

from websockets.asyncio.client import ClientConnection

from benchmarks import load, servers
from benchmarks.servers import Running, report

GAMES = 100
ROUNDS = 9
SHOT = json.dumps({"type": "fire", "id": 1, "game": "KQXT", "turn": 10, "cells": ["D7"]})


async def cpu_for_an_echo(server: Running, sockets: list[ClientConnection]) -> float:
    async def bounce(socket: ClientConnection) -> None:
        for _ in range(load.Table.TURNS):
            await socket.send(SHOT)
            await socket.recv()

    before = server.cpu_seconds
    await asyncio.gather(*map(bounce, sockets))
    return (server.cpu_seconds - before) / (load.Table.TURNS * len(sockets)) * 1e6


async def main() -> None:
    echoes, shots = [], []
    with servers.echo() as echo, servers.battleship() as server:
        sockets = [await load.open_socket(echo) for _ in range(GAMES)]
        async with load.seated(server, GAMES) as tables:
            # In turns, so that a busy spell on the machine weighs on both alike.
            for _ in range(ROUNDS):
                echoes.append(await cpu_for_an_echo(echo, sockets))
                shots.append(await load.cpu_for_a_shot(server, tables, load.Table.TURNS))
                await load.start(tables)
        await asyncio.gather(*(socket.close() for socket in sockets))
    report("CPU for an echo", median(echoes), "µs")
    report(f"CPU for a shot, {GAMES} games at once", median(shots), "µs")
    ratios = [shot / echo for shot, echo in zip(shots, echoes, strict=True)]
    report("Lowest round", min(ratios), "x")
    report("Highest round", max(ratios), "x")
    report("Shot / echo (the aim is 3)", median(ratios), "x", at_most=5)


if __name__ == "__main__":
    asyncio.run(main())
