"""Start-up time and memory with 10,000 finished games stored, against none."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Fire, Move, Place, Sit
from battleship_server.storage import games, players, results
from battleship_server.storage.database import Database
from battleship_server.storage.folder import DATABASE
from battleship_shared.cells import OCEAN
from battleship_shared.fleet import random_fleet
from battleship_shared.rules import make_rules
from benchmarks import load, servers
from benchmarks.servers import report

GAMES = 10_000
NAMES = [f"Player {number}" for number in range(32)]
STARTS = 7
RULES = make_rules("classic")


def random_game(rng: Random) -> tuple[Game, list[Move]]:
    """Random shooting, which makes logs about twice as long as people's."""
    log: list[Move] = [Sit(name) for name in rng.sample(NAMES, 2)]
    log += [Place(seat, random_fleet(RULES, rng)) for seat in (0, 1)]
    orders = [rng.sample(OCEAN, len(OCEAN)) for _ in range(2)]
    log += [Fire(turn % 2, turn, (orders[turn % 2][turn // 2],)) for turn in range(200)]
    game, played = Game(RULES, 0), 0
    while not game.ending:
        game, played = play(game, log[played]), played + 1
    return game, log[:played]


async def store_games(folder: Path) -> None:
    """Through the server's own storage code: playing them over sockets would take minutes."""
    db, rng = Database(folder / DATABASE), Random(1)
    await db.commit(*(write for name in NAMES for write in players.register(db, name, name)))
    samples = [random_game(rng) for _ in range(500)]
    for first in range(0, GAMES, len(samples)):
        stored = [(f"G{first + number}", *sample) for number, sample in enumerate(samples)]
        for code, _, log in stored:
            moves = (games.append(code, number, move) for number, move in enumerate(log[:-1]))
            written = db.commit(games.create(code, games.Setup(RULES, 0)), *moves)
        await written
        for code, game, log in stored:
            written = db.commit(*games.finish(db, code, log[-1]), results.record(db, code, game))
        await written
    db.close()


async def start(folder: Path) -> tuple[float, float]:
    """Seconds from launch until a new player has the lobby, and the memory in use by then."""
    launched = time.perf_counter()
    with servers.battleship(data=folder) as server:
        player = await load.Player.arrive(server)
        await player.ask("lobby", follow=True)
        figures = time.perf_counter() - launched, server.mebibytes
        await player.socket.close()
    return figures


async def main() -> None:
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        await store_games(Path(full))
        report("Size of the database", (Path(full) / DATABASE).stat().st_size / 2**20, "MiB")
        runs = [(await start(Path(empty)), await start(Path(full))) for _ in range(STARTS)]
    for index, (what, unit) in enumerate([("Start", "s"), ("Memory", "MiB")]):
        without, stored = (median(run[side][index] for run in runs) for side in (0, 1))
        report(f"{what}, empty", without, unit)
        report(f"{what}, {GAMES:,} finished games", stored, unit)
        report("Full / empty", stored / without, "x", at_most=1.5)


if __name__ == "__main__":
    asyncio.run(main())
