"""The base of every page: what the screen asks of one, and how one asks for things."""

from typing import Any, cast

from textual import events
from textual.containers import Container
from textual.content import Content

from battleship_client.tui.dialogs.basic import Dialog, prompt
from battleship_client.tui.messages import Intent, Post, Redraw, message_for
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.menu import Menu
from battleship_client.tui.widgets.text import LogView

_ROWS_A_PAGE = 3


class Page(Container):
    """Fills the screen between the title bar and the keys. It knows nothing above itself."""

    takes_cells = False
    """Whether letters and digits are typed here to name cells."""

    def __init__(self, post: Post) -> None:
        super().__init__()
        self.post = post

    @property
    def title(self) -> str:
        return ""

    @property
    def corner(self) -> Content:
        """What the title bar shows at its right-hand end."""
        return Content()

    @property
    def banner(self) -> Content:
        """News that stays above the keys for as long as it holds."""
        return Content()

    @property
    def needs_ticks(self) -> bool:
        """Whether something changes by the second."""
        return False

    def keys(self) -> list[Key]:
        return []

    def unlisted_keys(self) -> list[Key]:
        """The keys that work without being listed in the bar."""
        return []

    def draw(self) -> None:
        """Bring the widgets up to date, and nothing else: no command, no message, no timer."""

    def tick(self) -> None:
        """Act on the time, twice a second while the page needs ticks."""

    def press(self, key: events.Key) -> bool:
        """Whether the page used the key."""
        for entry in (*self.keys(), *self.unlisted_keys()):
            if entry.action and entry.name in (key.key, (key.character or "").lower()):
                self.perform(entry.action)
                return True
        if key.key in ("pageup", "pagedown"):
            for log in self.query(LogView):
                log.look_back(_ROWS_A_PAGE if key.key == "pageup" else -_ROWS_A_PAGE)
        return False

    def paste(self, text: str) -> None:
        """Take pasted text, if the page has a use for it."""

    def perform(self, action: Intent) -> None:
        self.post(message_for(action))

    async def prompt(self, dialog: Dialog) -> Any:
        return await prompt(self.post, dialog)

    def on_mount(self) -> None:
        self.call_later(self.post, Redraw())
        for focusable in self.query("Menu, #sheet"):
            focusable.focus()

    def on_option_list_option_selected(self, choice: Menu.OptionSelected) -> None:
        if action := cast(Menu, choice.option_list).value_at(choice.option_index):
            self.perform(action)
