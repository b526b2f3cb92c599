"""The dialog that shows a QR code, and says in words where it leads."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from battleship_client.tui.dialogs.basic import Note
from battleship_client.tui.look.qr import qr_picture, size_of
from battleship_client.tui.look.text import NEWLINE, muted
from battleship_client.tui.widgets.text import TextView

_FRAME_COLUMNS, _FRAME_ROWS = 4, 2
_NARROWEST_WORDS, _WIDEST_WORDS = 36, 56
_INDENT = 2


class QrDialog(Note):
    def __init__(self, title: str, url: str, lines: Sequence[Content]) -> None:
        super().__init__(title, Content())
        self._url = url
        self._lines = lines
        self._picture = TextView(id="qr")
        self._words = TextView(id="beside-qr")

    def body(self) -> ComposeResult:
        yield Horizontal(self._picture, self._words)

    def on_mount(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        picture = qr_picture(self.app, self._url)
        width, height = size_of(picture)
        columns, rows = self.app.size
        needed_columns = width + _NARROWEST_WORDS + _FRAME_COLUMNS
        fits = columns >= needed_columns and rows >= height + _FRAME_ROWS

        self._picture.display = fits
        self._picture.show(picture)
        room = columns - _FRAME_COLUMNS - (width if fits else 0)
        self._words.styles.width = room = min(room, _WIDEST_WORDS)
        lines = [_with_code_whole(line, self._url, room - _INDENT) for line in self._lines]
        advice = f"For a QR code, make this terminal {needed_columns}×{height + _FRAME_ROWS}."
        self._words.show(NEWLINE.join([*lines, *([] if fits else [muted(f"\n{advice}")])]))


def _with_code_whole(line: Content, url: str, width: int) -> Content:
    """Break a link that is too long for its row before its query, to keep its code whole."""
    if len(url) <= width or "?" not in url or url not in line.plain:
        return line
    query = line.plain.index(url) + url.index("?")
    return line[:query] + "\n" + line[query:]
