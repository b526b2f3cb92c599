"""How a game's pages share out the terminal."""

from dataclasses import dataclass

from battleship_client.tui.game.art.canvas import Scale
from battleship_client.tui.game.board import SCALES, board_size

GAP = 2
"""Between the two sides, each of which has a spare column to the left and right of its board."""

_BARS = 4
"""The title, the status line, the notice and the keys."""
_LEAST_BELOW = 7
_PANELS_BELOW = 8


@dataclass(frozen=True)
class Layout:
    scale: Scale
    rows_below: int
    """Between the boards and the status line."""

    @classmethod
    def fitting(cls, columns: int, rows: int) -> "Layout":
        layouts = [cls(scale, rows - _BARS - board_size(scale)[1]) for scale in SCALES]
        fits = (it for it in layouts if it.width <= columns and it.rows_below >= _LEAST_BELOW)
        return next(fits, layouts[-1])

    @property
    def side(self) -> int:
        return board_size(self.scale)[0] + 2

    @property
    def width(self) -> int:
        return 2 * self.side + GAP

    @property
    def has_panels(self) -> bool:
        """Whether the log, the chat and the clock each get a frame of their own."""
        return self.rows_below >= _PANELS_BELOW and self.scale.rows > 1

    @property
    def is_roomy(self) -> bool:
        return self.rows_below >= 13
