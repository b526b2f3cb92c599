"""The review's graph of who was winning."""

import math
from collections.abc import Callable, Sequence

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.strip import Strip
from textual.widget import Widget

from battleship_client.model.story import Story
from battleship_client.tui.palettes import Palette, current_palette
from battleship_client.tui.widgets.text import shortened

_BLEND_STEPS = 4


class WinningGraph(Widget):
    """The near player's lead rises above the middle, and the far player's hangs below it."""

    def __init__(self, go_to: Callable[[int], None]) -> None:
        super().__init__()
        self._go_to = go_to
        self._story: Story | None = None
        self._chances: Sequence[float] = ()
        self._turn = 0

    def show(self, story: Story | None, turn: int) -> None:
        self._story, self._turn = story, turn
        self._chances = story.winning(story.record.near) if story else ()
        self.refresh()

    def on_mouse_down(self, mouse: events.MouseDown) -> None:
        if self._chances and (at := mouse.get_content_offset(self)) and at.x >= self._margin:
            self._go_to(self._turn_at(at.x - self._margin))

    def render_line(self, y: int) -> Strip:
        palette, (width, height) = current_palette(self.app), self.content_size
        if not self._story or not self._chances or self._columns < 2 or height < 2:
            return Strip.blank(width, palette.spot("label", "", "page"))
        record = self._story.record
        labels = {
            0: (record.name(record.near), "ahead"),
            height - 1: (record.name(record.far), "behind"),
        }
        name, ink = labels.get(y, ("", "label"))
        name = shortened(name, self._margin - 1)
        margin = Strip([Segment(name, palette.spot(ink, "", "page"))])
        margin = margin.adjust_cell_length(self._margin, palette.spot("label", "", "page"))
        return Strip([*margin, *(self._spot(x, y, palette) for x in range(self._columns))])

    @property
    def _margin(self) -> int:
        return 9 if self.content_size.width > 50 else 5

    @property
    def _columns(self) -> int:
        return self.content_size.width - self._margin

    def _turn_at(self, x: int) -> int:
        """Where a column spans several turns, the turning point is the one that it stands for."""
        point = self._story.turning_point if self._story else None
        if point is not None and self._column_of(point) == x:
            return point
        return round(x * (len(self._chances) - 1) / (self._columns - 1))

    def _column_of(self, turn: int) -> int:
        return round(turn * (self._columns - 1) / (len(self._chances) - 1))

    def _spot(self, x: int, y: int, palette: Palette) -> Segment:
        height = self.content_size.height
        chance = self._chances[self._turn_at(x)]
        side = "ahead" if chance >= 0.5 else "behind"
        upper, lower = (_cover(chance, 2 * y + half, height) for half in (0, 1))
        paper = side if palette.is_painted and upper + lower > 1 else ""
        point = self._story.turning_point if self._story else None
        if (
            point is not None
            and x == self._column_of(point)
            and y == (side == "ahead") * (height - 1)
        ):
            return Segment("☼", palette.spot("aim", paper, "chart"))
        if x == self._column_of(self._turn):
            return Segment("│", palette.spot("aim", paper, "chart"))
        if not palette.is_painted:
            glyph = " ▄▀█"[2 * (upper >= 0.4) + (lower >= 0.4)]
            if glyph == " " and y == height // 2:
                glyph, side = "·", "frame"
            return Segment(glyph, palette.spot(side, "", "chart"))
        # A pixel that is partly covered is blended, which a graph of few rows needs.
        ground, full = Color.parse(palette.board["chart"]), Color.parse(palette.board[side])
        top, bottom = (
            ground.blend(full, round(cover * _BLEND_STEPS) / _BLEND_STEPS).hex
            for cover in (upper, lower)
        )
        return Segment(" " if top == bottom else "▄", Style(color=bottom, bgcolor=top))


def _cover(chance: float, pixel: int, rows: int) -> float:
    """How much of that pixel, counted from the top, lies between the curve and the middle."""
    # The square root lets a small lead show in a few rows.
    lead = math.copysign(math.sqrt(abs(2 * chance - 1)), chance - 0.5)
    start, end = sorted(((1 - lead) * rows, rows))
    return max(0, min(end, pixel + 1) - max(start, pixel))
