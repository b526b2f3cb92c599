"""The one screen: a page between a title bar and a bar of keys. Dialogs open above it."""

from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.screen import Screen
from textual.timer import Timer

from battleship_client.tui.widgets import Key, KeyBar, Line, Menu, Tail, styled

if TYPE_CHECKING:
    from battleship_client.tui.app import BattleshipApp

NEEDED = 80, 24
_NOTICE_SECONDS = 8


class Page(Container):
    """Draws itself afresh from the session's state whenever that changes."""

    title = ""
    counts_down = False
    """Whether something on the page changes by the second."""

    @property
    def shell(self) -> "BattleshipApp":
        return cast("BattleshipApp", self.app)

    def keys(self) -> list[Key]:
        return []

    def draw(self) -> None:
        """Bring the widgets up to date."""

    def press(self, key: events.Key) -> bool:
        """Whether the page used the key."""
        for entry in self.keys():
            if entry.act and entry.name in (key.key, (key.character or "").lower()):
                self.shell.attempt(entry.act)
                return True
        if key.key in ("pageup", "pagedown"):
            for log in self.query(Tail):
                log.look_back(3 if key.key == "pageup" else -3)
        return False

    def on_mount(self) -> None:
        self.call_later(self.shell.stage.draw)
        for focusable in self.query("Menu, #sheet"):
            focusable.focus()

    def on_option_list_option_selected(self, choice: Menu.OptionSelected) -> None:
        if act := cast(Menu, choice.option_list).value_at(choice.option_index):
            self.shell.attempt(act)


class Stage(Screen[None]):
    ALLOW_SELECT = False

    def __init__(self, shell: "BattleshipApp") -> None:
        super().__init__()
        self.page: Page = Page()
        self._shell = shell
        self._title = Line(id="title")
        self._status = Line()
        self._notice = Line(id="notice")
        self._keys = KeyBar(shell.attempt)
        self._cramped = Line(id="cramped")
        self._is_complaining = False
        self._fading: Timer | None = None
        self._next_tick: Timer | None = None

    def compose(self) -> ComposeResult:
        yield Horizontal(self._title, self._status, id="top")
        yield self.page
        yield Vertical(self._notice, self._keys, id="bottom")
        yield self._cramped

    def show(self, page: Page) -> None:
        self.tell("")
        self.page.display = False
        self.page.remove()
        self.page = page
        self.mount(page)

    def draw(self) -> None:
        page, (width, height) = self.page, self.app.size
        if not page.is_mounted:
            return
        page.draw()
        self._title.show(("BATTLESHIP", "bold $calm"), "  ", page.title)
        visit = self._shell.visit
        self._status.show(visit.status if visit and visit.has_arrived else "")
        self._keys.show_keys(page.keys(), width)
        self._cramped.display = width < NEEDED[0] or height < NEEDED[1]
        self._cramped.show(
            f"Battleship needs {NEEDED[0]}×{NEEDED[1]}, and this terminal is {width}×{height}.\n",
            ("Make it larger, or press Ctrl+Q and run with --plain.", "$muted"),
        )
        if self._next_tick:
            self._next_tick.stop()
        self._next_tick = self.set_timer(0.5, self.draw) if page.counts_down else None

    def tell(self, text: str, style: str = "$gold") -> None:
        """Show a line above the keys for a while."""
        self._notice.show(styled(text, style))
        self._is_complaining = False
        if self._fading:
            self._fading.stop()
        self._fading = self.set_timer(_NOTICE_SECONDS + len(text) / 20, self._notice.show)

    def complain(self, text: str) -> None:
        """Like `tell`, but the next key press clears it."""
        self.tell(text, "bold $bad")
        self._is_complaining = True

    def on_resize(self) -> None:
        self.draw()

    def press(self, key: events.Key) -> bool:
        """Whether the key was used up. Nobody should fire at a board that they cannot see."""
        if self._is_complaining:
            self.tell("")
        if used := self._cramped.display or self.page.press(key):
            self.draw()
        return used

    def on_paste(self, paste: events.Paste) -> None:
        if hasattr(self.page, "paste"):
            self.page.paste(paste.text)
            self.draw()
