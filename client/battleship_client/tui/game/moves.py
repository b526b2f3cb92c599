"""The review's list of moves."""

from collections.abc import Callable

from textual import events
from textual.content import Content
from textual.widget import Widget

from battleship_client.model.replay import Replay
from battleship_client.tui.look.text import NEWLINE, muted, padded, short_name, styled
from battleship_shared.text import count
from battleship_shared.volley import Volley

_GRADES = {
    "best": ("!", "$good"),
    "sound": ("·", "$calm"),
    "weak": ("?", "$gold"),
    "wasted": ("??", "$bad"),
}
_OUTCOME_COLUMNS, _BESIDE_THE_NAME = 14, 30


class MoveList(Widget):
    """It keeps the turn on show in the middle, so the wheel steps through the game."""

    def __init__(self, go_to: Callable[[int], None]) -> None:
        super().__init__()
        self._go_to = go_to
        self._replay: Replay | None = None
        self._turn = 0

    def show(self, replay: Replay | None, turn: int) -> None:
        self._replay, self._turn = replay, turn
        self.refresh()

    def on_mouse_down(self, mouse: events.MouseDown) -> None:
        if (at := mouse.get_content_offset(self)) is not None and at.y < len(self._shown):
            self._go_to(self._shown[at.y])

    def on_mouse_scroll_up(self) -> None:
        self._go_to(self._turn - 1)

    def on_mouse_scroll_down(self) -> None:
        self._go_to(self._turn + 1)

    def render(self) -> Content:
        replay = self._replay
        return (
            NEWLINE.join(self._row(replay, turn) for turn in self._shown) if replay else Content()
        )

    @property
    def _shown(self) -> range:
        turns, height = self._replay.turns if self._replay else 0, self.content_size.height
        first = max(0, min(self._turn - (height - 1) // 2, turns - height))
        return range(first, min(turns, first + height))

    def _row(self, replay: Replay, turn: int) -> Content:
        volley, grade = replay.record.view.volleys[turn], replay.review.moves[turn].grade
        sign, colour = _GRADES.get(grade, ("", "$muted"))
        width = self.content_size.width
        room = max(1, width - _BESIDE_THE_NAME)
        row = Content.assemble(
            ("►" if turn == self._turn else " ", "$gold"),
            muted(f"{turn + 1:>3} "),
            padded(short_name(replay.record.name(volley.by), room), room),
            padded(f" {_outcome(volley)}", _OUTCOME_COLUMNS).stylize(
                "" if volley.hits else "$muted"
            ),
            styled(f"{sign:>2} {grade:<6}", colour),
            styled(" ☼" if turn == replay.review.turning_point else "", "$gold"),
        ).truncate(width, pad=True)
        return row.stylize_before("bold on $panel") if turn == self._turn else row


def _outcome(volley: Volley) -> str:
    if len(volley.cells) > 1:
        if volley.sunk:
            return f"{count(volley.hits, 'hit')}, sunk"
        return f"{volley.hits} of {len(volley.cells)} hit"
    answer = (
        "sunk" if volley.sunk else volley.marks[0] if volley.marks else count(volley.hits, "hit")
    )
    return f"{volley.cells[0]!s:<3} {answer[:6]}"
