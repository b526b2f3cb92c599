"""The widgets that show text."""

from collections.abc import Iterable, Sequence

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from battleship_client.tui.look.text import NEWLINE, muted, styled


class TextView(Static):
    """Text that is repainted only when it changes."""

    is_sized_by_text = True
    _shown = Content()

    def show(self, *parts: Content | str | tuple[str, str]) -> None:
        content = Content.assemble(*parts)
        if not content.is_same(self._shown):
            self._shown = content
            self.update(content, layout=self.is_sized_by_text)

    def show_lines(self, lines: Iterable[Content]) -> None:
        self.show(NEWLINE.join(lines))


class LogView(Widget):
    """The last rows of a log that fit. The wheel and the page keys look back and on."""

    _lines: Sequence[Content] = ()
    _latest: Sequence[Content] = ()
    """These wait while the player reads back."""
    _back: int | None = None
    """The rows that lie below the last on show, once the player has scrolled."""

    def show(self, lines: Sequence[Content]) -> None:
        if lines != self._latest:
            self._latest = lines
            if not self._back:
                self.scroll_to_end()
            self.refresh()

    def scroll_to_end(self) -> None:
        self._lines, self._back = self._latest, None

    def look_back(self, rows: int) -> None:
        height, wanted = self.content_size.height, self._rows_below + rows
        self._back = max(0, min(wanted, len(self._last_rows(wanted + height)) - height))
        if not self._back and self._lines is not self._latest:
            self.scroll_to_end()
        self.refresh()

    def on_mouse_scroll_up(self) -> None:
        self.look_back(1)

    def on_mouse_scroll_down(self) -> None:
        self.look_back(-1)

    def render(self) -> Content:
        (width, height), below = self.content_size, self._rows_below
        rows = self._last_rows(below + height)[:height]
        if rows and below:
            hint = (
                muted("… PgDn") if self._lines is self._latest else styled("… new: PgDn", "$gold")
            )
            rows[-1] = rows[-1].truncate(max(0, width - len(hint)), pad=True) + hint
        return NEWLINE.join(rows)

    @property
    def _rows_below(self) -> int:
        """The rows hidden below the view. A newest line that is too long shows from its start."""
        if self._back is not None:
            return self._back
        return max(0, len(self._wrapped(self._lines[-1:])) - self.content_size.height)

    def _last_rows(self, count: int) -> list[Content]:
        return self._wrapped(self._lines[-count:])[-count:] if count > 0 else []

    def _wrapped(self, lines: Sequence[Content]) -> list[Content]:
        width = self.content_size.width
        return [row for line in lines for row in line.wrap(width)] if width else []
