"""The bar at the bottom that lists a page's keys."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content

from battleship_client.tui.messages import Intent
from battleship_client.tui.widgets.text import TextView

_KEY_NAMES = {"esc": "escape", "←": "left", "→": "right"}
_PADDING = 1
_WANTED_GAP, _WIDEST_GAP = 2, 3


class Key(NamedTuple):
    """A key's entry in the bar, and what pressing or clicking it does."""

    label: str
    help: str
    action: Intent | None = None

    @property
    def name(self) -> str:
        """As Textual calls it."""
        return _KEY_NAMES.get(self.label.lower(), self.label.lower())


class KeyBar(TextView):
    _columns: Sequence[tuple[range, Key]] = ()

    def __init__(self, perform: Callable[[Intent], None]) -> None:
        super().__init__()
        self._perform = perform

    def show_keys(self, keys: Sequence[Key], width: int) -> None:
        if _is_in_an_editor():
            keys = [key._replace(label=key.label.replace("Ctrl+Q", "Ctrl+C")) for key in keys]
        keys = _those_that_fit(keys, width)
        labels = [Content.assemble((key.label, "bold $gold"), " ", key.help) for key in keys]
        even_gap = _room_left(keys, width) // max(1, len(keys) - 1)
        gap = max(1, min(_WIDEST_GAP, even_gap))

        start, columns = _PADDING, []
        for label, key in zip(labels, keys, strict=True):
            columns.append((range(start, start + label.cell_length), key))
            start += label.cell_length + gap
        self._columns = columns
        self.show(Content(" " * gap).join(labels))

    def on_click(self, click: events.Click) -> None:
        for columns, key in self._columns:
            if click.screen_x in columns and key.action:
                self._perform(key.action)


def _is_in_an_editor() -> bool:
    """These keep Ctrl+Q for themselves. Ctrl+C does the same everywhere."""
    program = os.environ.get("TERM_PROGRAM") or os.environ.get("TERMINAL_EMULATOR", "")
    return program.lower().startswith(("vscode", "zed", "jetbrains"))


def _those_that_fit(keys: Sequence[Key], width: int) -> list[Key]:
    """Where they do not all fit, the chat key goes first, then those that only explain."""
    kept = list(keys)
    spare = [key for key in keys if key.label == "/"] + [key for key in keys if not key.action]
    while spare and _room_left(kept, width) < _WANTED_GAP * (len(kept) - 1):
        kept.remove(spare.pop(0))
    return kept


def _room_left(keys: Sequence[Key], width: int) -> int:
    return width - 2 * _PADDING - sum(len(f"{key.label} {key.help}") for key in keys)
