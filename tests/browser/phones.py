"""A guest's phone: the player's page in real Chromium, worked by touch."""

import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from playwright.async_api import Browser, CDPSession, Locator, Page, WebSocket, expect

from tests.support.patience import PATIENCE

PATIENCE_MS = 1000 * PATIENCE
SMALL_PHONE = (360, 640)
# Moments end on a timer, which a busy machine could let run out before the test has looked.
LASTING_MOMENTS = """{
  const start = setTimeout;
  window.setTimeout = (action, ms) => ([2400, 4200].includes(ms) ? 0 : start(action, ms));
}"""
_GO_BACK = """() => new Promise((resolve) => {
  const { forward } = history;
  let isReturning = false;
  history.forward = () => (isReturning = true) && forward.call(history);
  onpopstate = () => {
    if (!isReturning) resolve(delete history.forward);
    isReturning = false;
  };
  history.back();
})"""
_SILENCE = """{
  window.AudioContext = class extends OfflineAudioContext {
    constructor() { super(1, 1, 8000); }
    async resume() {}
  };
  const wakeLock = { value: { request: async () => null }, configurable: true };
  Object.defineProperty(Navigator.prototype, "wakeLock", wakeLock);
}"""
# A tap is stamped as late as if the wait had been real, or it could pass for half of a double tap.
_SKIP_GUARDS = """{
  let skipped = 0;
  addEventListener("animationstart", ({ target }) => {
    const guard = target.getAnimations().find((it) => it.animationName === "arm");
    if (!guard) return;
    skipped += guard.effect.getTiming().duration;
    guard.finish();
  });
  addEventListener("click", (tap) => {
    if (tap.isTrusted) Object.defineProperty(tap, "timeStamp", { value: tap.timeStamp + skipped });
  }, true);
}"""


