"""Start-up time and memory with 10,000 finished games stored, against none."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Fire, Move, Place, Sit
from battleship_server.storage import Write, chat, logs, outcomes, players, results
from battleship_server.storage.data_folder import DATABASE
from battleship_server.storage.database import Database
from battleship_shared.cells import OCEAN
from battleship_shared.fleet import random_fleet
from battleship_shared.rules import make_rules
from benchmarks import load, servers
from benchmarks.servers import report

GAMES = 10_000
NAMES = [f"Player {number}" for number in range(60)]
STARTS = 7
RULES = make_rules("classic")


def random_game(rng: Random) -> tuple[Game, list[str]]:
    """With its log after the seating. Random shooting makes that twice as long as people's."""
    log: list[Move] = [Sit(1), Sit(2)]
    log += [Place(seat, random_fleet(RULES, rng)) for seat in (0, 1)]
    orders = [rng.sample(OCEAN, len(OCEAN)) for _ in range(2)]
    log += [Fire(turn % 2, turn, (orders[turn % 2][turn // 2],)) for turn in range(200)]
    game, played = Game(RULES, 0), 0
    while not game.ending:
        game, played = play(game, log[played]), played + 1
    return game, list(map(logs.line, log[2:played]))


def store_history(folder: Path, number_of_games: int, chat_lines: int = 0) -> None:
    """Through the server's own storage code: playing the games over sockets would take an hour."""
    db, rng = Database(folder / DATABASE), Random(1)
    db.commit(*(write for name in NAMES for write in players.add(db, name, name)))
    samples = [random_game(rng) for _ in range(500)]
    for first in range(0, number_of_games, len(samples)):
        writes: list[Write] = []
        for number, (game, log) in enumerate(samples, first):
            code, ids = f"G{number}", rng.sample(range(1, len(NAMES) + 1), 2)
            seated = game._replace(players=tuple(ids))
            folded = logs.fold([*(logs.line(Sit(id)) for id in ids), *log])
            row = code, logs.setup_line(logs.Setup(RULES, 0)), folded
            writes.append(("INSERT INTO games VALUES (?, ?, 1, ?)", row))
            writes += [results.add(db, code, seated, None, False), *outcomes.decide(code, seated)]
        db.commit(*writes)
    db.commit(*(chat.append(db, None, 1, "Good game") for _ in range(chat_lines)))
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
        store_history(Path(full), GAMES)
        report("Size of the database", (Path(full) / DATABASE).stat().st_size / 2**20, "MiB")
        runs = [(await start(Path(empty)), await start(Path(full))) for _ in range(STARTS)]
    for index, (what, unit) in enumerate([("Start", "s"), ("Memory", "MiB")]):
        without, stored = (median(run[side][index] for run in runs) for side in (0, 1))
        report(f"{what}, empty", without, unit)
        report(f"{what}, {GAMES:,} finished games", stored, unit)
        report("Full / empty", stored / without, "x", at_most=1.5)


if __name__ == "__main__":
    asyncio.run(main())
