"""The review's list of moves."""

from collections.abc import Callable, Sequence

from textual import events
from textual.content import Content
from textual.widget import Widget

from battleship_client.model.record import Record
from battleship_client.tui.look.text import NEWLINE, muted, padded, short_name, styled
from battleship_client.words.review import GRADES
from battleship_shared.review import Review
from battleship_shared.text import count
from battleship_shared.volley import Volley

_INKS = {"best": "$good", "sound": "$calm", "weak": "$gold", "wasted": "$bad"}
_OUTCOME_COLUMNS, _BESIDE_THE_NAME = 14, 30


class MoveList(Widget):
    """The moves, with the turn on show kept in the middle. The wheel steps through them."""

    def __init__(self, record: Record, go_to: Callable[[int], None]) -> None:
        super().__init__()
        self._record = record
        self._go_to = go_to
        self._review: Review | None = None
        self._turn = 0
        self._order: Sequence[int] = ()

    def show(self, record: Record, review: Review | None, turn: int, order: Sequence[int]) -> None:
        """List those turns, with their grades once there is a review."""
        self._record, self._review, self._turn = record, review, turn
        self._order = order
        self.refresh()

    def after(self, turn: int, steps: int) -> int:
        """The turn that many rows on. The summary, as the turn after the last, ends the list."""
        order = [*self._order, self._record.view.turn]
        row = order.index(turn) if turn in order else -1
        return order[max(0, min(row + steps, len(order) - 1))]

    def on_mouse_down(self, mouse: events.MouseDown) -> None:
        if (at := mouse.get_content_offset(self)) is not None and at.y < len(self._shown):
            self._go_to(self._shown[at.y])

    def on_mouse_scroll_up(self) -> None:
        self._go_to(self.after(self._turn, -1))

    def on_mouse_scroll_down(self) -> None:
        self._go_to(self.after(self._turn, 1))

    def render(self) -> Content:
        return NEWLINE.join(map(self._row, self._shown))

    @property
    def _shown(self) -> Sequence[int]:
        order, height = self._order, self.content_size.height
        row = order.index(self._turn) if self._turn in order else len(order)
        first = max(0, min(row - (height - 1) // 2, len(order) - height))
        return order[first : first + height]

    def _row(self, turn: int) -> Content:
        volley, review = self._record.view.volleys[turn], self._review
        grade = "clock" if volley.timed_out else review.moves[turn].grade if review else ""
        width = self.content_size.width
        room = max(1, width - _BESIDE_THE_NAME)
        row = Content.assemble(
            ("►" if turn == self._turn else " ", "$gold"),
            muted(f"{turn + 1:>3} "),
            padded(short_name(self._record.name(volley.by), room), room),
            padded(f" {_outcome(volley)}", _OUTCOME_COLUMNS).stylize(
                "" if volley.hits else "$muted"
            ),
            styled(f" {GRADES.get(grade, grade):<8}", _INKS.get(grade, "$muted")),
            styled(" ☼" if review and turn == review.turning_point else "", "$gold"),
        ).truncate(width, pad=True)
        return row.stylize_before("bold on $panel") if turn == self._turn else row


def _outcome(volley: Volley) -> str:
    """A volley's outcome, for a column with no room for a ship's name."""
    if volley.cells[1:] or not volley.marks:
        return (
            f"{count(volley.hits, 'hit')}, sunk"
            if volley.sunk
            else f"{volley.hits} of {len(volley.cells)} hit"
        )
    return f"{volley.cells[0]!s:<3} {'sunk' if volley.sunk else volley.marks[0]}"
