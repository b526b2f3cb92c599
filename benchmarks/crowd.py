"""A full room of 250, with a shot a second in every game; then stopping the server on them."""

import asyncio
import gc
import os
import sys
import time

from benchmarks import load, servers
from benchmarks.servers import Running, report, report_answers

GAMES = 125
SECONDS = 30


def take_separate_cores(server: Running) -> None:
    """Linux likes to run two processes that talk on one core. Real players bring their own."""
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(server.process.pid, cores[:1])
        os.sched_setaffinity(0, cores[-1:])


async def main() -> None:
    # A collection in this process would be timed as the server's delay.
    gc.disable()
    with servers.battleship() as server:
        take_separate_cores(server)
        async with load.seated(server, GAMES) as tables:
            before = server.cpu_seconds
            report_answers(await load.time_answers(tables, SECONDS, interval=1))
            report("Server memory", server.mebibytes, "MiB", at_most=300)
            report("Server CPU, of one core", (server.cpu_seconds - before) / SECONDS * 100, "%")
            print("No command was refused and no connection was lost.")

            for table in tables:
                table.players[0].socket.transport.pause_reading()
            stopping = time.perf_counter()
            server.process.terminate()
            await asyncio.to_thread(server.process.wait)
            report("Shutdown, half the players not reading", time.perf_counter() - stopping, "s", 3)


if __name__ == "__main__":
    asyncio.run(main())
