"""The wall in Chromium at 1920×1080: its frames on a slow CPU, and its memory over a long night.

python -m benchmarks.wall
"""

import asyncio
import sys

from playwright.async_api import CDPSession, Page, async_playwright

from benchmarks import load, servers
from benchmarks.servers import report
from tests.support.chromium import find_chromium, launch

GAMES_AT_ONCE = 12
SLOWDOWN = 4
SECONDS = 40
GAMES = 500
WARMING_GAMES = 100
SHOTS_IN_A_SHORT_GAME = 6
# Longer than the wall keeps a result.
SETTLING_SECONDS = 16

TIME_FRAMES = """(seconds) => new Promise((resolve) => {
  const times = [];
  const note = (now) => {
    times.push(now);
    if (now - times[0] < 1000 * seconds) requestAnimationFrame(note);
    else resolve(times.slice(1).map((time, index) => time - times[index]));
  };
  requestAnimationFrame(note);
})"""


async def frames(page: Page, devtools: CDPSession, tables: list[load.Table]) -> None:
    """Every game fires once a second."""
    await page.wait_for_selector(f".strip:nth-child({GAMES_AT_ONCE - 1})")
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    times, _ = await asyncio.gather(
        page.evaluate(TIME_FRAMES, SECONDS), load.time_answers(tables, SECONDS, interval=1)
    )
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    times.sort()
    report(f"Median of {len(times):,} frames", times[len(times) // 2], "ms")
    report("95th percentile", times[len(times) * 95 // 100], "ms", at_most=33)
    report("Frames under 33 ms", 100 * sum(time < 33 for time in times) / len(times), "%")


async def memory(devtools: CDPSession, tables: list[load.Table]) -> None:
    """Short games, each on long enough to be watched, and weighed once their results have gone."""

    async def after(games: int) -> tuple[float, int]:
        for _ in range(-(-games // len(tables))):
            await load.time_answers(tables, SHOTS_IN_A_SHORT_GAME, interval=0.15)
            await load.start(tables)
        await asyncio.sleep(SETTLING_SECONDS)
        await devtools.send("HeapProfiler.collectGarbage")
        heap = await devtools.send("Runtime.getHeapUsage")
        return heap["usedSize"] / 2**20, (await devtools.send("Memory.getDOMCounters"))["nodes"]

    for when, games in (("first", WARMING_GAMES), ("next", GAMES)):
        heap, nodes = await after(games)
        report(f"Script memory after the {when} {games} games", heap, "MiB")
        report("Nodes in the page", nodes, "")


async def main() -> None:
    with servers.battleship() as server:
        async with async_playwright() as playwright, load.seated(server, GAMES_AT_ONCE) as tables:
            browser = await launch(playwright)
            page = await browser.new_page(viewport={"width": 1920, "height": 1080})
            await page.goto(f"http://{server.address}/wall")
            # With sound, as at a party.
            await page.keyboard.press("Space")
            devtools = await page.context.new_cdp_session(page)
            await frames(page, devtools, tables)
            await memory(devtools, tables)


if __name__ == "__main__":
    if not find_chromium():
        sys.exit("Cannot run: Chromium is not on PATH.")
    asyncio.run(main())
