"""The player's page in Chromium at phone size: its weight, load, taps and return from an outage.

python -m benchmarks.browser

Needs what tests/browser needs: Chromium, and Linux and root for a LAN of network namespaces.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from playwright.async_api import Browser, Request, async_playwright

from battleship_shared.cells import OCEAN
from benchmarks.servers import report
from tests.browser.phones import Phone
from tests.support.chromium import find_chromium, launch
from tests.support.lan import Lan, Machine, why_no_lan
from tests.support.programs import Program, Programs

LOADS = 7
TAPS = 40
SLOWDOWN = 4
OUTAGE_SECONDS = (3, 12, 30)

# A task queued from a frame's last callback runs once that frame has been painted.
STOPWATCH = """
const painted = () => new Promise((done) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => done(performance.now());
  port2.postMessage(null);
}));
window.lobbyAt = new Promise((done) => new MutationObserver((_, observer) => {
  if (!document.querySelector(".starters")) return;
  observer.disconnect();
  done(painted());
}).observe(document, { childList: true, subtree: true }));
window.taps = [];
window.addEventListener("click", ({ timeStamp }) => {
  window.taps.push(painted().then((now) => now - timeStamp));
});
"""


@asynccontextmanager
async def slowed_down(phone: Phone) -> AsyncIterator[None]:
    """The cache is off too, so that every load is a first one."""
    devtools = await phone.page.context.new_cdp_session(phone.page)
    await devtools.send("Network.enable")
    await devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    yield
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


async def weigh(phone: Phone, url: str) -> None:
    requests: list[Request] = []

    def note(request: Request) -> None:
        requests.append(request)

    phone.page.on("requestfinished", note)
    await phone.page.goto(url, wait_until="networkidle")
    # Left on, Playwright's report of every request would compete with the loads that are timed.
    phone.page.remove_listener("requestfinished", note)
    sizes = [await request.sizes() for request in requests]
    sent = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    answers = [await request.response() for request in requests]
    unpacked = sum([len(await answer.body()) for answer in answers if answer])
    report(f"Weight as sent, in {len(requests)} requests", sent / 1000, "KB", at_most=200)
    report("Weight unpacked", unpacked / 1000, "KB")


async def time_loads(phone: Phone) -> None:
    times = []
    for _ in range(LOADS):
        await phone.page.reload()
        times.append(await phone.page.evaluate("lobbyAt"))
    what = f"Load to a usable lobby, CPU slowed {SLOWDOWN}×"
    report(f"{what}, median", statistics.median(times), "ms", at_most=1000)
    report(f"{what}, slowest", max(times), "ms")


async def play_thirty_turns(phone: Phone) -> None:
    await phone.tap("Play the computer")
    await phone.choose("Cadet")
    await phone.tap("Start", "Ready")
    for cell in map(str, OCEAN[:15]):
        await phone.fire(cell)


async def time_taps(phone: Phone, speed: str) -> None:
    await phone.page.evaluate("taps = []")
    for tap in range(TAPS):
        await asyncio.sleep(0.3)
        await phone.touch(f"{'EG'[tap % 2]}{tap % 10 + 1}")
    times = sorted(await phone.page.evaluate("Promise.all(taps)"))
    what = f"Tap to paint, {speed}"
    report(f"{what}, median", statistics.median(times), "ms", at_most=50)
    report(f"{what}, 95th percentile", times[len(times) * 95 // 100 - 1], "ms")


async def time_return(
    phone: Phone, what: str, seconds: int, cell: str, mend: Callable[[], Awaitable[object]]
) -> None:
    """From the end of an outage until a shot that was fired during it has been answered."""
    await phone.press_fire(cell)
    await asyncio.sleep(seconds)
    await mend()
    mended_at = time.monotonic()
    peg = f'.far [data-cell="{cell}"]'
    await phone.page.wait_for_function("(peg) => document.querySelector(peg)", arg=peg)
    report(f"Back from {seconds} s of {what}", time.monotonic() - mended_at, "s", at_most=3)
    await phone.has(".battle[data-my-turn]")


async def measure(browser: Browser, programs: Programs, host: Machine, wifi: Machine) -> None:
    servers: list[Program] = []

    async def serve() -> None:
        servers.append(await programs.server(host))

    await serve()
    phone = await Phone.switch_on(browser, reduced_motion="no-preference")
    await phone.page.add_init_script(STOPWATCH)
    await weigh(phone, f"http://{host.ip}:9000/play")
    await phone.sign_in("Ada")
    async with slowed_down(phone):
        await time_loads(phone)
        await play_thirty_turns(phone)
        await time_taps(phone, f"CPU slowed {SLOWDOWN}×")
    await time_taps(phone, "at full speed")
    for column, seconds in enumerate(OUTAGE_SECONDS, 1):
        wifi.unplug()
        plug_in = partial(asyncio.to_thread, wifi.plug_in)
        await time_return(phone, "lost Wi-Fi", seconds, f"I{column}", plug_in)
        await servers[-1].kill()
        await time_return(phone, "a crashed server", seconds, f"J{column}", serve)


async def main() -> None:
    lan = Lan()
    host, wifi = lan.machine(), lan.machine()
    with tempfile.TemporaryDirectory() as folder:
        programs = Programs(Path(folder))
        try:
            with wifi.inside():
                async with async_playwright() as playwright:
                    await measure(await launch(playwright), programs, host, wifi)
        finally:
            await programs.close()
            lan.close()


if __name__ == "__main__":
    if reason := why_no_lan() or (not find_chromium() and "Chromium is not on PATH"):
        sys.exit(f"Cannot run: {reason}.")
    asyncio.run(main())
