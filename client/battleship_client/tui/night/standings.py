"""The standings, for tonight and for all time."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content

from battleship_client.tui.stage import Page
from battleship_client.tui.widgets import Key, Line, muted, padded, styled
from battleship_client.words import night
from battleship_shared.commands import AskStandings, Span
from battleship_shared.lobby import Standing
from battleship_shared.messages import Ok

if TYPE_CHECKING:
    from battleship_client.tui.visit import Visit

_FIGURES = 46


class StandingsPage(Page):
    def __init__(self, visit: "Visit") -> None:
        super().__init__()
        self._visit = visit
        self._span: Span = "tonight"
        self._fetched_for: object = None
        self._answer = Ok()
        self._text = Line()

    def compose(self) -> ComposeResult:
        yield ScrollableContainer(self._text, id="sheet")

    def keys(self) -> list[Key]:
        other = "all time" if self._span == "tonight" else "tonight"
        return [
            Key("Tab", other, self._switch),
            Key("↑↓", "scroll"),
            Key("Esc", "lobby", self._visit.show_lobby),
        ]

    def draw(self) -> None:
        self.title = f"Standings · {'Tonight' if self._span == 'tonight' else 'All time'}"
        wanted = self._span, self._visit.session.lobby.standings
        if wanted != self._fetched_for:
            self._fetched_for = wanted
            self.shell.attempt(self._fetch)
        self._text.show_lines(self._lines())

    def _lines(self) -> Iterator[Content]:
        width = self.app.size.width - 5
        if self._answer.standings == ():
            yield muted("No game between people has been won yet.")
        yield from ranking(self._answer.standings or (), width)
        if self._answer.computer_standings:
            yield from (Content(), styled("Games with the computer", "bold $calm"))
            yield from ranking(self._answer.computer_standings, width)

    def _switch(self) -> None:
        self._span = "all-time" if self._span == "tonight" else "tonight"

    async def _fetch(self) -> None:
        self._answer = await self._visit.session.ask(AskStandings(span=self._span))


def ranking(rows: Sequence[Standing], width: int) -> Iterator[Content]:
    if rows:
        versus = "Head to head" if any(row.against for row in rows) else ""
        yield muted(f"{'':4}{'Player':<21}{'Won':>4}{'Lost':>5}{'Fewest':>8}    {versus}")
    for place, row in enumerate(rows[:200], 1):
        figures = f"{row.wins:>4}{row.losses:>5}{row.fewest_shots or '–':>8}    "
        line = Content.assemble(f"{place:>2}. ", padded(row.name, 21), figures)
        first, *rest = muted(night.head_to_head(row) or " ").wrap(max(20, width - _FIGURES))
        yield line.stylize("bold $gold" if place == 1 and row.wins else "") + first
        yield from (Content(" " * _FIGURES) + more for more in rest)
