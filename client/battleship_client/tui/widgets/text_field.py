"""The field in which a player types a name, an address or a line of chat."""

from textual.widgets import Input

from battleship_shared.text import CHAT_LENGTH, printable


class TextField(Input):
    """Holds printable text only."""

    def __init__(self, value: str = "", *, secret: bool = False) -> None:
        super().__init__(value, password=secret, max_length=CHAT_LENGTH)
        self.cursor_blink = False

    def on_input_changed(self, change: Input.Changed) -> None:
        if printable(change.value) != change.value:
            self.value = printable(change.value)
