"""The one screen: a page between a title bar and a bar of keys. Dialogs open above it."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Input, OptionList
from textual.worker import get_current_worker

from battleship_client.clock import Clock
from battleship_client.errors import CommandFailed
from battleship_client.settings import Settings
from battleship_client.tui.dialogs.basic import Choice
from battleship_client.tui.messages import (
    Complain,
    Notify,
    OpenDialog,
    PageMessage,
    Perform,
    Redraw,
    RingBell,
    Work,
)
from battleship_client.tui.shell.page import Page
from battleship_client.tui.shell.stray_keys import STEERING_KEYS, Meanings, StrayKeys
from battleship_client.tui.widgets.keys import KeyBar
from battleship_client.tui.widgets.notice import NoticeLine
from battleship_client.tui.widgets.text import TextView

NEEDED_COLUMNS, NEEDED_ROWS = 80, 24
_TICK_SECONDS = 0.5
_ASKED_FOR = "asked for"
"""The group of the workers that do what the player has asked for."""
_IGNORED = "The screen had just changed, so that was ignored."


class MainScreen(Screen[None]):
    ALLOW_SELECT = False

    def __init__(self, settings: Settings, clock: Clock, *, is_over_ssh: bool) -> None:
        super().__init__()
        self.page = Page(self.handle)
        self._settings = settings
        self._plain_client = (
            "connect again with ssh -T, for plain lines" if is_over_ssh else "use the plain client"
        )
        self._title = TextView(id="title")
        self._corner = TextView()
        self._notice = NoticeLine(id="notice")
        self._key_bar = KeyBar(lambda action: self.page.perform(action))
        self._too_small = TextView(id="too-small")
        self._ticker: Timer | None = None
        self._opening_dialog: Awaitable[None] | None = None
        self._stray_keys = StrayKeys(clock)
        self._page_keys: frozenset[str] = frozenset()
        """Those that the page offered when it was last drawn."""

    def compose(self) -> ComposeResult:
        yield Horizontal(self._title, self._corner, id="top")
        yield Vertical(self._notice, self._key_bar, id="bottom")
        yield self._too_small

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def show(self, page: Page) -> None:
        """Put a page up. Only the routers call this."""
        self._notice.clear()
        if self.page.is_attached:
            self.page.display = False
            self.page.remove()
        self.page, self._page_keys = page, frozenset()
        self.mount(page)

    def handle(self, message: PageMessage) -> None:
        """Act on a message that leaves the page where it is."""
        match message:
            case Notify(text):
                self._notice.tell(text)
            case Complain(text):
                self._notice.complain(text)
            case OpenDialog(dialog, on_answer):
                if get_current_worker().group != _ASKED_FOR:
                    self._stray_keys.expect(self._meanings())
                self._opening_dialog = self.app.push_screen(dialog, on_answer)
            case Perform(work):
                self._perform(work)
            case Redraw():
                self.redraw()
            case RingBell():
                if self._settings.saved.bell:
                    self.app.bell()
            case _:
                raise TypeError(f"Nothing handles {type(message).__name__}")

    def redraw(self) -> None:
        """Draw the page, and start or stop its ticks."""
        if self.page.is_mounted:
            self._set_ticking(self.page.needs_ticks)
            self._draw()

    def clear_complaint(self) -> None:
        self._notice.clear_complaint()

    @contextmanager
    def guarding_against_stray_keys(self) -> Iterator[None]:
        """If the screen changes inside this block, ignore the keys meant for the old one."""
        before, old = self._in_front, self._meanings()
        is_answer = before is self.page and any(it.group == _ASKED_FOR for it in self.workers)
        yield
        # A player expects the page that they asked for, but may have typed their next shot.
        if self._in_front is not before and (old.takes_cells or not is_answer):
            self._stray_keys.expect(old)

    @property
    def expects_cells(self) -> bool:
        """Whether a cell may yet be typed at a page that has just gone."""
        return self._stray_keys.expects_cells

    def drops(self, event: events.Key | events.MouseDown | events.Paste) -> bool:
        """Whether to ignore input meant for a screen that has just gone. It says so if it does."""
        is_stray = self._stray_keys.catches(event)
        if is_stray and not self._notice.is_telling:
            self._notice.complain(_IGNORED)
        return is_stray

    def show_warnings(self) -> None:
        if self._settings.warnings:
            self._notice.tell(f"Warning: {' '.join(self._settings.warnings)}")

    def cancel_work(self) -> None:
        """Drop whatever waits on the server or the player, and close its dialogs."""
        self._stray_keys.expect(self._meanings())
        self.workers.cancel_group(self, _ASKED_FOR)
        while len(self.app.screen_stack) > 1:
            self.app.pop_screen()

    def close_menu(self) -> None:
        """Answer an open menu as Escape would. Text that is being typed stays."""
        if isinstance(self.app.screen, Choice):
            self.app.screen.action_answer()

    async def wait_for_dialog(self) -> None:
        """Wait until any dialog that the last key asked for can take the next."""
        await asyncio.sleep(0)
        if opening := self._opening_dialog:
            self._opening_dialog = None
            await opening

    def press(self, key: events.Key) -> bool:
        """Give the page a key, and say whether it was used. A page too small to see gets none."""
        self._notice.clear_complaint()
        is_used = self._too_small.display or self.page.press(key)
        if is_used:
            self.redraw()
        return is_used

    def on_paste(self, paste: events.Paste) -> None:
        self.page.paste(paste.text)
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    @property
    def _in_front(self) -> object:
        """The page, or the dialog above it."""
        dialogs = self.app.screen_stack[1:]
        return dialogs[-1] if dialogs else self.page

    def _meanings(self) -> Meanings:
        if dialogs := self.app.screen_stack[1:]:
            return Meanings(STEERING_KEYS, takes_text=isinstance(dialogs[-1].focused, Input))
        is_steered = "enter" in self._page_keys or isinstance(self.focused, OptionList)
        keys = self._page_keys | STEERING_KEYS if is_steered else self._page_keys
        return Meanings(keys, self.page.takes_cells)

    def _draw(self) -> None:
        page = self.page
        columns, rows = self.app.size
        page.draw()
        self._title.show(("BATTLESHIP", "bold $calm"), "  ", page.title)
        self._corner.show(page.corner)
        self._notice.keep(page.banner)
        keys = page.keys()
        self._key_bar.show_keys(keys, columns)
        self._page_keys = frozenset(key.name for key in (*keys, *page.unlisted_keys()))
        self._too_small.display = columns < NEEDED_COLUMNS or rows < NEEDED_ROWS
        self._too_small.show(
            f"Battleship needs {NEEDED_COLUMNS}×{NEEDED_ROWS}, ",
            f"and this terminal is {columns}×{rows}.\n",
            (f"Make it larger, or press Ctrl+Q (or Ctrl+C) and {self._plain_client}.", "$muted"),
        )

    def _set_ticking(self, is_wanted: bool) -> None:
        """Start or stop the ticks, so that a page with no countdown costs nothing while idle."""
        if is_wanted and not self._ticker:
            self._ticker = self.set_interval(_TICK_SECONDS, self._tick)
        elif self._ticker and not is_wanted:
            self._ticker.stop()
            self._ticker = None

    def _tick(self) -> None:
        self.page.tick()
        self.redraw()

    def _perform(self, work: Work) -> None:
        if waiting := work():
            self.run_worker(self._finish(waiting), group=_ASKED_FOR)
        self.redraw()

    async def _finish(self, waiting: Awaitable[object]) -> None:
        try:
            await waiting
        except CommandFailed as failure:
            self._notice.complain(str(failure))
        self.redraw()