class Phone:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.faults: list[str] = []
        """Script errors, and breaches of the page's security policy."""
        self.frames: list[dict[str, Any]] = []
        """Everything that the server has sent it."""
        self.sent: list[dict[str, Any]] = []
        self._settings: CDPSession | None = None
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", lambda message: self._note(message.text))
        page.on("websocket", self._listen)

    @classmethod
    async def switch_on(
        cls, browser: Browser, size: tuple[int, int] = SMALL_PHONE, **options: Any
    ) -> "Phone":
        """One with storage of its own. Motion is off unless asked for, to spare the CPU."""
        usual: dict[str, Any] = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
        screen: dict[str, Any] = {"viewport": {"width": size[0], "height": size[1]}}
        context = await browser.new_context(**usual | screen | options)
        return cls(await context.new_page())

    async def silence(self) -> None:
        """Pages opened from now on play no sound, and no video to stay awake.

        Both cost CPU for as long as a page is open, and so the more on a busy machine.
        """
        await self.page.add_init_script(_SILENCE)

    async def skip_guards(self) -> None:
        """In pages opened from now on, a button that has just appeared can be tapped at once."""
        await self.page.add_init_script(_SKIP_GUARDS)

    async def wipe(self, origins: list[str]) -> None:
        """Leave the page, and forget all but the cached files and the scripts added to pages."""
        await self.page.goto("about:blank")
        await self.page.emulate_media(color_scheme="light", forced_colors="none")
        await self.become(*SMALL_PHONE)
        assert self._settings
        await self._settings.send("Page.resetNavigationHistory")
        for origin in origins:
            stored = {"origin": origin, "storageTypes": "local_storage"}
            await self._settings.send("Storage.clearDataForOrigin", stored)
        self.frames.clear()
        self.sent.clear()

    @property
    def lobby(self) -> dict[str, Any]:
        return [frame for frame in self.frames if frame["type"] == "lobby"][-1]

    def commands(self, type: str) -> list[dict[str, Any]]:
        """Those of that type which it has sent."""
        return [frame for frame in self.sent if frame["type"] == type]

    def button(self, name: str) -> Locator:
        """The one whose accessible name starts with these words."""
        words = re.compile(rf"^{re.escape(name)}(?!\w)")
        return self.page.get_by_role("button", name=words).first

    def cell(self, cell: str) -> Locator:
        return self.page.locator(f'.cells [value="{cell}"]')

    async def tap(self, *names: str) -> None:
        for name in names:
            await self.button(name).tap()

    async def choose(self, *labels: str) -> None:
        for label in labels:
            await self.page.locator(".choice").filter(has_text=re.compile(f"^{label}")).first.tap()

    async def fill(self, label: str, text: str) -> None:
        await self.page.get_by_label(label, exact=True).locator("visible=true").fill(text)

    async def sees(self, text: str) -> None:
        on_show = self.page.locator("main, .notices, .sheet, .toast").get_by_text(text)
        await expect(on_show.locator("visible=true").first).to_be_visible(timeout=PATIENCE_MS)

    async def has(self, selector: str, count: int = 1) -> None:
        await expect(self.page.locator(selector)).to_have_count(count, timeout=PATIENCE_MS)

    async def link_is(self, state: str) -> None:
        await self.has(f'body[data-link="{state}"]')

    async def sign_in(self, name: str, button: str = "Go to the lobby") -> None:
        await self.fill("Your name", name)
        await self.tap(button)
        await self.link_is("online")

    async def middle_of(self, cell: str) -> tuple[float, float]:
        box = await self.cell(cell).bounding_box()
        assert box
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def touch(self, *cells: str) -> None:
        for cell in cells:
            await self.cell(cell).tap()

    async def drag(self, *cells: str) -> None:
        """Put a finger on the first cell, slide it over the others, and lift it."""
        screen = await self.page.context.new_cdp_session(self.page)
        for index, cell in enumerate(cells):
            x, y = await self.middle_of(cell)
            kind = "touchMove" if index else "touchStart"
            finger = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            await screen.send("Input.dispatchTouchEvent", finger)
        await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def fire(self, *cells: str) -> None:
        """Returns once the shot is answered, so that what a test does next cannot overtake it."""
        await self.press_fire(*cells)
        await self.has(f'.far [data-mark][data-cell="{cells[0]}"]')

    async def press_fire(self, *cells: str) -> None:
        await self.has(".battle[data-my-turn]")
        await self.touch(*cells)
        await self.page.locator(".fire").tap()

    async def enter_tournament(self) -> None:
        """On its own page. A notice offers the same until that page is up."""
        await self.tap("See the")
        await self.page.locator(".page").get_by_role("button", name="Enter").tap()
        await self.sees("You are in.")

    async def agree(self) -> None:
        """Say yes to the question that is up."""
        await self.page.locator(".sheet .danger").first.tap()

    async def become(self, width: int, height: int, text: int = 100) -> None:
        """Take another screen, and another size of system text, in percent."""
        self._settings = self._settings or await self.page.context.new_cdp_session(self.page)
        await self._settings.send(
            "Page.setFontSizes", {"fontSizes": {"standard": 16 * text // 100}}
        )
        await self.page.set_viewport_size({"width": width, "height": height})
        await self.drawn()

    async def go_back(self) -> None:
        """Press the browser's Back, and wait for the page to hear of it."""
        await self.page.evaluate(_GO_BACK)

    async def hold_the_clock(self) -> None:
        """The page's own, which from now on moves only with `pass_seconds`."""
        await self.page.evaluate("window.now = performance.now(); performance.now = () => now; 0")

    async def pass_seconds(self, seconds: float) -> None:
        await self.page.evaluate("(seconds) => (now += 1000 * seconds)", seconds)

    async def drawn(self) -> None:
        await self.page.evaluate("new Promise(requestAnimationFrame)")

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Meanwhile the page runs nothing, as on a phone with its screen off."""
        debugger = await self.page.context.new_cdp_session(self.page)
        await debugger.send("Debugger.enable")
        await debugger.send("Debugger.pause")
        try:
            yield
        finally:
            await debugger.send("Debugger.disable")
        await self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    async def reaches_turn(self, turn: int) -> None:
        await self.has(f'.game[data-turn="{turn}"]')

    async def cells(self) -> list[str]:
        """Every cell of the board that can be touched."""
        read = "(cells) => cells.map((cell) => cell.value)"
        return list(await self.page.locator(".cells button").evaluate_all(read))

    async def marks(self, side: str = "far") -> dict[str, str]:
        """The pegs on the opponent's waters or, with `near`, on the player's."""
        pegs = self.page.locator(f".{side} [data-mark]")
        read = "(pegs) => pegs.map(({ dataset }) => [dataset.cell, dataset.mark])"
        return dict(await pegs.evaluate_all(read))

    def _note(self, text: str) -> None:
        if "Content Security Policy" in text:
            self.faults.append(text)

    def _listen(self, socket: WebSocket) -> None:
        socket.on("framesent", lambda frame: self.sent.append(json.loads(frame)))
        socket.on("framereceived", lambda frame: self.frames.append(json.loads(frame)))
