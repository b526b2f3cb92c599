"""What one arrival costs when the whole room follows the lobby, late in two arenas.

python -m benchmarks.lobby [GUESTS]
"""

import asyncio
import gc
import sys
import time
from statistics import median

from benchmarks import load, servers
from benchmarks.servers import Running, report

GUESTS = 120
GAMES_EACH = 8
ARRIVALS = 7
QUIET_SECONDS = 1


async def play_on(guest: load.Player, arena: str) -> None:
    """Lose or win eight games by resignation, and sit down to one more."""
    for played in range(GAMES_EACH + 1):
        last = guest.view and guest.view["game"]
        await guest.ask("enter", tournament=arena)
        while not guest.view or guest.view["game"] == last:
            await guest.read()
        game = guest.view["game"]
        if played < GAMES_EACH and guest.view["you"] == 1:
            await guest.ask("resign", game=game)
        while played < GAMES_EACH and (guest.view["game"], guest.view["phase"]) != (game, "over"):
            await guest.read()


async def fill_arena(guests: list[load.Player]) -> None:
    terms = {"format": "arena", "duration": 3600, "options": {"clock": {}}}
    arena = (await guests[0].ask("tournament", **terms))["tournament"]
    await guests[0].ask("start", tournament=arena)
    # The last few may find nobody left who is free, and then they wait in the queue.
    playing = [asyncio.create_task(play_on(guest, arena)) for guest in guests]
    while playing:
        done, _ = await asyncio.wait(playing, timeout=5, return_when="FIRST_COMPLETED")
        for task in done or list(playing):
            playing.remove(task)
            task.result() if done else task.cancel()


async def drain(guest: load.Player) -> None:
    """Read until the server has nothing more to say."""
    try:
        while True:
            await asyncio.wait_for(guest.socket.recv(decode=False), QUIET_SECONDS)
    except TimeoutError:
        pass


async def bytes_until(guest: load.Player, name: str) -> int:
    size, frame = 0, b""
    while name.encode() not in frame:
        frame = await guest.socket.recv(decode=False)
        size += len(frame)
    return size


async def arrival(server: Running, guests: list[load.Player], name: str) -> tuple[float, ...]:
    """The server's CPU seconds, the bytes for a guest, and the seconds until all have them."""
    await asyncio.gather(*map(drain, guests))
    newcomer = load.Player(await load.open_socket(server))
    cpu, began = server.cpu_seconds, time.perf_counter()
    await newcomer.ask("hello", protocol=1, name=name)
    sizes = await asyncio.gather(*(bytes_until(guest, name) for guest in guests))
    figures = server.cpu_seconds - cpu, sum(sizes) / len(guests), time.perf_counter() - began

    await newcomer.socket.close()
    return figures


async def main(size: int) -> None:
    gc.disable()
    with servers.battleship() as server:
        guests = [await load.Player.arrive(server) for _ in range(size)]
        await asyncio.gather(fill_arena(guests[::2]), fill_arena(guests[1::2]))
        await asyncio.gather(*(guest.ask("lobby", follow=True) for guest in guests))
        runs = [await arrival(server, guests, f"Newcomer {it}") for it in range(ARRIVALS)]

    cpu, sent, seconds = map(median, zip(*runs, strict=True))
    print(f"{size} guests, the median of {ARRIVALS} arrivals")
    report("Server CPU", cpu * 1000, "ms", at_most=130)
    report("Sent to each guest", sent / 1000, "kB", at_most=40)
    report("Until all have it", seconds, "s", at_most=0.5)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else GUESTS))
