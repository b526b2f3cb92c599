"""One tournament: entering and starting it, its live bracket or table, and its podium."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.geometry import Region, Size, Spacing

from battleship_client.model.brackets import likeliest_pick, listing_order, neighbour
from battleship_client.session.events import Event, LobbyChanged
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import confirmation, offer
from battleship_client.tui.look.emblems import EMBLEM_COLUMNS
from battleship_client.tui.look.text import muted, padded, styled
from battleship_client.tui.messages import Post, Redraw, ShowGame, ShowLobby
from battleship_client.tui.night.host import rule_on, rulings
from battleship_client.tui.night.podium import award_line, draw_podium
from battleship_client.tui.night.table import draw_arena, draw_round
from battleship_client.tui.night.tree import Drawing, draw_tree
from battleship_client.tui.shell.actions import action_rows
from battleship_client.tui.shell.live_lists import show_live
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.text import TextView
from battleship_client.words import night, rules
from battleship_client.words.game import counting_down
from battleship_shared.commands import AskBracket
from battleship_shared.guidance import Action, Notice, find_action
from battleship_shared.lobby import Bracket
from battleship_shared.replies import WholeBracket
from battleship_shared.wire import command_for

_MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_MARGINS = 5
_OTHER_ROWS = 6
_MOST_WAITS = 3
_CONFETTI_SECONDS = 20
_NAME_COLUMNS = 22


class TournamentPage(SessionPage):
    shows_place = False

    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post)
        self.code = code
        self._news = TextView(id="news", classes="prose")
        self._text = TextView()
        self._sheet = ScrollableContainer(self._text, id="sheet")
        self._caption = TextView(id="caption")
        self._whole: Bracket | None = None
        """With the pairings and rows that the lobby leaves out."""
        self._is_past = session.night.bracket(code) is None
        self._picked: int | None = None
        self._spots: dict[int, Region] = {}
        self._celebrated_at = self.session.clock.now()

    def compose(self) -> ComposeResult:
        yield from (self._news, self._sheet, self._caption)

    def on_mount(self) -> None:
        # An arena's results and lower rows wait until the player asks for them.
        if not self.bracket or self.bracket.drawn:
            self._show_whole()

    @property
    def bracket(self) -> Bracket | None:
        """The lobby's copy, which has the clocks and the waits, filled out from the whole one."""
        listed, whole = self.session.night.bracket(self.code), self._whole
        if not listed or not (listed.omitted_pairings or listed.omitted_rows):
            return listed or whole
        if whole and whole.pairings:
            return replace(
                listed,
                pairings=whole.pairings,
                rounds=whole.rounds,
                table=whole.table,
                omitted_rows=0,
            )
        # Part of a draw cannot be drawn, so only the table shows until the rest comes.
        return replace(listed, pairings=(), tree=False) if listed.drawn else listed

    @property
    def title(self) -> str:
        bracket = self.bracket
        return f"{bracket.title} · {bracket.status}" if bracket else ""

    @property
    def needs_ticks(self) -> bool:
        session, bracket = self.session, self.bracket
        is_festive = bracket and bracket.champion and self._seconds_celebrated < _CONFETTI_SECONDS
        counts_down = bracket and session.clocks_run and (bracket.waits or bracket.time_left)
        return bool(is_festive or counts_down) or super().needs_ticks

    @property
    def _seconds_celebrated(self) -> float:
        return min(self.session.clock.now() - self._celebrated_at, _CONFETTI_SECONDS)

    def follow_event(self, event: Event) -> None:
        if not isinstance(event, LobbyChanged) or self._is_past:
            return
        if any(it.kind == "champion" and it.tournament == self.code for it in event.new_notices):
            self._celebrated_at = self.session.clock.now()
            self._sheet.scroll_home(animate=False)
        listed = self.session.night.bracket(self.code)
        if not listed and not event.after.omitted.tournaments:
            self.post(ShowLobby())

    def hides_notice(self, notice: Notice) -> bool:
        return self.only_points_to_own_game(notice) or super().hides_notice(notice)

    def keys(self) -> list[Key]:
        keys = []
        if record := self.session.games.unfinished:
            keys.append(Key("G", "your game", ShowGame(record.code)))
        if bracket := self.bracket:
            keys += [*self._pairing_keys(bracket), *self._entry_keys(bracket)]
        return [*keys, *self.react_key(), Key("Esc", "lobby", ShowLobby())]

    def unlisted_keys(self) -> list[Key]:
        """Add Enter as a second key for entering, until a game is picked."""
        keys = super().unlisted_keys()
        if (bracket := self.bracket) and self._pick(bracket) is None:
            keys += self.action_key("Enter", find_action(bracket.actions, "enter"))
        return keys

    def _pairing_keys(self, bracket: Bracket) -> Iterator[Key]:
        if not (bracket.drawn or self._whole) and (
            bracket.omitted_pairings or bracket.omitted_rows
        ):
            yield Key("A", "all results", self._show_whole)
        if bracket.pairings:
            yield Key("←↑↓→", "pick") if bracket.drawn else Key("↑↓", "pick a game")
        if (number := self._pick(bracket)) is None:
            return
        pairing = bracket.pairings[number]
        yield from self.action_key("Enter", find_action(pairing.actions, "watch", "review"))
        if rulings(pairing):
            yield Key("H", "host", partial(rule_on, self, pairing, pairing.text))

    def _entry_keys(self, bracket: Bracket) -> Iterator[Key]:
        rows, actions = partial(action_rows, self.session, self.post), bracket.actions
        enter = find_action(actions, "enter")
        yield from self.action_key("E", enter)
        yield from self.action_key("W", find_action(actions, "withdraw"))
        yield from self.action_key("F", find_action(actions, "final"))
        if not bracket.started and (
            add := rows([it for it in actions if it.kind == "add_computer"])
        ):
            yield Key("C", "add computer", add[0].value)
        if (start := find_action(actions, "start")) and enter:
            yield Key("S", "start", partial(self._start_unentered, enter, start))
        else:
            yield from self.action_key("S", start)
        if others := rows(
            [it for it in actions if it.official and it.kind not in ("start", "final")]
        ):
            yield Key("M", "manage", partial(offer, self.post, bracket.title, others))

    async def _start_unentered(self, enter: Action, start: Action) -> None:
        """Ask an organiser who has not entered whether to do so before starting."""
        answers = {"Enter me, then start": (enter, start), "Start without me": (start,)}
        question = confirmation("Start it?", start.warning or "", answers)
        for action in await self.prompt(question) or ():
            await self.session.request(command_for(action))

    def press(self, key: events.Key) -> bool:
        bracket = self.bracket
        if key.key not in _MOVES or not bracket or not bracket.pairings:
            return super().press(key)
        if (number := self._pick(bracket)) is None:
            self._picked = listing_order(bracket)[0]
        else:
            self._picked = neighbour(bracket, number, *_MOVES[key.key])
        if self._picked == number and key.key in ("up", "down"):
            # Past the first or last pairing lies the podium, or the table.
            if not bracket.drawn and key.key == "up":
                self._sheet.scroll_home(animate=False)
            return False
        self.call_after_refresh(self._scroll_to_pick)
        return True

    def on_click(self, click: events.Click) -> None:
        """Pick the pairing that was clicked, or open it if it is picked already."""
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
            return
        width, number = self.app.size.width - _MARGINS, self._pick(bracket)
        self._news.show_lines(self._news_lines(bracket))

        podium = self._podium(bracket, width)
        room = Size(width, self.app.size.height - _OTHER_ROWS - len(podium))
        drawing = self._drawing(bracket, room, number)
        self._spots = {n: spot.translate((0, len(podium))) for n, spot in drawing.spots.items()}
        self._text.show_lines([*podium, *drawing.lines])

        self._caption.display = number is not None and bracket.tree
        if number is not None:
            pairing = bracket.pairings[number]
            stage = styled(f"▸ {bracket.rounds[pairing.round - 1]}: ", "bold $gold")
            self._caption.show(stage, pairing.text)

    def _news_lines(self, bracket: Bracket) -> Iterator[Content]:
        session = self.session
        terms = f"{rules.summary(bracket.rules, bracket.terms)} Organised by {bracket.organiser}."
        yield muted(" ".join([terms, *bracket.notes[-_MOST_WAITS:]]))
        if bracket.estimate:
            yield muted(bracket.estimate)
        left = night.time_left(bracket, session)
        if left or bracket.yours:
            bell = styled(f" {left} ", "bold reverse $gold") + " " if left else Content()
            yield bell + styled(bracket.yours or "", "$calm")
        if bracket.waiting:
            yield styled(counting_down(bracket.waiting, session.night.elapsed), "$gold")
        waits = sorted(bracket.waits, key=lambda wait: wait.opponent != session.name)
        for wait in waits[:_MOST_WAITS]:
            yield styled(night.wait(wait, session.night.elapsed), "$gold")
        if more := waits[_MOST_WAITS:]:
            yield styled(f"And {len(more)} more awaited.", "$gold")

    def _podium(self, bracket: Bracket, width: int) -> list[Content]:
        if not bracket.champion:
            return [styled(f"{bracket.status}.", "bold"), Content()] if bracket.over else []
        moment = int(2 * self._seconds_celebrated)
        podium = draw_podium(bracket, width, self.app.size.height, moment)
        return [
            *podium,
            Content(),
            *map(award_line, bracket.awards),
            *[Content()] * bool(bracket.awards),
        ]

    def _drawing(self, bracket: Bracket, room: Size, picked: int | None) -> Drawing:
        if not bracket.started:
            return Drawing(list(_entrants(bracket, room.width, self)), {})
        if bracket.tree:
            return draw_tree(bracket, room, self.session.name, picked)
        draw = draw_round if bracket.drawn else draw_arena
        return draw(bracket, room.width, self.session, picked)

    def _pick(self, bracket: Bracket) -> int | None:
        if self._picked is not None and self._picked < len(bracket.pairings):
            return self._picked
        return likeliest_pick(bracket, self.session.name) if bracket.drawn else None

    def _scroll_to_pick(self) -> None:
        number = self._pick(self.bracket) if self.bracket else None
        if number is None or not (spot := self._spots.get(number)):
            return
        # A late round's pairing is taller than the screen, and its fork is what must show.
        spare = max(0, spot.height - self._sheet.size.height + 3) // 2
        wanted = spot.shrink(Spacing(spare, 0, spare, 0)).grow(Spacing(1, 2, 1, 0))
        self._sheet.scroll_to_region(wanted, animate=False)

    def _show_whole(self) -> None:
        show_live(self, AskBracket(tournament=self.code), self._take)

    def _take(self, reply: WholeBracket) -> None:
        if not self._whole and not reply.bracket.champion:
            self.call_after_refresh(self._scroll_to_pick)
        self._whole = reply.bracket


def _entrants(bracket: Bracket, width: int, page: SessionPage) -> Iterator[Content]:
    me = page.session.name
    yield from (styled("PLAYERS", "bold $calm"), Content())
    names = [
        page.emblem(name) + padded(name, _NAME_COLUMNS).stylize("bold" * (name == me))
        for name in bracket.entrants
    ]
    across = max(1, width // (EMBLEM_COLUMNS + _NAME_COLUMNS))
    for first in range(0, len(names), across):
        yield Content().join(names[first : first + across])
    if not names:
        yield Content("Nobody yet.")
    how = "each game" if bracket.drawn else "your first game"
    yield from (Content(), muted(f"Once it starts, {how} opens by itself."))
