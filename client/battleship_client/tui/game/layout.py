"""How a game's pages share out the terminal."""

from dataclasses import dataclass

from battleship_client.tui.game.art.canvas import Scale
from battleship_client.tui.game.board import SCALES, board_size
from battleship_shared.rules import Rules

GAP = 2
"""Between the two sides, each of which has a spare column to the left and right of its board."""

_BARS = 4
"""The title, the status line, the notice and the keys."""
_LEAST_BELOW = 7
_TIGHT_BELOW = 3
_SHIPS_IN_ONE_ROW = 3
_PANELS_BELOW, _PANELS_WIDTH = 8, 98
_LEAST_SIDE = 38
"""However small the boards, sentences need the width."""


@dataclass(frozen=True)
class Layout:
    scale: Scale
    board: tuple[int, int]
    """The columns and rows that one takes."""
    rows_below: int
    """Between the boards and the status line."""

    @classmethod
    def fitting(cls, columns: int, rows: int, rules: Rules, *, may_be_tight: bool) -> "Layout":
        """The layout with the largest cells that leave enough room.

        Rather than have the smallest, a page that may be tight gives up most of its log.
        """
        boards = {scale: board_size(scale, rules.size) for scale in SCALES}
        *larger, smallest = (cls(scale, it, rows - _BARS - it[1]) for scale, it in boards.items())
        fitting = [it for it in larger if it.width <= columns]
        choices = [it for it in fitting if not it.is_tight]
        if may_be_tight and len(rules.ships) <= _SHIPS_IN_ONE_ROW:
            choices += [it for it in fitting if it.rows_below >= _TIGHT_BELOW]
        return next(iter(choices), smallest)

    @property
    def side(self) -> int:
        return max(_LEAST_SIDE, self.board[0] + 2)

    @property
    def width(self) -> int:
        return 2 * self.side + GAP

    @property
    def is_tight(self) -> bool:
        return self.rows_below < _LEAST_BELOW

    @property
    def has_panels(self) -> bool:
        """Whether the log, the chat and the clock each get a frame of their own."""
        return self.rows_below >= _PANELS_BELOW and self.width >= _PANELS_WIDTH

    @property
    def is_roomy(self) -> bool:
        return self.rows_below >= 13
