"""How long each request delays a bystander's shot, with 100,000 games and 250,000 chat lines."""

import asyncio
import json
import tempfile
import time
from pathlib import Path

from benchmarks import load, servers
from benchmarks.history import NAMES, store_history
from benchmarks.servers import Running, report

GAMES = 100_000
CHAT_LINES = 250_000
TRIES = 5
REQUESTS: list[dict[str, object]] = [
    {"type": "lobby", "follow": True},
    {"type": "standings", "span": "tonight"},
    {"type": "standings", "span": "all-time"},
    {"type": "games"},
    {"type": "watch", "game": "G7"},
    {"type": "void", "game": "G7"},
    {"type": "rename"},
    {"type": "new_night"},
    {"type": "lobby", "follow": True},
]


async def sign_in(server: Running, folder: Path) -> load.Player:
    """As the host, and as a player with thousands of games."""
    host, key = load.Player(await load.open_socket(server)), (folder / "host.key").read_text()
    await host.ask("hello", protocol=1, token=NAMES[0], host_key=key.strip())
    return host


async def delay(host: load.Player, table: load.Table, request: dict[str, object]) -> float:
    """Seconds for a shot that is sent just after the request. A result first empties the caches."""
    await table.start()
    fields = {"name": f"Host {time.monotonic_ns() % 10**9}", "id": 1, **request}
    await host.socket.send(json.dumps(fields))
    began = time.perf_counter()
    await table.shoot()
    seconds = time.perf_counter() - began
    while (await host.read())["type"] != "ok":
        pass
    await host.ask("lobby", follow=False)
    return seconds


async def main() -> None:
    with tempfile.TemporaryDirectory() as made:
        store_history(folder := Path(made), GAMES, CHAT_LINES)
        with servers.battleship(data=folder) as server:
            async with load.seated(server, 1) as (table,):
                host, _ = await asyncio.gather(sign_in(server, folder), table.shoot())
                for request in REQUESTS:
                    worst = max([await delay(host, table, request) for _ in range(TRIES)])
                    report(" ".join(map(str, request.values())), worst * 1000, "ms", at_most=50)
                await host.socket.close()


if __name__ == "__main__":
    asyncio.run(main())
