"""The board widget: a framed ocean, the ships afloat beneath it, and the mouse upon it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from battleship_client.tui.game.picture import Picture, Scale, paint
from battleship_client.tui.palettes import Palette, current_palette
from battleship_shared.cells import ROWS, SIZE, Cell

Gesture = Literal["press", "other press", "drag", "release"]

SCALES: tuple[Scale, ...] = ((7, 3), (4, 2), (3, 1))
_LEFT, _TOP = 4, 2
_BLINKS, _BLINK_SECONDS = 5, 0.12


def board_size(scale: Scale) -> tuple[int, int]:
    return _LEFT + SIZE * scale[0] + 2, _TOP + SIZE * scale[1] + 2


class Board(Widget):
    @dataclass
    class Pointed(Message):
        board: "Board"
        cell: Cell
        how: Gesture

    def __init__(self) -> None:
        super().__init__()
        self.picture = Picture()
        self._scale: Scale = SCALES[-1]
        self._palette: Palette | None = None
        self._flashing: list[Cell] = []
        self._blinks = 0

    def show(self, picture: Picture, scale: Scale) -> None:
        palette = current_palette(self.app)
        if (picture, scale, palette) != (self.picture, self._scale, self._palette):
            self.picture, self._scale, self._palette = picture, scale, palette
            self.styles.width, self.styles.height = board_size(scale)
            self.refresh()

    def flash(self, cells: Iterable[Cell]) -> None:
        self._flashing, self._blinks = list(cells), _BLINKS + 1
        self._blink()

    def offset_of(self, cell: Cell) -> tuple[int, int]:
        return _LEFT + cell.column * self._scale[0] + 1, _TOP + cell.row * self._scale[1]

    def render_line(self, y: int) -> Strip:
        width, height = board_size(self._scale)
        if not self._palette or y >= height:
            return Strip.blank(width, self.rich_style)
        frame = self._style("active" if self.picture.is_active else "frame") + Style(bold=False)
        if y == 0:
            title = f" {set_cell_size(self.picture.title, width - 6).rstrip()} "
            name = Segment(title, self._style("active" if self.picture.is_active else "title"))
            rest = "─" * (width - 3 - cell_len(title))
            row = [Segment("╭─", frame), name, Segment(f"{rest}╮", frame)]
        elif y == height - 2:
            row = [Segment(f"╰{'─' * (width - 2)}╯", frame)]
        elif y == height - 1:
            row = self._afloat(width)
        else:
            inside = self._numbers() if y == 1 else self._waters(y - _TOP, self._palette)
            row = [Segment("│", frame), *inside, Segment(" │", frame)]
        return Strip(row).adjust_cell_length(width).apply_style(self.rich_style)

    def on_mouse_down(self, mouse: events.MouseDown) -> None:
        self._point(mouse, "press" if mouse.button == 1 else "other press")

    def on_mouse_move(self, mouse: events.MouseMove) -> None:
        if mouse.button == 1:
            self._point(mouse, "drag")

    def on_mouse_up(self, mouse: events.MouseUp) -> None:
        if mouse.button == 1:
            self._point(mouse, "release")

    def _point(self, mouse: events.MouseEvent, how: Gesture) -> None:
        row, column = (mouse.y - _TOP) // self._scale[1], (mouse.x - _LEFT) // self._scale[0]
        if 0 <= row < SIZE and 0 <= column < SIZE:
            self.post_message(self.Pointed(self, Cell(row, column), how))

    def _blink(self) -> None:
        self._blinks -= 1
        self.refresh()
        if self._blinks > 0:
            self.set_timer(_BLINK_SECONDS, self._blink)

    def _numbers(self) -> list[Segment]:
        width, cursor = self._scale[0], self.picture.cursor
        numbers = [
            Segment(
                f"{column + 1:>2} ".center(width), self._label(cursor and cursor.column, column)
            )
            for column in range(SIZE)
        ]
        return [Segment("   "), *numbers]

    def _waters(self, y: int, palette: Palette) -> list[Segment]:
        picture, (row, within) = self.picture, divmod(y, self._scale[1])
        if self._blinks > 0 and self._blinks % 2:
            picture = replace(picture, tones=picture.tones | dict.fromkeys(self._flashing, "flash"))
        letter = ROWS[row] if within == (self._scale[1] - 1) // 2 else " "
        segments = [Segment(f" {letter} ", self._label(picture.cursor and picture.cursor.row, row))]
        for column in range(SIZE):
            segments += paint(picture, Cell(row, column), self._scale, within, palette)
        return segments

    def _afloat(self, width: int) -> list[Segment]:
        ships = self.picture.afloat
        if not ships:
            return []
        roomy = sum(length + 1 for length, _ in ships) + 8 <= width
        segments = [Segment(" Afloat" if roomy else "", self._style("label"))]
        for length, is_up in ships:
            glyph, role = ("■", "afloat") if is_up else ("#", "lost")
            segments.append(Segment(f" {glyph * length}", self._style(role)))
        return segments

    def _label(self, aimed: int | None, index: int) -> Style:
        return self._style("active" if aimed == index else "label")

    def _style(self, role: str) -> Style:
        assert self._palette
        return self._palette.style(role)
