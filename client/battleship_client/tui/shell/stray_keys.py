"""Keeping what was meant for one screen from acting on the next.

When the server changes the screen, a player needs a moment to notice. In that moment, a key that
meant something on the old screen is dropped. Any other key shows that they have noticed.
"""

from typing import NamedTuple

from textual import events

from battleship_client.clock import Clock
from battleship_shared.cells import is_part_of_a_cell

NOTICING_SECONDS = 1.0
"""How long the guard lasts after the change, and after each stray character."""
_LONGEST_SECONDS = 4.0

STEERING_KEYS = frozenset(
    ("enter", "space", "tab", "shift+tab", "backspace", "up", "down", "left", "right")
)
"""What a menu or a board takes without naming it in the key bar."""


class Meanings(NamedTuple):
    """The input that a screen has a use for."""

    keys: frozenset[str] = frozenset()
    takes_cells: bool = False
    takes_text: bool = False

    def include(self, key: events.Key) -> bool:
        character = key.character or ""
        if key.key in self.keys or character.lower() in self.keys or self.takes_text:
            return True
        return self.takes_cells and (key.key in STEERING_KEYS or is_part_of_a_cell(character))


class StrayKeys:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._old = Meanings()
        self._changed_at = self._until = 0.0

    @property
    def expects_cells(self) -> bool:
        return self._old.takes_cells and self._clock.now() < self._until

    def expect(self, old: Meanings) -> None:
        """Start guarding against input for a screen that has gone without the player asking."""
        now = self._clock.now()
        if now < self._until:
            # They cannot have seen the screen in between, but may still be on the one before.
            old = Meanings(
                old.keys | self._old.keys,
                old.takes_cells or self._old.takes_cells,
                old.takes_text or self._old.takes_text,
            )
        self._old, self._changed_at, self._until = old, now, now + NOTICING_SECONDS

    def catches(self, event: events.Key | events.MouseDown | events.Paste) -> bool:
        now = self._clock.now()
        if now >= self._until:
            return False
        if isinstance(event, events.MouseDown):
            return bool(self._old.keys) or self._old.takes_cells
        if isinstance(event, events.Paste):
            return self._old.takes_text or self._old.takes_cells

        is_stray = self._old.include(event)
        if is_stray and event.is_printable:
            # Someone who types with their eyes on the keyboard goes on to the end of the word.
            self._until = min(now + NOTICING_SECONDS, self._changed_at + _LONGEST_SECONDS)
        elif not is_stray and (event.is_printable or event.key in STEERING_KEYS):
            self._until = 0.0
        return is_stray
