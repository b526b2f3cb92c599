"""The standings, for tonight and for all time."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content

from battleship_client.session.events import Event, LobbyChanged
from battleship_client.session.session import Session
from battleship_client.tui.look.text import muted, padded, styled
from battleship_client.tui.messages import Post, ShowLobby
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.text import TextView
from battleship_client.words import night
from battleship_shared.commands import AskStandings, Span
from battleship_shared.lobby import Lobby, NightAward, Standing
from battleship_shared.replies import Standings

_FIGURES = 46
_MOST_ROWS = 200


class StandingsPage(SessionPage):
    def __init__(self, session: Session, post: Post) -> None:
        super().__init__(session, post)
        self._span: Span = "tonight"
        self._fetched: Standings | None = None
        self._text = TextView()

    def compose(self) -> ComposeResult:
        yield ScrollableContainer(self._text, id="sheet")

    def on_mount(self) -> None:
        self.perform(self._fetch)

    def react(self, event: Event) -> None:
        if isinstance(event, LobbyChanged) and _results(event.before) != _results(event.after):
            self.perform(self._fetch)

    @property
    def title(self) -> str:
        return f"Standings · {'Tonight' if self._span == 'tonight' else 'All time'}"

    def keys(self) -> list[Key]:
        other = "all time" if self._span == "tonight" else "tonight"
        return [
            Key("Tab", other, self._switch),
            Key("↑↓", "scroll"),
            Key("Esc", "lobby", ShowLobby()),
        ]

    def draw(self) -> None:
        self._text.show_lines(self._lines())

    def _lines(self) -> Iterator[Content]:
        if not (fetched := self._fetched):
            return
        width = self.app.size.width - 5
        if fetched.awards:
            yield from (*map(_award_line, fetched.awards), Content())
        if not fetched.standings:
            yield muted(night.NO_STANDINGS)
        yield from ranking(fetched.standings, width)
        if fetched.computer_standings:
            yield from (Content(), styled("Games with the computer", "bold $calm"))
            yield from ranking(fetched.computer_standings, width)

    def _switch(self) -> None:
        self._span = "all-time" if self._span == "tonight" else "tonight"
        self.perform(self._fetch)

    async def _fetch(self) -> None:
        self._fetched = await self.session.request(AskStandings(span=self._span))


def _award_line(award: NightAward) -> Content:
    title = padded(f"★ {award.title}", 25).stylize("bold $gold")
    return Content.assemble(title, (award.name, "bold"), muted(f", {award.detail}"))


def _results(lobby: Lobby) -> object:
    return lobby.standings, lobby.computer_standings, lobby.awards


def ranking(rows: Sequence[Standing], width: int) -> Iterator[Content]:
    if rows:
        versus = "Head to head" if any(row.against for row in rows) else ""
        yield muted(f"{'':4}{'Player':<21}{'Won':>4}{'Lost':>5}{'Fewest':>8}    {versus}")
    for place, row in enumerate(rows[:_MOST_ROWS], 1):
        figures = f"{row.wins:>4}{row.losses:>5}{row.fewest_shots or '–':>8}    "
        line = Content.assemble(f"{place:>2}. ", padded(row.name, 21), figures)
        first, *rest = muted(night.head_to_head(row) or " ").wrap(max(20, width - _FIGURES))
        yield line.stylize("bold $gold" if place == 1 and row.wins else "") + first
        yield from (Content(" " * _FIGURES) + more for more in rest)
    if unlisted := len(rows[_MOST_ROWS:]):
        yield muted(f"and {unlisted} more")
