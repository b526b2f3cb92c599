"""The small widgets beneath the boards: a line of text, the log, the clock and the finale."""

import time
from collections.abc import Sequence
from random import Random

from textual.content import Content
from textual.widget import Widget

from battleship_client.tui.look.lettering import big, huge
from battleship_client.tui.look.text import NEWLINE, meter, muted, styled
from battleship_client.tui.widgets.text import LogView, TextView
from battleship_client.words import game

HURRY_SECONDS = 10

_CONFETTI = "*+·•♦"
_CONFETTI_COLOURS = ("$gold", "$good", "$calm", "$bad")
_CONFETTI_FRAMES, _CONFETTI_SECONDS = 20, 0.15


class Lines(TextView):
    """Text whose size the page sets, so that a change never lays the screen out again."""

    is_sized_by_text = False

    def show_rows(self, rows: Sequence[Content]) -> None:
        """As high as there are rows."""
        self.styles.height = len(rows)
        self.show_lines(rows)


class GameLog(LogView):
    """A log in which long chat is cut to one row, until the player looks back."""

    _whole: Sequence[Content] | None = None
    _given: Sequence[Content] = ()

    def show_cut(self, cut: Sequence[Content], whole: Sequence[Content]) -> None:
        if cut != self._given:
            self._given, self._whole = cut, whole if whole != cut else None
            self.show(cut)
            # A shot must be seen, wherever the player was reading.
            self.catch_up()

    def look_back(self, rows: int) -> None:
        if self._whole and rows > 0:
            self.show(self._whole)
            self._whole = None
        else:
            super().look_back(rows)


class Clock(Lines):
    def show_time(self, left: int | None, allowed: float, *, is_mine: bool, is_tall: bool) -> None:
        if left is None:
            self.show(muted("stopped"))
            return
        colour = "$muted" if not is_mine else "$bad" if left <= HURRY_SECONDS else "$gold"
        rows = (huge if is_tall else big)(game.minutes(left))
        bar = meter(left / allowed if allowed else 0, len(rows[0]), colour)
        self.show(NEWLINE.join([*(styled(row, colour) for row in rows), bar]))


class Finale(Widget):
    """The verdict in large letters. For a winner, confetti falls for a while and then rests."""

    def __init__(self) -> None:
        super().__init__()
        self._verdict = ("", "", False)
        self._fallen = 0

    def show(self, word: str, colour: str, *, has_confetti: bool) -> None:
        if self._verdict != (word, colour, has_confetti):
            self._verdict = (word, colour, has_confetti)
            self.refresh()

    def celebrate(self) -> None:
        self._fallen = -_CONFETTI_FRAMES
        self._rests_at = time.monotonic() + _CONFETTI_FRAMES * _CONFETTI_SECONDS
        self._timer = self.set_interval(_CONFETTI_SECONDS, self._fall)

    def render(self) -> Content:
        (word, colour, _), (width, height) = self._verdict, self.content_size
        letters = huge(word)
        if len(letters) > height or len(letters[0]) + 8 > width:
            letters = big(word)
        top, left = (height - len(letters)) // 2, max(0, width - len(letters[0])) // 2
        rows = []
        for y in range(height):
            row = self._confetti(y, width)
            if 0 <= y - top < len(letters):
                line = styled(f"  {letters[y - top]}  ", colour)
                row = row[: max(0, left - 2)] + line + row[left - 2 + len(line) :]
            rows.append(row.truncate(width))
        return NEWLINE.join(rows)

    def _confetti(self, y: int, width: int) -> Content:
        rng, has_confetti = Random(y - self._fallen), self._verdict[2]
        return Content().join(
            styled(rng.choice(_CONFETTI), rng.choice(_CONFETTI_COLOURS))
            if has_confetti and rng.random() < 0.12
            else Content(" ")
            for _ in range(width)
        )

    def _fall(self) -> None:
        """By the clock, since a busy machine skips ticks."""
        self._fallen = min(0, round((time.monotonic() - self._rests_at) / _CONFETTI_SECONDS))
        if not self._fallen:
            self._timer.stop()
        self.refresh()
