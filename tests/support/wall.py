"""A reader of the wall page, and the windows that one test opens in Chromium."""

import asyncio
import json
from contextlib import suppress

from tests.support.patience import PATIENCE

TELEVISION = {"width": 1920, "height": 1080}
MINIATURE = {"width": 640, "height": 360}
"""The wall scales with its window, so this shows the same for a ninth of the drawing."""
PHONE = {"width": 390, "height": 844}
STOPPED_AT = 1_000_000_000
"""Where a stopped clock starts. Like many a television's, it is years out."""

_READ_WALL = """() => {
  const all = (root, selector, read) => [...root.querySelectorAll(selector)].map(read);
  const keyed = (...query) => Object.fromEntries(all(...query));
  const words = (node) => node?.textContent.replace(/[\\u2068\\u2069]/g, "") ?? null;
  const text = (selector) => words(document.querySelector(selector));
  const player = (node) => node?.dataset.player ?? null;
  const players = (node) => all(node, "[data-player]", player);
  const row = (node) => [player(node), Number(node.dataset.wins), Number(node.dataset.losses)];
  const seat = (node) => ({
    name: player(node),
    offline: "offline" in node.dataset,
    afloat: Number(node.querySelector("[data-afloat]").dataset.afloat),
    marks: keyed(node, "[data-cell]", ({ dataset }) => [dataset.cell, dataset.mark]),
    last: all(node, "[data-last]", ({ dataset }) => dataset.cell),
    picks: keyed(node, "[data-pick]", (pick) => [pick.dataset.pick, Number(pick.textContent)]),
    crew: all(node, "[data-member]", ({ dataset }) => dataset.member),
    note: words(node.querySelector(".plate > small")),
    caption: words(node.querySelector(".caption")),
  });
  const game = (node) => [node.dataset.game, {
    phase: node.dataset.phase,
    turn: Number(node.dataset.turn),
    to_move: player(node.querySelector("[data-to-move]")),
    winner: player(node.querySelector("[data-winner]")),
    status: words(node.querySelector("[data-status]")),
    seats: all(node, "[data-seat]", seat),
  }];
  const pairing = (node) => ({
    round: Number(node.dataset.round),
    players: [...node.children].map(player),
    winner: player(node.querySelector("[data-winner]")),
  });
  const list = (node) => [node.dataset.list, all(node, ".ranked, .pairing",
    (each) => each.matches(".ranked") ? row(each) : players(each))];
  const data = (name) => document.querySelector(`[data-${name}]`)?.dataset[name] ?? null;
  return {
    link: document.body.dataset.link ?? null,
    stage: document.body.dataset.stage ?? null,
    title: text("h1"),
    sentence: text(".ticker span"),
    banners: all(document, "[data-banner]", words),
    countdown: text(".countdown time"),
    second: text(".last-second"),
    reactions: all(document, "[data-reaction]", (it) => [it.dataset.reaction,
      words(it.querySelector(".fitted"))]),
    featured: document.querySelector(".battle")?.dataset.game ?? null,
    games: keyed(document, "[data-game]", game),
    odds: data("odds"),
    callers: all(document, "[data-caller]", ({ dataset }) => dataset.caller),
    sinking: text(".sinking span"),
    teams: keyed(document, "[data-team]", (team) => [team.dataset.team, players(team)]),
    gunners: all(document, "[data-gunner]", ({ dataset }) => [dataset.gunner, +dataset.points]),
    lists: keyed(document, "[data-list]", list),
    tree: all(document, ".tree [data-round]", pairing),
    table: all(document, "main [data-wins]", row),
    step: data("step"),
    podium: all(document, "[data-place]", players),
    champion: data("champion"),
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

_FAULTS_IN_TEXT = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const safe = new DOMRect(0.04 * innerWidth, 0.04 * innerHeight,
    0.92 * innerWidth, 0.92 * innerHeight);
  const [faults, placed] = [[], []];
  while (walker.nextNode()) {
    const node = walker.currentNode.parentElement;
    const text = walker.currentNode.data.trim();
    if (!text || !node.checkVisibility({ visibilityProperty: true })) continue;
    const pixels = parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().d ?? 1);
    if (pixels < 23.9) faults.push(`${text} is ${pixels} px`);

    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const { x, y, width, height } = range.getBoundingClientRect();
    // Letters do not fill their line.
    const box = new DOMRect(x + 4, y + 0.2 * pixels, width - 8, height - 0.4 * pixels);
    const frames = [safe];
    for (let outer = node; outer; outer = outer.parentElement) {
      const isFrame = outer.matches(".panel, .team, .podium div, header, main, aside");
      if (isFrame) frames.push(outer.getBoundingClientRect());
    }
    const spills = frames.some((frame) => box.left < frame.left || box.right > frame.right
      || box.top < frame.top || box.bottom > frame.bottom);
    if (spills) faults.push(`${text} spills`);

    if (node.closest(".emblem, .verdict, .shots, .sinking, .cheers, .last-second")) continue;
    const under = placed.find((it) => box.left < it.box.right && it.box.left < box.right
      && box.top < it.box.bottom && it.box.top < box.bottom);
    if (under) faults.push(`${text} lies on ${under.text}`);
    placed.push({ text, box });
  }
  return placed.length ? faults : ["There is no text"];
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

    async def shows(self, **fields):
        return await self.until(lambda shown: fields.items() <= shown.items())

    async def game(self, code, **fields):
        """Wait for that game, on the stage or in a strip, to have these values, and return it."""
        shown = await self.until(lambda shown: fields.items() <= shown["games"][code].items())
        return shown["games"][code]

    async def check_legible(self):
        """No text is under 24 px, spills out of its place, is near the edge or lies on another."""
        faults = await self.page.evaluate(_FAULTS_IN_TEXT)
        assert not faults, faults


class Windows:
    """A script error or a breach of a page's security policy fails the test as they close."""

    def __init__(self, browser):
        self._browser = browser
        self._pages, self._faults = [], []

    async def page(
        self, url, viewport=MINIATURE, password=None, clock=None, socket=None, **options
    ):
        """Motion is off unless asked for, to spare the CPU.

        A `clock` that is "movable" runs and can be moved on; one that is "stopped" must be.
        """
        credentials = password and {"username": "", "password": password}
        usual = {"viewport": viewport, "http_credentials": credentials, "reduced_motion": "reduce"}
        self._pages.append(page := await self._browser.new_page(**usual | options))
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", self._faults.append)
        page.on("console", self._note)
        if clock == "movable":
            await page.clock.install()
        elif clock == "stopped":
            await page.clock.install(time=STOPPED_AT - 3600)
            await page.clock.pause_at(STOPPED_AT)
        if socket:
            await page.route_web_socket("**/ws", socket)
        await page.goto(url)
        return page

    async def wall(self, server, **options):
        """That server's wall, once it is live."""
        query = "?prompt" if options.get("password") else ""
        wall = Wall(await self.page(f"{server.url}/wall{query}", **options))
        await wall.shows(link="live")
        return wall

    async def close(self):
        for page in self._pages:
            await page.context.close()
        assert not self._faults, self._faults

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self._faults.append(message.text)
