"""Whether a shot costs more late in a game, or when there are more games."""

import asyncio
from statistics import mean

from benchmarks import load, servers
from benchmarks.servers import report

ROUNDS = 3
SPAN = 40


async def main() -> None:
    early, late, few, many = [], [], [], []
    with servers.battleship() as small, servers.battleship() as large:
        async with load.seated(small, 100) as tables, load.seated(large, 1000) as crowd:
            for _ in range(ROUNDS):
                early.append(await load.cpu_for_a_shot(small, tables, SPAN))
                few.append(await load.cpu_for_a_shot(small, tables, load.Table.TURNS - 2 * SPAN))
                late.append(await load.cpu_for_a_shot(small, tables, SPAN))
                many.append(await load.cpu_for_a_shot(large, crowd, 20))
                await load.start(tables)
    report(f"CPU for a shot in a game's first {SPAN} turns", mean(early), "µs")
    report(f"CPU for a shot in its last {SPAN}, the win included", mean(late), "µs")
    report("End / start", mean(late) / mean(early), "x", at_most=1.3)
    report("CPU for a shot, 100 games at once", mean(few), "µs")
    report("CPU for a shot, 1,000 games at once", mean(many), "µs")
    report("1,000 / 100", mean(many) / mean(few), "x", at_most=1.3)


if __name__ == "__main__":
    asyncio.run(main())
