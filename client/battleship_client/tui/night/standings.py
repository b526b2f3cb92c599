"""The standings, for tonight, a past night or all time."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content

from battleship_client.session.session import Session
from battleship_client.tui.look.emblems import EMBLEM_COLUMNS, emblem
from battleship_client.tui.look.text import muted, padded, styled
from battleship_client.tui.messages import Post, ShowLobby, ShowTournament
from battleship_client.tui.night import history
from battleship_client.tui.night.podium import award_line
from battleship_client.tui.shell.live_lists import offer_live, show_live
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.menu import Item, item
from battleship_client.tui.widgets.text import TextView
from battleship_client.words import night
from battleship_shared.commands import AskStandings
from battleship_shared.lobby import PastNight, PastTournament, Standing
from battleship_shared.replies import Standings

_SMALL_COLUMNS = 20


class StandingsPage(SessionPage):
    def __init__(self, session: Session, post: Post, shown: PastNight | None) -> None:
        super().__init__(session, post)
        self._night = shown
        self._asked = AskStandings(night=shown.night if shown else None)
        self._fetched: Standings | None = None
        self._text = TextView()

    def compose(self) -> ComposeResult:
        yield ScrollableContainer(self._text, id="sheet")

    def on_mount(self) -> None:
        show_live(self, self._asked, self._take)

    @property
    def title(self) -> str:
        if self._night:
            return f"Standings · {night.past_night(self._night)}"
        return f"Standings · {'Tonight' if self._asked.span == 'tonight' else 'All time'}"

    def keys(self) -> list[Key]:
        played = self._fetched.tournaments if self._fetched else ()
        return [
            Key("Tab", "all time" if self._asked.span == "tonight" else "tonight", self._switch),
            Key("P", "past nights", partial(history.past_nights, self)),
            Key("G", "games", partial(history.past_games, self, self._asked.night)),
            *([Key("T", "tournaments", self._open_tournament)] if played else []),
            Key("R", "records", self._open_record),
            Key("↑↓", "scroll"),
            Key("Esc", "lobby", ShowLobby()),
        ]

    def draw(self) -> None:
        self._text.show_lines(self._lines())

    def _lines(self) -> Iterator[Content]:
        if not (fetched := self._fetched):
            return
        width = self.app.size.width - 5
        if self._night and fetched.title:
            yield from (styled(fetched.title, "bold $gold"), Content())
        if feats := [
            *map(_tournament_line, fetched.tournaments),
            *map(award_line, fetched.awards),
        ]:
            yield from (*feats, Content())
        if not fetched.standings:
            yield muted(night.NO_STANDINGS)
        yield from _ranking(fetched.standings)
        if fetched.standings and fetched.ranked_by:
            yield from muted(fetched.ranked_by).wrap(width)
        if fetched.computer_standings:
            yield from (Content(), styled("Games with the computer", "bold $calm"))
            yield from _ranking(fetched.computer_standings)
        if files := night.result_files(self.session, self._asked):
            yield from (Content(), styled("For a spreadsheet", "bold $calm"), *map(muted, files))

    def _switch(self) -> None:
        self._night = None
        self._asked = AskStandings(span="all-time" if self._asked.span == "tonight" else "tonight")
        show_live(self, self._asked, self._take)

    async def _open_tournament(self) -> None:
        await offer_live(self, "Which tournament?", self._asked, _tournament_rows, "None is left.")

    async def _open_record(self) -> None:
        def rows(standings: Standings) -> list[Item]:
            ranked = (it.name for it in (*standings.standings, *standings.computer_standings))
            names = filter(None, dict.fromkeys([self.session.name, *ranked]))
            return [item(name, "", partial(history.record, self, name)) for name in names]

        await offer_live(self, "Whose record?", self._asked, rows, "Nobody has played yet.")

    def _take(self, standings: Standings) -> None:
        self._fetched = standings


def _tournament_rows(standings: Standings) -> list[Item]:
    return [
        item(it.title, it.status, ShowTournament(it.tournament), it.tournament)
        for it in standings.tournaments
    ]


def _tournament_line(past: PastTournament) -> Content:
    title = padded(f"★ {past.title}", 25).stylize("bold $gold")
    return title + styled(past.status, "bold")


def _ranking(rows: Sequence[Standing]) -> Iterator[Content]:
    if not rows:
        return
    has_small = any(row.fewest_shots_small for row in rows)
    small = "On the small board".rjust(_SMALL_COLUMNS) * has_small
    yield muted(
        f"{'':{4 + EMBLEM_COLUMNS}}{'Player':<21}{'Won':>4}{'Lost':>5}{'Fewest shots':>14}{small}"
    )
    for row in rows:
        small = f"{row.fewest_shots_small or '–':>{_SMALL_COLUMNS}}" * has_small
        figures = f"{row.wins:>4}{row.losses:>5}{row.fewest_shots or '–':>14}{small}"
        style = "bold $gold" if row.place == 1 and row.wins else ""
        line = (padded(row.name, 21) + figures).stylize(style)
        yield Content.assemble((f"{row.place:>2}. ", style), emblem(row.badge, row.name), line)
        if row.tiebreak:
            yield muted(f"{'':{4 + EMBLEM_COLUMNS}}{row.tiebreak}")
