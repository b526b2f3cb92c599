"""The bar at the bottom that lists a page's keys."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.style import Style

from battleship_client.tui.messages import Intent, Leave
from battleship_client.tui.widgets.text import TextView

_KEY_NAMES = {"esc": "escape", "←": "left", "→": "right"}
_PADDING = 1
_WANTED_GAP, _WIDEST_GAP = 2, 3


class Key(NamedTuple):
    """A key's entry in the bar, and what pressing or clicking it does."""

    label: str
    help: str
    action: Intent | None = None
    is_optional: bool = False
    """A crowded bar leaves it out, though the key still works."""

    @property
    def name(self) -> str:
        """The key's name in Textual."""
        return _KEY_NAMES.get(self.label.lower(), self.label.lower())


QUIT_KEY = Key("Ctrl+Q", "quit", Leave())


class KeyBar(TextView):
    _keys: Sequence[Key] = ()

    def __init__(self, perform: Callable[[Intent], None]) -> None:
        super().__init__()
        self._perform = perform

    def show_keys(self, keys: Sequence[Key], width: int) -> None:
        if _is_in_an_editor():
            keys = [key._replace(label=key.label.replace("Ctrl+Q", "Ctrl+C")) for key in keys]
        keys = self._keys = _those_that_fit(keys, width)
        even_gap = _room_left(keys, width) // max(1, len(keys) - 1)
        gap = Content(" " * max(1, min(_WIDEST_GAP, even_gap)))
        self.show(gap.join(map(_entry, keys)))

    def on_click(self, click: events.Click) -> None:
        for key in self._keys:
            if key.label == click.style.meta.get("key") and key.action:
                self._perform(key.action)


def _entry(key: Key) -> Content:
    entry = Content.assemble((key.label, "bold $gold"), " ", key.help)
    return entry.stylize(Style.from_meta({"key": key.label}))


def _is_in_an_editor() -> bool:
    """Whether this is the terminal of an editor that keeps Ctrl+Q for itself."""
    program = os.environ.get("TERM_PROGRAM") or os.environ.get("TERMINAL_EMULATOR", "")
    return program.lower().startswith(("vscode", "zed", "jetbrains"))


def _those_that_fit(keys: Sequence[Key], width: int) -> list[Key]:
    """The keys that fit the bar. Optional ones go first, and then those that only explain."""
    kept = list(keys)
    spare = [it for it in reversed(keys) if it.is_optional] + [it for it in keys if not it.action]
    while spare and _room_left(kept, width) < _WANTED_GAP * (len(kept) - 1):
        kept.remove(spare.pop(0))
    return kept


def _room_left(keys: Sequence[Key], width: int) -> int:
    return width - 2 * _PADDING - sum(len(f"{key.label} {key.help}") for key in keys)
