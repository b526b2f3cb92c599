"""The review's graph of who was winning."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.strip import Strip
from textual.widget import Widget

from battleship_client.model.replay import Replay
from battleship_client.tui.look.palettes import Palette, current_palette
from battleship_client.tui.look.text import short_name

_BLEND_STEPS = 4


class WinningGraph(Widget):
    """The near player's lead rises above the middle, and the far player's hangs below it."""

    def __init__(self, go_to: Callable[[int], None]) -> None:
        super().__init__()
        self._go_to = go_to
        self._replay: Replay | None = None
        self._chances: Sequence[float] = ()
        self._turn = 0

    def show(self, replay: Replay | None, turn: int) -> None:
        self._replay, self._turn = replay, turn
        self._chances = replay.winning(replay.record.near) if replay else ()
        self.refresh()

    def on_mouse_down(self, mouse: events.MouseDown) -> None:
        if self._chances and (at := mouse.get_content_offset(self)) and at.x >= self._margin:
            self._go_to(self._turns()[at.x - self._margin])

    def render_line(self, y: int) -> Strip:
        palette, (width, height) = current_palette(self.app), self.content_size
        if not self._replay or not self._chances or self._columns < 2 or height < 2:
            return Strip.blank(width, palette.spot("label", "", "page"))
        record = self._replay.record
        labels = {
            0: (record.name(record.near), "ahead"),
            height - 1: (record.name(record.far), "behind"),
        }
        name, ink = labels.get(y, ("", "label"))
        name = short_name(name, self._margin - 1)
        margin = Strip([Segment(name, palette.spot(ink, "", "page"))])
        margin = margin.adjust_cell_length(self._margin, palette.spot("label", "", "page"))
        return Strip([*margin, *Segment.simplify(self._row(y, palette))])

    @property
    def _margin(self) -> int:
        width = self.content_size.width
        return 15 if width > 90 else 9 if width > 35 else 5

    @property
    def _columns(self) -> int:
        return self.content_size.width - self._margin

    @property
    def _turning_column(self) -> int | None:
        point = self._replay.review.turning_point if self._replay else None
        return None if point is None else self._column_of(point)

    def _turns(self) -> list[int]:
        """The turn that each column stands for. The turning point and the next have one each."""
        last, columns = len(self._chances) - 1, self._columns
        turns = [round(x * last / (columns - 1)) for x in range(columns)]
        if self._replay and (point := self._replay.review.turning_point) is not None:
            column = self._column_of(point)
            turns[column] = point
            # In a short game, the turn is wider than one column.
            if column + 1 < columns and turns[column + 1] > point:
                turns[column + 1] = point + 1
        return turns

    def _column_of(self, turn: int) -> int:
        return round(turn * (self._columns - 1) / (len(self._chances) - 1))

    def _row(self, y: int, palette: Palette) -> Iterator[Segment]:
        height, point = self.content_size.height, self._turning_column
        now = self._column_of(self._turn)
        for x, turn in enumerate(self._turns()):
            chance = self._chances[turn]
            side = "ahead" if chance >= 0.5 else "behind"
            upper, lower = (_cover(chance, 2 * y + half, height) for half in (0, 1))
            paper = side if palette.is_painted and upper + lower > 1 else ""
            if x == point and y == (height - 1 if side == "ahead" else 0):
                yield Segment("☼", palette.spot("aim", paper, "chart"))
            elif x == now:
                yield Segment("│", palette.spot("aim", paper, "chart"))
            elif palette.is_painted:
                yield _blended(palette, side, upper, lower)
            elif max(upper, lower) < 0.5 and y == height // 2:
                yield Segment("·", palette.spot("frame", "", "chart"))
            else:
                glyph = " ▄▀█"[2 * (upper >= 0.5) + (lower >= 0.5)]
                yield Segment(glyph, palette.spot(side, "", "chart"))


@cache
def _blended(palette: Palette, side: str, upper: float, lower: float) -> Segment:
    """Two pixels of the graph, each paler if it is only partly covered."""
    ground, full = Color.parse(palette.board["chart"]), Color.parse(palette.board[side])
    top, bottom = (ground.blend(full, cover).hex for cover in (upper, lower))
    return Segment(" " if top == bottom else "▄", Style(color=bottom, bgcolor=top))


def _cover(chance: float, pixel: int, rows: int) -> float:
    """How much of that pixel, counted from the top, lies between the curve and the middle."""
    # The square root lets a small lead show in a few rows.
    lead = math.copysign(math.sqrt(abs(2 * chance - 1)), chance - 0.5)
    start, end = sorted(((1 - lead) * rows, rows))
    covered = max(0, min(end, pixel + 1) - max(start, pixel))
    return round(covered * _BLEND_STEPS) / _BLEND_STEPS
