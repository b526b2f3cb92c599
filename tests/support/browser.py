"""Real Chromium for tests, and a reader of the wall page.

Import the `open_page` and `open_wall` fixtures into a conftest.py to use them.
"""

import asyncio
import shutil

import pytest
from playwright.async_api import async_playwright

from tests.support.players import PATIENCE

TELEVISION = {"width": 1920, "height": 1080}
PHONE = {"width": 390, "height": 844}
_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Without these Chromium calls home at every start.
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update"),
]

_READ_WALL = """() => {
  const all = (root, selector, read) => [...root.querySelectorAll(selector)].map(read);
  const keyed = (...query) => Object.fromEntries(all(...query));
  const player = (node) => node?.dataset.player ?? null;
  const row = (node) => [player(node), Number(node.dataset.wins), Number(node.dataset.losses)];
  const seat = (node) => ({
    name: player(node),
    offline: "offline" in node.dataset,
    afloat: Number(node.querySelector("[data-afloat]").dataset.afloat),
    marks: keyed(node, "[data-cell]", ({ dataset }) => [dataset.cell, dataset.mark]),
    last: all(node, "[data-last]", ({ dataset }) => dataset.cell),
  });
  const game = (node) => [node.dataset.game, {
    phase: node.dataset.phase,
    turn: Number(node.dataset.turn),
    to_move: player(node.querySelector("[data-to-move]")),
    winner: player(node.querySelector("[data-winner]")),
    status: node.querySelector("[data-status]").textContent,
    seats: all(node, "[data-seat]", seat),
  }];
  const pairing = (node) => ({
    round: Number(node.dataset.round),
    players: [...node.children].map(player),
    winner: player(node.querySelector("[data-winner]")),
    outcome: node.dataset.outcome ?? null,
  });
  return {
    link: document.body.dataset.link,
    games: keyed(document, "[data-game]", game),
    standings: all(document, "#standings [data-player]", row),
    tournament: document.querySelector("[data-tournament]")?.dataset.tournament ?? null,
    pairings: all(document, "[data-round]", pairing),
    table: all(document, "[data-tournament] [data-wins]", row),
    champion: document.querySelector("[data-champion]")?.dataset.champion ?? null,
  };
}"""

_OFF_SCREEN = """() => [...document.querySelectorAll("[data-game], [data-player], [data-join]")]
  .filter((node) => node.getClientRects().length)
  .filter((node) => {
    const box = node.getBoundingClientRect();
    const frame = node.closest("#games, #standings, #tournament, body").getBoundingClientRect();
    return box.left < frame.left - 1 || box.right > Math.min(frame.right, innerWidth) + 1
      || box.top < frame.top - 1 || box.bottom > Math.min(frame.bottom, innerHeight) + 1;
  })
  .map((node) => JSON.stringify(node.dataset))"""


class Wall:
    def __init__(self, page):
        self.page = page

    async def read(self):
        """Everything on show, as plain data. `_READ_WALL` has the keys."""
        return await self.page.evaluate(_READ_WALL)

    async def until(self, condition, patience=PATIENCE):
        """Wait until `condition(shown)` is truthy, and return `shown`. A missing key is a no."""
        deadline = asyncio.get_running_loop().time() + patience
        while True:
            shown = await self.read()
            try:
                if condition(shown):
                    return shown
            except LookupError:
                pass
            assert asyncio.get_running_loop().time() < deadline, f"The wall shows {shown}"
            await asyncio.sleep(0.05)

    async def shows(self, **fields):
        return await self.until(lambda shown: fields.items() <= shown.items())

    async def game(self, code, **fields):
        """Wait for that game's card to have these values, and return the card."""
        shown = await self.until(lambda shown: fields.items() <= shown["games"][code].items())
        return shown["games"][code]

    async def off_screen(self):
        """The games and names that spill out of their panel or the window."""
        return await self.page.evaluate(_OFF_SCREEN)


@pytest.fixture
async def open_page():
    """Open a URL. A script error or a breach of the page's security policy fails the test."""
    chromium = next(filter(None, map(shutil.which, _NAMES)), None)
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_FLAGS)

        async def open_url(url, viewport=TELEVISION, password=None, fake_clock=False):
            credentials = password and {"username": "", "password": password}
            page = await browser.new_page(viewport=viewport, http_credentials=credentials)
            page.on("pageerror", faults.append)
            page.on("console", note)
            if fake_clock:
                await page.clock.install()
            await page.goto(url)
            return page

        yield open_url
        await browser.close()
    assert not faults


@pytest.fixture
def open_wall(open_page):
    """Open a server's wall, with `open_page`'s options, and wait until it is live."""

    async def open_on(server, **options):
        wall = Wall(await open_page(f"{server.url}/wall", **options))
        await wall.shows(link="live")
        return wall

    return open_on
