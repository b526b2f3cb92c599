"""The small widgets beneath the boards: a line of text, the log, the clock and the finale."""

import time
from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from battleship_client.model.record import HURRY_SECONDS
from battleship_client.tui.look.confetti import amid_confetti
from battleship_client.tui.look.lettering import big, huge
from battleship_client.tui.look.text import NEWLINE, meter, muted
from battleship_client.tui.widgets.text import LogView, TextView
from battleship_client.words import game

_CONFETTI_FRAMES, _CONFETTI_SECONDS = 20, 0.15


class Lines(TextView):
    """Text whose size the page sets, so that a change never lays the screen out again."""

    is_sized_by_text = False

    def show_rows(self, rows: Sequence[Content]) -> None:
        """Show the rows, and take exactly their height."""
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
            self.scroll_to_end()

    def look_back(self, rows: int) -> None:
        if self._whole and rows > 0:
            self.show(self._whole)
            self._whole = None
        else:
            super().look_back(rows)


class Countdown(Lines):
    def show_time(self, left: int | None, allowed: float, *, is_mine: bool, is_tall: bool) -> None:
        if left is None:
            self.show(muted("stopped"))
            return
        colour = "$muted" if not is_mine else "$bad" if left <= HURRY_SECONDS else "$gold"
        rows = (huge if is_tall else big)(game.minutes(left), colour)
        bar = meter(left / allowed if allowed else 0, len(rows[0]), colour)
        self.show_lines([*rows, bar])


class Finale(Widget):
    """The verdict in large letters. For a winner, confetti falls for a while and then rests."""

    _verdict = ("", "", False)
    _fallen = -_CONFETTI_FRAMES

    def show(self, word: str, colour: str, *, has_confetti: bool) -> None:
        if self._verdict != (word, colour, has_confetti):
            self._verdict = (word, colour, has_confetti)
            self.refresh()

    def on_mount(self) -> None:
        self._rests_at = time.monotonic() + _CONFETTI_FRAMES * _CONFETTI_SECONDS
        self._timer = self.set_interval(_CONFETTI_SECONDS, self._fall)

    def render(self) -> Content:
        (word, colour, has_confetti), (width, height) = self._verdict, self.content_size
        letters = huge(word, colour)
        if len(letters) > height or len(letters[0]) + 8 > width:
            letters = big(word, colour)
        rows = [Content()] * height
        top = max(0, height - len(letters)) // 2
        rows[top : top + len(letters)] = letters
        if has_confetti:
            return NEWLINE.join(amid_confetti(rows, width, self._fallen))
        return NEWLINE.join(row.pad_left(max(0, width - len(row)) // 2) for row in rows)

    def _fall(self) -> None:
        """Move the confetti on by the time that has passed, since a busy machine skips ticks."""
        self._fallen = min(0, round((time.monotonic() - self._rests_at) / _CONFETTI_SECONDS))
        if not self._fallen:
            self._timer.stop()
        self.refresh()
