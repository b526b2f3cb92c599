"""Putting right what terminals do to keys."""

from textual import events

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}


class SplitArrows:
    """Some terminals deliver a held arrow as Escape, a bracket and a letter."""

    def __init__(self) -> None:
        self._last_two = ("", "")

    def mend(self, key: events.Key) -> events.Key:
        """The arrow that this key completes, or else the key itself."""
        first, second = self._last_two
        self._last_two = (second, key.key)
        if first == "escape" and second in ("left_square_bracket", "O") and key.key in _ARROWS:
            return events.Key(_ARROWS[key.key], None)
        return key
