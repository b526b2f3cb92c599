"""The player's page in Chromium at phone size: its weight, load, taps and return from an outage.

python -m benchmarks.browser

Needs what tests/browser needs: Chromium, and Linux and root for a LAN of network namespaces.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.async_api import Browser, Request, async_playwright

from tests.browser.phones import Phone, find_chromium, launch
from tests.support.lan import Lan, Machine, why_no_lan
from tests.support.server import Server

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


async def slow_down(phone: Phone, rate: int) -> None:
    """Also turns the cache off, so that every load is a first one."""
    devtools = await phone.page.context.new_cdp_session(phone.page)
    await devtools.send("Network.enable")
    await devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})


async def weigh(phone: Phone, url: str) -> None:
    requests: list[Request] = []
    phone.page.on("requestfinished", lambda request: requests.append(request))
    await phone.page.goto(url, wait_until="networkidle")
    sizes = [await request.sizes() for request in requests]
    sent = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    answers = [await request.response() for request in requests]
    unpacked = sum([len(await answer.body()) for answer in answers if answer])
    print(
        f"Weight: {sent / 1000:.0f} KB sent in {len(requests)} requests, "
        f"{unpacked / 1000:.0f} KB unpacked (target: under 200 KB sent)"
    )


async def time_loads(phone: Phone) -> None:
    times = []
    for _ in range(LOADS):
        await phone.page.reload()
        times.append(await phone.page.evaluate("lobbyAt"))
    print(
        f"Load to a usable lobby, no cache, CPU slowed {SLOWDOWN}×: median "
        f"{statistics.median(times):.0f} ms, worst {max(times):.0f} ms (target: under 1,000 ms)"
    )


async def time_taps(phone: Phone) -> None:
    """On a board with thirty turns' marks on it."""
    await phone.tap("Play the computer")
    await phone.choose("Cadet")
    await phone.tap("Start", "Ready")
    for column in range(1, 11):
        await phone.fire(f"A{column}")
        await phone.has(f'.far [data-cell="A{column}"]')
    for column in range(1, 6):
        await phone.fire(f"B{column}")
        await phone.has(f'.far [data-cell="B{column}"]')
    await phone.page.evaluate("taps = []")
    for tap in range(TAPS):
        await asyncio.sleep(0.3)
        await phone.touch(f"{'EG'[tap % 2]}{tap % 10 + 1}")
    times = sorted(await phone.page.evaluate("Promise.all(taps)"))
    print(
        f"Tap to paint, CPU slowed {SLOWDOWN}×: median {statistics.median(times):.0f} ms, "
        f"95th percentile {times[int(0.95 * len(times)) - 1]:.0f} ms (target: under 50 ms)"
    )


async def time_returns(phone: Phone, server: Server, wifi: Machine) -> None:
    """From the end of each outage until a shot that was fired during it has been answered."""
    cells = (f"J{column}" for column in range(1, 11))
    outages = {
        "lost Wi-Fi": (wifi.unplug, wifi.plug_in),
        "a server crash": (server.kill, server.start),
    }
    for name, (begin, end) in outages.items():
        times = []
        for seconds in OUTAGE_SECONDS:
            await phone.has(".battle[data-my-turn]")
            begin()
            await phone.fire(cell := next(cells))
            await asyncio.sleep(seconds)
            end()
            ended_at = time.monotonic()
            await phone.page.wait_for_function(
                "(peg) => document.querySelector(peg)", arg=f'.far [data-cell="{cell}"]'
            )
            times.append(f"{time.monotonic() - ended_at:.1f} s after {seconds} s")
        print(f"Back from {name}: {', '.join(times)} (target: under 3 s)")


async def measure(browser: Browser, server: Server, wifi: Machine) -> None:
    phone = await Phone.switch_on(browser, reduced_motion="no-preference")
    await phone.page.add_init_script(STOPWATCH)
    await weigh(phone, f"{server.url}/play")
    await phone.sign_in("Ada")
    await slow_down(phone, SLOWDOWN)
    await time_loads(phone)
    await time_taps(phone)
    await time_returns(phone, server, wifi)


async def main() -> None:
    lan = Lan()
    host, wifi = lan.machine(), lan.machine()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "server"), "--host", host.ip, prefix=host.prefix)
        try:
            server.start()
            with wifi.inside():
                async with async_playwright() as playwright:
                    await measure(await launch(playwright), server, wifi)
        finally:
            server.kill()
            lan.close()


if __name__ == "__main__":
    if reason := why_no_lan() or (not find_chromium() and "Chromium is not on PATH"):
        sys.exit(f"Cannot run: {reason}.")
    asyncio.run(main())
