"""How fast servers are found and broken links mend, between network namespaces. Needs root.

python -m benchmarks.network
"""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support.lan import Lan, why_no_lan
from tests.support.outages import Delays, Duel
from tests.support.programs import Programs
from tests.support.terminals import Terminal

SEARCHES = 5
REPEATS = 3


async def finding(lan: Lan, programs: Programs) -> None:
    await programs.server(lan.machine(), "--name", "Den")
    times = []
    for _ in range(SEARCHES):
        guest = lan.machine()
        began = time.monotonic()
        with closing(Terminal.client(programs.folder / guest.namespace, on=guest)) as terminal:
            await terminal.shows("Join Den")
            times.append(time.monotonic() - began)
    print(
        f"Launch to the server's listing (target: 2 s): median {statistics.median(times):.1f} s, "
        f"worst of {SEARCHES} {max(times):.1f} s"
    )


def report(mishap: str, delays: list[Delays]) -> None:
    truth, resumed = max(d.truth for d in delays), max(d.resumed for d in delays)
    print(f"  {mishap:<34} told in {truth:4.1f} s, resumed in {resumed:.1f} s")


async def mending(lan: Lan, programs: Programs) -> None:
    print(f"Worst of {REPEATS} (targets: told in 12 s, resumed in 3 s)")
    cuts = {"Lin": "on their own turn", "Ada": "on the other's turn"}
    for seconds in (5, 60):
        duels = {name: [await Duel.begin(lan, programs) for _ in range(REPEATS)] for name in cuts}
        results = await asyncio.gather(
            *(asyncio.gather(*(duel.cut(name, seconds) for duel in duels[name])) for name in cuts)
        )
        for when, delays in zip(cuts.values(), results, strict=True):
            report(f"{seconds} s cut {when}", delays)
    restarts = [await (await Duel.begin(lan, programs)).restart_server() for _ in range(REPEATS)]
    report("server restart", restarts)


async def main() -> None:
    for measure in (finding, mending):
        with tempfile.TemporaryDirectory() as folder, closing(Lan()) as lan:
            programs = Programs(Path(folder))
            try:
                await measure(lan, programs)
            finally:
                await programs.close()


if __name__ == "__main__":
    if reason := why_no_lan():
        sys.exit(f"Cannot run: {reason}.")
    asyncio.run(main())
