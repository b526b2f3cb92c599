"""The board widget: a framed ocean that repaints only the cells that change, and the mouse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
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
from battleship_client.tui.game.art.cells import Look, draw_cell
from battleship_client.tui.game.effects import Frame
from battleship_client.tui.game.picture import Caption, Picture
from battleship_client.tui.look.palettes import Palette, current_palette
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
        self._palette: Palette | None = None
        self._looks: list[Look] = []
        self._drawings: dict[Cell, list[list[Segment]]] = {}
        self._frame = _STILL
        self._next_frame: Timer | None = None

    def show(self, picture: Picture, scale: Scale) -> None:
        palette, before = current_palette(self.app), self.picture
        if (scale, palette, picture.size) != (self._scale, self._palette, before.size):
            self.picture, self._scale, self._palette = picture, scale, palette
            self._looks = []
            self._repaint()
            self.styles.width, self.styles.height = self._extent
            self.refresh()
        elif picture != before:
            self.picture = picture
            self._repaint(*self._stale_trim(before))

    def play(self, frames: Sequence[Frame]) -> None:
        """Timers drive it, so keys and clicks are taken all the while."""
        if self._next_frame:
            self._next_frame.stop()
        before, self._frame = self._frame, frames[0] if frames else _STILL
        if frames:
            timer = self.set_timer(frames[0].seconds, lambda: self.play(frames[1:]))
            self._next_frame = never_skipped(timer)
        self._repaint(*([self._bottom_edge] if before.caption != self._frame.caption else []))

    def render_line(self, y: int) -> Strip:
        width, height = self._extent
        if not self._palette or y >= height:
            return Strip.blank(width, self.rich_style)
        if y == 0:
            ink = "active" if self.picture.is_active else "title"
            row = self._edge("╭╮", ((f" {self.picture.title} ", ink, ""),), is_centred=False)
        elif y == height - 1:
            row = self._edge("╰╯", self._frame.caption or self.picture.caption, is_centred=True)
        else:
            inside = self._numbers() if y == 1 else self._waters(y - _TOP)
            row = [self._rule("│"), *inside, self._rule(" │")]
        return Strip(Segment.simplify(row), width)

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

    def _repaint(self, *trim: Region) -> None:
        if not self._palette:
            return
        before, self._looks = self._looks, self.picture.looks(self._frame.tones)
        stale = list(trim)
        for cell, was, now in zip_longest(ocean(self.picture.size), before, self._looks):
            if was != now:
                self._drawings[cell] = draw_cell(now, self._scale, self._palette)
                stale.append(self._region_of(cell))
        if stale:
            self.refresh(*stale)

    def _stale_trim(self, before: Picture) -> Iterator[Region]:
        """The parts of the frame and the labels that differ from that picture's."""
        now = self.picture
        if (before.title, before.is_active) != (now.title, now.is_active):
            yield Region(0, 0, *self._extent)
        if before.caption != now.caption:
            yield self._bottom_edge
        if before.cursor == now.cursor:
            return
        ends = [cell for cell in (before.cursor, now.cursor) if cell]
        for x, y, columns, rows in map(self._region_of, ends):
            if len(ends) == 1 or ends[0].column != ends[1].column:
                yield Region(x, 1, columns, 1)
            if len(ends) == 1 or ends[0].row != ends[1].row:
                yield Region(1, y, _LEFT - 1, rows)

    @property
    def _extent(self) -> tuple[int, int]:
        return board_size(self._scale, self.picture.size)

    @property
    def _bottom_edge(self) -> Region:
        width, height = self._extent
        return Region(0, height - 1, width, 1)

    def _region_of(self, cell: Cell) -> Region:
        columns, rows = self._scale
        return Region(_LEFT + cell.column * columns, _TOP + cell.row * rows, columns, rows)

    def _edge(self, corners: str, caption: Caption, *, is_centred: bool) -> list[Segment]:
        room = self._extent[0] - 4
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

    def _waters(self, y: int) -> list[Segment]:
        cursor, (row, within) = self.picture.cursor, divmod(y, self._scale.rows)
        letter = ROWS[row] if within == self._scale.rows // 2 else " "
        segments = [
            self._text(f" {letter} ", "active" if cursor and cursor.row == row else "label")
        ]
        for column in range(self.picture.size):
            segments += self._drawings[Cell(row, column)][within]
        return segments

    def _rule(self, text: str) -> Segment:
        return self._text(text, "active frame" if self.picture.is_active else "frame")

    def _text(self, text: str, ink: str, paper: str = "") -> Segment:
        assert self._palette
        return Segment(text, self._palette.spot(ink, paper, "page"))
