"""A reader of the wall page, and the windows that one test opens in Chromium."""

import asyncio
import json
from contextlib import suppress

from tests.support.patience import PATIENCE

TELEVISION = {"width": 1920, "height": 1080}
PHONE = {"width": 390, "height": 844}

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
    stage: document.body.dataset.stage ?? null,
    games: keyed(document, "[data-game]", game),
    standings: all(document, "#standings [data-player]", row),
    tournament: document.querySelector("[data-tournament]")?.dataset.tournament ?? null,
    pairings: all(document, "[data-round]", pairing),
    table: all(document, "[data-tournament] [data-wins]", row),
    rows: all(document, ".table li", (node) => [...node.querySelectorAll("span, .name")]
      .map((part) => part.textContent).filter(Boolean)),
    countdown: document.querySelector("#countdown time")?.textContent ?? null,
    queue: all(document, "#countdown li", (node) => node.textContent),
    past: all(document, "#past:not([hidden]) :is(h3, li, .quiet)", (node) => node.textContent),
    podium: all(document, "[data-place]", (step) => all(step, "[data-player]", player)),
    notices: all(document, "#notices li", (node) => node.textContent),
    champion: document.querySelector("[data-champion]")?.dataset.champion ?? null,
  };
}"""

_READ_NEWS = f"""(known) => new Promise((resolve) => {{
  const look = () => {{
    const shown = JSON.stringify(({_READ_WALL})());
    if (shown === known) return;
    changes.disconnect();
    resolve(shown);
  }};
  const changes = new MutationObserver(look);
  const anything = {{ subtree: true, childList: true, attributes: true, characterData: true }};
  changes.observe(document, anything);
  look();
}})"""

_TEXTS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const node = walker.currentNode.parentElement;
    const text = walker.currentNode.data.trim();
    if (!text || !node.getClientRects().length) continue;
    const style = getComputedStyle(node);
    const scale = node.ownerSVGElement?.getScreenCTM().a ?? 1;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const cutter = node.closest(".name, h1, h2");
    const cut = Boolean(cutter?.clientWidth) && cutter.scrollWidth > cutter.clientWidth;
    const box = (cut ? cutter : range).getBoundingClientRect();
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let outer = node; outer; outer = outer.parentElement) {
      const isFrame = outer.matches(".panel, #games, #standings, main, [data-seat]");
      if (isFrame) frames.push(outer.getBoundingClientRect());
    }
    const spills = frames.some((frame) => box.left < frame.left - 2 || box.right > frame.right + 2
      || box.top < frame.top - 4 || box.bottom > frame.bottom + 4);
    texts.push({ text, pixels: parseFloat(style.fontSize) * scale, spills, cut });
  }
  return texts;
}"""


class Wall:
    def __init__(self, page):
        self.page = page

    async def read(self):
        """Everything on show, as plain data. `_READ_WALL` has the keys."""
        return await self.page.evaluate(_READ_WALL)

    async def until(self, condition):
        """Wait until `condition(shown)` is truthy, and return `shown`. A missing key is a no."""
        known = None
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while True:
                    shown = json.loads(known := await self.page.evaluate(_READ_NEWS, known))
                    with suppress(LookupError):
                        if condition(shown):
                            return shown
        raise AssertionError(f"The wall shows {known}")

    async def drawn(self):
        """Wait until the wall is live, and has drawn all that it has heard."""
        is_drawn = "() => document.body.matches('[data-link=live]:not([data-drawing])')"
        await self.page.wait_for_function(is_drawn)

    async def shows(self, **fields):
        return await self.until(lambda shown: fields.items() <= shown.items())

    async def game(self, code, **fields):
        """Wait for that game's card to have these values, and return the card."""
        shown = await self.until(lambda shown: fields.items() <= shown["games"][code].items())
        return shown["games"][code]

    async def check_legible(self):
        """No text is under 20 px or spills out of its place. Gives those that are cut short."""
        texts = await self.page.evaluate(_TEXTS)
        assert texts
        faults = [text for text in texts if text["pixels"] < 19.95 or text["spills"]]
        assert not faults, faults
        return {text["text"] for text in texts if text["cut"]}

    async def next_turn(self):
        """Move a fake clock on to the next scene, in steps so that the line stays up."""
        for _ in range(5):
            await self.page.clock.fast_forward(2000)
        await self.drawn()


class Windows:
    """A script error or a breach of a page's security policy fails the test as they close."""

    def __init__(self, browser):
        self._browser = browser
        self._pages, self._faults = [], []

    async def page(
        self, url, viewport=TELEVISION, password=None, fake_clock=False, socket=None, **options
    ):
        """Motion is off unless asked for, to spare the CPU."""
        credentials = password and {"username": "", "password": password}
        usual = {"viewport": viewport, "http_credentials": credentials, "reduced_motion": "reduce"}
        self._pages.append(page := await self._browser.new_page(**usual | options))
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", self._faults.append)
        page.on("console", self._note)
        if fake_clock:
            await page.clock.install()
        if socket:
            await page.route_web_socket("**/ws", socket)
        await page.goto(url)
        return page

    async def wall(self, server, **options):
        """That server's wall, once it is live."""
        wall = Wall(await self.page(f"{server.url}/wall", **options))
        await wall.shows(link="live")
        return wall

    async def close(self):
        for page in self._pages:
            await page.context.close()
        assert not self._faults, self._faults

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self._faults.append(message.text)
