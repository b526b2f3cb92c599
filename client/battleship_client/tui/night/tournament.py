"""One tournament: entering and starting it, its live bracket, and its podium."""

from collections.abc import Iterator
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.geometry import Region, Size, Spacing

from battleship_client.model.brackets import is_a_tree, likeliest_pick, neighbour, takes_entries
from battleship_client.session.events import Event, LobbyChanged
from battleship_client.session.session import Session
from battleship_client.tui.look.text import muted, padded, styled
from battleship_client.tui.messages import Notify, Post, Redraw, ShowGame, ShowLobby
from battleship_client.tui.night import organising
from battleship_client.tui.night.host import rule_on
from battleship_client.tui.night.podium import draw_podium
from battleship_client.tui.night.rounds import draw_round
from battleship_client.tui.night.tree import Drawing, draw_tree
from battleship_client.tui.shell.leaving import withdraw
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.terminal.textual_internals import never_skipped
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.text import TextView
from battleship_client.words import night, rules, tournaments
from battleship_shared.lobby import Bracket, Pairing

_MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_MARGINS = 5
_OTHER_ROWS = 6
_MOST_WAITS = 3
_CONFETTI_SECONDS = 20
_ENTRANT_COLUMNS = 24


class TournamentPage(SessionPage):
    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post)
        self.code = code
        self._news = TextView(id="news", classes="prose")
        self._text = TextView()
        self._sheet = ScrollableContainer(self._text, id="sheet")
        self._caption = TextView(id="caption")
        self._whole: Bracket | None = None
        """Fetched apart, when a crowded lobby leaves pairings out."""
        self._is_fetching = self._is_outdated = False
        self._picked: int | None = None
        self._spots: dict[int, Region] = {}
        self._celebrated_at = self.session.clock.now()

    def compose(self) -> ComposeResult:
        yield from (self._news, self._sheet, self._caption)

    def on_mount(self) -> None:
        self.perform(self._fetch_whole)
        if (bracket := self.bracket) and not bracket.champion:
            never_skipped(self.set_timer(0.1, self._scroll_to_pick))

    @property
    def bracket(self) -> Bracket | None:
        listed = self.session.night.bracket(self.code)
        return self._whole or listed if listed and listed.omitted_pairings else listed

    @property
    def title(self) -> str:
        bracket = self.bracket
        return f"{night.tournament_title(bracket)} · {night.progress(bracket)}" if bracket else ""

    @property
    def counts_down(self) -> bool:
        session, bracket = self.session, self.bracket
        if bracket and bracket.champion:
            return self.session.clock.now() - self._celebrated_at < _CONFETTI_SECONDS
        return session.clocks_run and bool(session.night.waits(self.code))

    def react(self, event: Event) -> None:
        if not isinstance(event, LobbyChanged):
            return
        if any(bracket.tournament == self.code for bracket in event.newly_won):
            self._celebrated_at = self.session.clock.now()
            self._sheet.scroll_home(animate=False)
        if self.session.night.bracket(self.code) not in event.before.tournaments:
            self.perform(self._fetch_whole)

    def keys(self) -> list[Key]:
        keys = []
        if record := self.session.games.unfinished:
            keys.append(Key("G", "your game", ShowGame(record.code)))
        if bracket := self.bracket:
            keys += [*self._pairing_keys(bracket), *self._entry_keys(bracket)]
        return [*keys, Key("Esc", "lobby", ShowLobby())]

    def _pairing_keys(self, bracket: Bracket) -> Iterator[Key]:
        if (number := self._pick(bracket)) is None:
            return
        yield Key("←↑↓→", "pick")
        pairing = bracket.pairings[number]
        if pairing.game and pairing.outcome:
            yield Key("Enter", "review", partial(self.open_review, pairing.game))
        elif pairing.game:
            verb = "play" if self.session.name in pairing.players else "watch"
            yield Key("Enter", verb, partial(self.open_game, pairing.game))
        if pairing.game and self.session.welcome.host:
            yield Key("R", "rule", partial(self._rule_on, pairing))

    def _entry_keys(self, bracket: Bracket) -> Iterator[Key]:
        session = self.session
        if bracket.champion:
            return
        if session.is_still_in(bracket):
            yield Key("W", "withdraw", partial(withdraw, session, self.post, bracket))
        elif session.name and session.name not in bracket.entrants and takes_entries(bracket):
            yield Key("E", "enter", partial(organising.enter, self, bracket))
        if not session.may_manage(bracket):
            return
        if not bracket.started:
            yield Key("C", "add computer", partial(organising.add_computer, self))
            yield Key("S", "start", partial(organising.start, self))
        yield Key("M", "manage", partial(organising.manage, self))

    def press(self, key: events.Key) -> bool:
        bracket = self.bracket
        if key.key not in _MOVES or not bracket or (number := self._pick(bracket)) is None:
            return super().press(key)
        self._picked = neighbour(bracket, number, *_MOVES[key.key])
        if self._picked == number and key.key in ("up", "down"):
            # Past the first or last pairing lies the podium, or the table.
            return False
        self.call_after_refresh(self._scroll_to_pick)
        return True

    def on_click(self, click: events.Click) -> None:
        """One click picks a pairing, and another opens it."""
        point = click.screen_offset - self._text.region.offset
        number = next((n for n, spot in self._spots.items() if spot.contains(*point)), None)
        if number is None or not (bracket := self.bracket):
            return
        if number == self._pick(bracket):
            self.press(events.Key("enter", None))
        self._picked = number
        self.post(Redraw())

    def draw(self) -> None:
        if not (bracket := self.bracket):
            self._news.show(muted("This tournament is not on."))
            self._text.show()
            self._caption.show()
            return
        width, number = self.app.size.width - _MARGINS, self._pick(bracket)
        self._news.show_lines(self._news_lines(bracket))

        podium = self._podium(bracket, width)
        room = Size(width, self.app.size.height - _OTHER_ROWS - len(podium))
        drawing = self._drawing(bracket, room, number)
        self._spots = {n: spot.translate((0, len(podium))) for n, spot in drawing.spots.items()}
        self._text.show_lines([*podium, *drawing.lines])

        self._caption.display = number is not None and is_a_tree(bracket)
        if number is not None:
            pairing = bracket.pairings[number]
            stage = styled(f"▸ {night.round_name(bracket, pairing.round)}: ", "bold $gold")
            self._caption.show(stage, night.pairing(pairing))

    def _news_lines(self, bracket: Bracket) -> Iterator[Content]:
        session = self.session
        terms = f"{rules.summary(bracket.rules, bracket.clock)}. Organised by {bracket.organiser}."
        yield muted(" ".join([terms, *list(tournaments.changes(bracket))[-_MOST_WAITS:]]))
        if session.lobby.paused and not bracket.champion:
            yield styled("Paused by the host: no new game begins.", "bold $gold")
        waits = sorted(
            session.night.waits(self.code), key=lambda wait: wait.opponent != session.name
        )
        for wait in waits[:_MOST_WAITS]:
            yield styled(tournaments.wait(wait, session.name), "$gold")
        if more := waits[_MOST_WAITS:]:
            yield styled(f"And {len(more)} more awaited.", "$gold")

    def _podium(self, bracket: Bracket, width: int) -> list[Content]:
        if not bracket.champion:
            return []
        seconds = min(self.session.clock.now() - self._celebrated_at, _CONFETTI_SECONDS)
        return [*draw_podium(bracket, width, self.app.size.height, int(2 * seconds)), Content()]

    def _drawing(self, bracket: Bracket, room: Size, picked: int | None) -> Drawing:
        if not bracket.started:
            return Drawing(list(_entrants(bracket, room.width, self.session.name)), {})
        if is_a_tree(bracket):
            return draw_tree(bracket, room, self.session.name, picked)
        return draw_round(bracket, room.width, picked)

    def _pick(self, bracket: Bracket) -> int | None:
        if self._picked is not None and self._picked < len(bracket.pairings):
            return self._picked
        return likeliest_pick(bracket, self.session.name)

    def _scroll_to_pick(self) -> None:
        number = self._pick(self.bracket) if self.bracket else None
        if number is None or not (spot := self._spots.get(number)):
            return
        # A late round's pairing is taller than the screen, and its fork is what must show.
        spare = max(0, spot.height - self._sheet.size.height + 3) // 2
        wanted = spot.shrink(Spacing(spare, 0, spare, 0)).grow(Spacing(1, 2, 1, 0))
        self._sheet.scroll_to_region(wanted, animate=False)

    async def _fetch_whole(self) -> None:
        """One request at a time, however fast the results come in."""
        self._is_outdated = True
        if self._is_fetching:
            return
        self._is_fetching = True
        try:
            while self._is_outdated and (listed := self.session.night.bracket(self.code)):
                self._is_outdated = False
                self._whole = await self.session.whole_bracket(listed)
        finally:
            self._is_fetching = False

    async def _rule_on(self, pairing: Pairing) -> None:
        players = [name for name in pairing.players if name]
        if outcome := await rule_on(self, pairing.game or "", players):
            self.post(Notify(outcome))


def _entrants(bracket: Bracket, width: int, me: str | None) -> Iterator[Content]:
    yield from (styled("ENTRANTS", "bold $calm"), Content())
    names = [
        styled("● ", "$good") + padded(name, _ENTRANT_COLUMNS - 2).stylize("bold" * (name == me))
        for name in bracket.entrants
    ]
    across = max(1, width // _ENTRANT_COLUMNS)
    for first in range(0, len(names), across):
        yield Content().join(names[first : first + across])
    if not names:
        yield Content("Nobody yet.")
    yield from (Content(), muted("Once it starts, each game opens by itself."))
