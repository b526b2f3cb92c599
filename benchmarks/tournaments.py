"""What a huge round robin, forfeiting flat out, costs a bystander, the disk and the lobby."""

import asyncio
import gc
import time

from benchmarks import load, servers
from benchmarks.servers import Running, report

SIZES = 16, 32, 64


async def give_up(player: load.Player) -> None:
    """Seat 1 resigns each game the moment that it begins."""
    resigned = None
    while True:
        frame = await player.read()
        is_new = frame["type"] == "view" and frame["game"] != resigned
        if is_new and frame["phase"] == "placing" and frame["you"] == 1:
            resigned = frame["game"]
            await player.socket.send(f'{{"type":"resign","id":1,"game":"{resigned}"}}')


async def follow_to_the_end(wall: load.Player) -> int:
    """Returns the size of the largest lobby frame."""
    largest = 0
    await wall.ask("lobby", follow=True)
    while True:
        frame = await wall.socket.recv(decode=False)
        largest = max(largest, len(frame))
        if b'"champion":"' in frame:
            return largest


async def open_tables(bystander: load.Player, answers: list[float]) -> None:
    while True:
        asked = time.perf_counter()
        game = (await bystander.ask("create"))["game"]
        answers.append(time.perf_counter() - asked)
        await bystander.ask("resign", game=game)
        await asyncio.sleep(0.1)


async def measure(server: Running, size: int) -> tuple[list[float], float, int]:
    """The bystander's answer times, the bytes written for each game, and the largest lobby."""
    wall, bystander, *entrants = [await load.Player.arrive(server) for _ in range(size + 2)]
    code = (await wall.ask("tournament", format="round-robin"))["tournament"]
    for player in entrants:
        await player.ask("enter", tournament=code)

    answers: list[float] = []
    written = server.process.io_counters().write_bytes
    await wall.ask("start", tournament=code)
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(give_up(player)) for player in entrants]
        tasks.append(group.create_task(open_tables(bystander, answers)))
        largest = await follow_to_the_end(wall)
        for task in tasks:
            task.cancel()
    written = server.process.io_counters().write_bytes - written
    return sorted(answers), written / (size * (size - 1) / 2), largest


async def main() -> None:
    gc.disable()
    for_a_game = []
    for size in SIZES:
        with servers.battleship() as server:
            answers, written, largest = await measure(server, size)
        for_a_game.append(written)
        p99 = answers[len(answers) * 99 // 100] * 1000
        report(f"{size} entrants: p99 of {len(answers)} `create`s", p99, "ms", at_most=100)
        report(f"{size} entrants: written for each game", written / 1024, "KiB")
        report(f"{size} entrants: largest lobby frame", largest / 1024, "KiB", at_most=1024)
    growth = for_a_game[-1] / for_a_game[0]
    report(f"Written for a game, {SIZES[-1]} entrants over {SIZES[0]}", growth, "×", at_most=1.5)


if __name__ == "__main__":
    asyncio.run(main())
