"""The board widget: a framed ocean that repaints only the lines that change, and the mouse."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Literal

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from battleship_client.tui.game.art.canvas import Scale
from battleship_client.tui.game.art.cells import draw_cell
from battleship_client.tui.game.effects import Frame
from battleship_client.tui.game.picture import Caption, Picture
from battleship_client.tui.look.palettes import current_palette
from battleship_client.tui.terminal.textual_internals import never_skipped
from battleship_shared.cells import ROWS, Cell, ocean

Gesture = Literal["press", "other press", "drag", "release"]

SCALES = (Scale(7, 3), Scale(5, 2), Scale(4, 2), Scale(3, 1))
_LEFT, _TOP = 4, 2
_STILL = Frame(0, {})


def board_size(scale: Scale, size: int) -> tuple[int, int]:
    return _LEFT + size * scale.columns + 2, _TOP + size * scale.rows + 1


class Board(Widget):
    @dataclass
    class Pointed(Message):
        board: "Board"
        cell: Cell
        how: Gesture

    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture(size=0)
        self._scale = SCALES[-1]
        self._palette = current_palette(self.app)
        self._lines: list[list[Segment]] = []
        self._votes: Mapping[Cell, int] = {}
        self._frame = _STILL
        self._next_frame: Timer | None = None

    def show(self, picture: Picture, scale: Scale) -> None:
        palette = current_palette(self.app)
        if (picture, scale, palette) != (self.picture, self._scale, self._palette):
            self.picture, self._scale, self._palette = picture, scale, palette
            self.styles.width, self.styles.height = board_size(scale, picture.size)
            self._repaint()

    def show_votes(self, votes: Mapping[Cell, int]) -> None:
        """Show how many members of a team have picked each cell."""
        if votes != self._votes:
            self._votes = votes
            self._repaint()

    def play(self, frames: Sequence[Frame]) -> None:
        """Play an effect on timers, so that keys and clicks still work."""
        if self._next_frame:
            self._next_frame.stop()
        self._frame = frames[0] if frames else _STILL
        if frames:
            timer = self.set_timer(frames[0].seconds, lambda: self.play(frames[1:]))
            self._next_frame = never_skipped(timer)
        self._repaint()

    def render_line(self, y: int) -> Strip:
        if y >= len(self._lines):
            return Strip.blank(self.size.width, self.rich_style)
        return Strip(Segment.simplify(self._lines[y]), self._width)

    def on_mouse_down(self, mouse: events.MouseDown) -> None:
        self._point(mouse, "press" if mouse.button == 1 else "other press")

    def on_mouse_move(self, mouse: events.MouseMove) -> None:
        if mouse.button == 1:
            self._point(mouse, "drag")

    def on_mouse_up(self, mouse: events.MouseUp) -> None:
        if mouse.button == 1:
            self._point(mouse, "release")

    def _point(self, mouse: events.MouseEvent, how: Gesture) -> None:
        row, column = (mouse.y - _TOP) // self._scale.rows, (mouse.x - _LEFT) // self._scale.columns
        if Cell(row, column) in ocean(self.picture.size):
            self.post_message(self.Pointed(self, Cell(row, column), how))

    @property
    def _width(self) -> int:
        return board_size(self._scale, self.picture.size)[0]

    def _repaint(self) -> None:
        before, self._lines = self._lines, list(self._draw())
        for y, (was, now) in enumerate(zip_longest(before, self._lines)):
            if was != now:
                self.refresh(Region(0, y, self._width, 1))

    def _draw(self) -> Iterator[list[Segment]]:
        picture = self.picture
        title = (f" {picture.title} ", "active" if picture.is_active else "title", "")
        yield self._edge("╭╮", (title,), is_centred=False)
        left, right = self._rule("│"), self._rule(" │")
        for inside in (self._numbers(), *self._waters()):
            yield [left, *inside, right]
        yield self._edge("╰╯", picture.caption, is_centred=True)

    def _edge(self, corners: str, caption: Caption, *, is_centred: bool) -> list[Segment]:
        room = self._width - 4
        pieces = []
        for text, ink, paper in caption:
            fitted = set_cell_size(text, min(room, cell_len(text)))
            pieces.append(self._text(fitted, ink, paper))
            room -= cell_len(fitted)
        before = room // 2 if is_centred else 0
        left, right = corners[0] + "─" * (before + 1), "─" * (room - before + 1) + corners[1]
        return [self._rule(left), *pieces, self._rule(right)]

    def _numbers(self) -> list[Segment]:
        cursor, numbers = self.picture.cursor, [self._text("   ", "label")]
        for column in range(self.picture.size):
            ink = "active" if cursor and cursor.column == column else "label"
            numbers.append(self._text(f"{column + 1:>2} ".center(self._scale.columns), ink))
        return numbers

    def _waters(self) -> Iterator[list[Segment]]:
        size, cursor = self.picture.size, self.picture.cursor
        looks = self.picture.looks(self._frame.tones, self._votes)
        for row in range(size):
            cells = [draw_cell(it, self._scale, self._palette) for it in looks[row * size :][:size]]
            ink = "active" if cursor and cursor.row == row else "label"
            for y, pieces in enumerate(zip(*cells, strict=True)):
                letter = ROWS[row] if y == self._scale.rows // 2 else " "
                yield [self._text(f" {letter} ", ink), *chain(*pieces)]

    def _rule(self, text: str) -> Segment:
        return self._text(text, "active frame" if self.picture.is_active else "frame")

    def _text(self, text: str, ink: str, paper: str = "") -> Segment:
        return Segment(text, self._palette.spot(ink, paper, "page"))
