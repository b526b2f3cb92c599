"""The field in which a player types a name, an address or a line of chat."""

import re

from textual import events
from textual.widgets import Input

from battleship_shared.text import CHAT_LENGTH, printable

_MOST_KEPT = 10 * CHAT_LENGTH
_JOINER_OR_TAG = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")


class TextField(Input):
    """Holds one printable line. Text that is too long stays in it, to be shortened."""

    def __init__(self, value: str = "", *, secret: bool = False) -> None:
        super().__init__(value, password=secret)
        self.cursor_blink = False

    def on_key(self, key: events.Key) -> None:
        """Insert the joiners and tags of emoji, flags and Persian, which Textual drops."""
        if (character := key.character) and _JOINER_OR_TAG.fullmatch(character):
            key.stop()
            self.replace(character, *self.selection)

    def on_paste(self, paste: events.Paste) -> None:
        """Paste all the lines as one, where Textual would keep only the first."""
        paste.prevent_default().stop()
        text = printable(" ".join(filter(None, paste.text.splitlines())))
        if len(text) > _MOST_KEPT:
            self._refuse(f"That paste has {len(text)} characters, and the most is {CHAT_LENGTH}.")
        else:
            self.replace(text, *self.selection)

    async def action_submit(self) -> None:
        if (length := len(self.value.strip())) > CHAT_LENGTH:
            self._refuse(f"That has {length} characters. Shorten it to {CHAT_LENGTH}.")
        else:
            self.app.clear_notifications()
            await super().action_submit()

    def _refuse(self, reason: str) -> None:
        self.app.clear_notifications()
        self.notify(reason, severity="error", markup=False)
