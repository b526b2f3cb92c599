"""The row of reactions that can be sent to the wall."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from battleship_client.tui.dialogs.basic import Dialog
from battleship_client.tui.widgets.text import TextView
from battleship_client.words.night import REACTIONS_BY_WORD


class ReactionBar(Dialog):
    """Takes the place of the key bar. It answers with the emoji whose number is pressed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        (str(number), f"answer('{emoji}')")
        for number, emoji in enumerate(REACTIONS_BY_WORD.values(), 1)
    ]

    def compose(self) -> ComposeResult:
        choices = (
            Content.assemble((str(number), "bold $gold"), f" {emoji} {word}")
            for number, (word, emoji) in enumerate(REACTIONS_BY_WORD.items(), 1)
        )
        yield TextView(Content("  ").join(choices))
