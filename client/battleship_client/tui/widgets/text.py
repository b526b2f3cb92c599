"""Styled text, and the widgets that show it."""

from collections.abc import Iterable, Sequence

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

NEWLINE = Content("\n")


def styled(text: str, style: str) -> Content:
    return Content.styled(text, style)


def muted(text: str) -> Content:
    return styled(text, "$muted")


def shortened(text: str, width: int) -> str:
    return Content(text).truncate(width, ellipsis=True).plain


def padded(text: str, width: int) -> Content:
    """Exactly that many columns, whatever the script."""
    return Content(text).truncate(width, ellipsis=True, pad=True)


def meter(share: float, width: int, colour: str) -> Content:
    full = round(width * min(1, max(0, share)))
    return styled("■" * full, colour) + muted("·" * (width - full))


class TextView(Static):
    """Text that is repainted only when it changes."""

    _shown = Content()

    def show(self, *parts: Content | str | tuple[str, str]) -> None:
        content = Content.assemble(*parts)
        if not content.is_same(self._shown):
            self._shown = content
            self.update(content)

    def show_lines(self, lines: Iterable[Content]) -> None:
        self.show(NEWLINE.join(lines))


class LogView(Widget):
    """The last lines of a log that fit. The wheel and Page Up look further back."""

    _lines: Sequence[Content] = ()
    _back = 0

    def show(self, lines: Sequence[Content]) -> None:
        if lines != self._lines:
            self._lines, self._back = lines, 0
            self.refresh()

    def look_back(self, lines: int) -> None:
        self._back = max(0, min(self._back + lines, len(self._lines) - 1))
        self.refresh()

    def on_mouse_scroll_up(self) -> None:
        self.look_back(1)

    def on_mouse_scroll_down(self) -> None:
        self.look_back(-1)

    def render(self) -> Content:
        width, height = self.content_size
        if not width or not height:
            return Content()
        lines = self._lines[: len(self._lines) - self._back][-height:]
        return NEWLINE.join([row for line in lines for row in line.wrap(width)][-height:])
