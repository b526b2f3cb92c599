"""What every page of a game shares: two fleets, the log, a status line and the help."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from battleship_client import terminal
from battleship_client.errors import CommandFailed
from battleship_client.model.damage import fleet_damage
from battleship_client.model.marks import mark_waters
from battleship_client.model.record import HURRY_SECONDS, Record
from battleship_client.session.events import Event, GameChanged
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import Choice, Note, offer
from battleship_client.tui.dialogs.qr import QrDialog
from battleship_client.tui.game.board import Board
from battleship_client.tui.game.effects import landing
from battleship_client.tui.game.layout import Layout
from battleship_client.tui.game.panels import Countdown, GameLog, Lines
from battleship_client.tui.game.picture import Caption, Picture
from battleship_client.tui.game.roster import roster
from battleship_client.tui.look.text import NEWLINE, muted, padded, shortened, styled
from battleship_client.tui.messages import Leave, Post, RingBell
from battleship_client.tui.shell.actions import action_rows
from battleship_client.tui.shell.session_page import SessionPage, chat_line
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.menu import item
from battleship_client.tui.widgets.text import LogView
from battleship_client.words import first_game, game, night, rules
from battleship_shared.badges import emblem_of
from battleship_shared.commands import Create, Options
from battleship_shared.guidance import Notice
from battleship_shared.rules import LEVELS
from battleship_shared.text import possessive
from battleship_shared.volley import Volley

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
LEAVE_KEY = Key("Ctrl+Q", "leave", Leave())

_TURNS_LOGGED = 60
_KEY_COLUMNS, _HELP_COLUMNS = 12, 57
_MARKS = (
    ("Marks", "○ miss   X hit   XCr a hit on the Cruiser   ░×░ a wreck"),
    ("", "( ) the last shot   [ ] your aim   + a square of your salvo"),
)
_VOLLEY_MARKS = (
    ("", "2 one of a salvo that had 2 hits   2< the last salvo"),
    ("", "2* that salvo sank a ship   2x 2o your note: hit, miss"),
    ("", "2x! your notes on that salvo cannot all be right"),
)


class GamePage(SessionPage):
    """The base of a game's pages. It draws in two parts, so that a key redraws little."""

    shows_own_name = False
    may_have_chat_panel = True
    may_be_tight = True
    """Whether it can do with three rows beneath the boards."""
    manual: tuple[tuple[str, str], ...] = ()
    """Keys that the help explains beyond those in the bar."""

    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post)
        self.code = code
        self.page_layout = self._layout_for(0, 0)
        self.far_board, self.near_board = Board(), Board()
        self.notes, self.status = Lines(id="notes"), Lines(id="status")
        self.game_log = GameLog(id="log", classes="framed")
        self.chat_log = LogView(id="chat", classes="framed")
        self.game_log.border_title, self.chat_log.border_title = "Log", "Chat"
        self.big_clock = Countdown(classes="framed")
        self._far_roster, self._near_roster = Lines(), Lines()
        self._table = Vertical(id="table")
        self._warned_at = ("", 0)
        self._drawn: tuple[object, ...] = ()
        self._tips = first_game.take_new(self.record, session.settings)

    @property
    def record(self) -> Record:
        return self.session.games.records[self.code]

    @property
    def title(self) -> str:
        record = self.record
        bracket = self.session.night.bracket(record.view.tournament)
        parts = [bracket.title if bracket and bracket.final else rules.title(record.view.terms)]
        if len(record.view.players) == 2:
            parts.append(self._matchup(record))
        return " · ".join(parts)

    @property
    def time_to_bell(self) -> str:
        record = self.record
        own = night.countdown(record.time_to_bell, is_paused=record.view.paused)
        return own or super().time_to_bell

    @property
    def banner(self) -> Content:
        """The notices, under the hits on each side once the bell is near."""
        notices = super().banner
        if not (bell := self.record.near_bell):
            return notices
        warning = styled(f" {self.time_to_bell}. {bell.text} ", "bold reverse $gold")
        return warning + NEWLINE + notices if notices else warning

    @property
    def needs_ticks(self) -> bool:
        return self.record.is_counting_down or super().needs_ticks

    def compose(self) -> ComposeResult:
        left, right = self.sides()
        with self._table:
            yield Horizontal(left.add_class("side", "left"), right.add_class("side"), id="boards")
            yield from self.beneath()
            yield self.status

    def sides(self) -> tuple[Widget, Widget]:
        far = Vertical(self.far_board, self._far_roster)
        return far, Vertical(self.near_board, self._near_roster)

    def beneath(self) -> ComposeResult:
        yield self.notes
        yield Horizontal(self.game_log, self.chat_log, self.big_clock, id="below")

    def hides_notice(self, notice: Notice) -> bool:
        """Also hide old news, and what the game says already, since rows are short."""
        is_old = notice.style == "news" and not self.session.night.is_fresh(notice)
        waiting = self.record.view.waiting
        is_said = waiting is not None and waiting.text == notice.text
        return is_old or is_said or super().hides_notice(notice)

    def follow_event(self, event: Event) -> None:
        if isinstance(event, GameChanged) and event.after.code == self.code:
            self.game_changed(event)

    def game_changed(self, change: GameChanged) -> None:
        self._tips += first_game.take_new(change.after, self.session.settings)
        for volley in change.new_volleys[-2:]:
            self.land(change.after, volley)

    def tick(self) -> None:
        """Ring once as the player's clock runs low."""
        record = self.record
        if record.is_running_low and self._warned_at != (record.view.phase, record.view.turn):
            self._warned_at = record.view.phase, record.view.turn
            self.post(RingBell())

    def land(self, record: Record, volley: Volley) -> None:
        if self.is_mounted and (frames := landing(record, volley)):
            (self.far_board if volley.by == record.near else self.near_board).play(frames)

    def draw(self) -> None:
        if (state := self.drawn_state()) != self._drawn:
            self._drawn = state
            self._arrange()
            self.draw_game(self.record)
        self.draw_status(record := self.record)
        for board, shooter in ((self.far_board, record.near), (self.near_board, record.far)):
            board.show_votes(self.session.games.picks.counts(record, shooter))

    def drawn_state(self) -> tuple[object, ...]:
        """Everything that `draw_game` depends on."""
        session, talk = self.session, self.session.chat.at(self.code)
        badges = list(map(session.lobby.badges.get, self.record.names))
        return self.record, session.online, tuple(talk), badges, self.app.size, self.app.theme

    def draw_game(self, record: Record) -> None:
        """Draw what changes only with news from the server, or with the terminal."""
        self.draw_sides(record)
        self.draw_logs(record)

    def draw_status(self, record: Record) -> None:
        """Draw what a key or a passing second can change."""

    def draw_sides(self, record: Record) -> None:
        self.far_board.show(self.picture(record, record.far), self.page_layout.scale)
        self.near_board.show(self.picture(record, record.near), self.page_layout.scale)
        self._far_roster.show_rows(self.under_board(record, record.far))
        self._near_roster.show_rows(self.under_board(record, record.near))

    def draw_logs(self, record: Record) -> None:
        if self.chat_log.display:
            talk = [chat_line(line) for _, line in self.session.chat.at(self.code)]
            self.chat_log.show(talk or [muted("Nobody has spoken yet.")])
        whole = list(self.log_lines(record, None))
        self.game_log.show_cut(list(self.log_lines(record, self.page_layout.width)), whole)

    def draw_clock(self, record: Record) -> None:
        if self.big_clock.display:
            self.big_clock.show_time(
                record.time_left if self.session.online else None,
                record.time_allowed or 0,
                is_mine=not record.is_mine or record.is_my_turn or record.must_place,
                is_tall=self.page_layout.is_roomy,
            )

    def picture(self, record: Record, seat: int, *, public: bool = False) -> Picture:
        title = (
            "Your fleet" if seat == record.view.you else f"{possessive(record.name(seat))} waters"
        )
        if record.my_team and seat == record.near:
            title = f"Your team, {record.name(seat)}{'' if record.is_over else ' (hidden)'}"
        elif self.is_offline(record, seat):
            title = f"{record.name(seat)} is offline"
        if (
            number := self.session.lobby.badges.get(record.name(seat))
        ) is not None and terminal.is_unicode():
            title = f"{emblem_of(number)} {title}"
        marks = mark_waters(record, seat, public=public)
        return Picture(
            record.view.rules.size,
            title,
            marks,
            is_active=record.view.to_move == 1 - seat,
            caption=_last_shots(record, 1 - seat),
            volleys=tuple(record.volleys_by(1 - seat)),
        )

    def under_board(self, record: Record, seat: int) -> list[Content]:
        return roster(fleet_damage(record, seat), self.page_layout)

    def is_offline(self, record: Record, seat: int) -> bool:
        """Whether that seat's player is known to be offline, which needs this client online."""
        players = record.view.players
        return self.session.online and seat < len(players) and not players[seat].online

    def log_lines(self, record: Record, chat_width: int | None) -> Iterator[Content]:
        talk = [] if self.chat_log.display else self.session.chat.at(self.code)
        for turn in range(max(0, record.view.turn - _TURNS_LOGGED), record.view.turn + 1):
            yield from (_cut(chat_line(line), chat_width) for at, line in talk if at == turn)
            for volley in record.view.volleys[turn : turn + 1]:
                yield styled(volley.text, tone_of(record, volley))

    def tips(self, record: Record) -> list[Content]:
        """The first game's tips that explain this moment."""
        due = [tip for tip in first_game.due(record) if tip in self._tips]
        return [styled(first_game.sentence(tip, record), "bold $calm") for tip in due]

    def clock(self, record: Record) -> Content:
        left = record.time_left if self.session.online else None
        if record.view.paused:
            return badge("PAUSED" if left is None else f"PAUSED {game.minutes(left)}", "$calm")
        if left is None:
            return Content()
        if left <= HURRY_SECONDS:
            return badge(game.minutes(left), "$bad")
        return styled(f" {game.minutes(left)}   ", "bold")

    def absence(self, record: Record) -> Content:
        waiting = record.view.waiting
        if not waiting or waiting.why != "away" or not self.session.online:
            return Content()
        claim = " W claims the win." if record.action("claim") else ""
        return styled(game.counting_down(waiting, record.elapsed) + claim, "$bad")

    def team_keys(self) -> list[Key]:
        """The keys that join a team or change sides, and that cancel from outside the teams."""
        offers = [it for it in self.record.view.actions if it.kind == "join_team"]
        rows = action_rows(self.session, self.post, offers)
        join = [Key("T", "join a team", partial(offer, self.post, "Which team?", rows))]
        cancel = [] if self.record.is_mine else self.action_key("X", self.record.action("resign"))
        return [*(join if offers[1:] else self.action_key("T", next(iter(offers), None))), *cancel]

    def claim_key(self) -> list[Key]:
        return self.action_key("W", self.record.action("claim"))

    def common_keys(self) -> list[Key]:
        return [*self.chat_keys(self.code), self.help_key()]

    def help_key(self) -> Key:
        return Key("?", "help", self._help)

    async def play_the_computer(self) -> None:
        """Start a game against the computer, on the same rules and with no clock."""
        levels = [item(it.title, it.help, level, width=9) for level, it in LEVELS.items()]
        if level := await self.prompt(Choice("Play the computer", levels)):
            same = self.record.view.rules
            wanted = {"opponent": level, "rules": same.name, "options": Options.of(same, None)}
            await self.session.request(Create.model_validate(wanted))

    async def show_qr_code(self, purpose: str) -> None:
        if not (url := self.session.play_page(game=self.code)):
            raise CommandFailed(night.NO_WAY_IN)
        lines = [Content(f"Scan this to {purpose}, or open"), styled(url, "bold")]
        await self.prompt(QrDialog("Join this game", url, lines))

    def _layout_for(self, columns: int, rows: int) -> Layout:
        return Layout.fitting(columns, rows, self.record.view.rules, may_be_tight=self.may_be_tight)

    def _arrange(self) -> None:
        layout = self.page_layout = self._layout_for(*self.app.size)
        self._table.styles.width = layout.width
        self._table.set_class(layout.is_roomy, "roomy")
        self._table.set_class(layout.has_panels, "panels")
        has_chat = self.may_have_chat_panel and not self.session.plan.is_solo
        self.chat_log.display = has_chat and layout.has_panels
        record = self.record
        self.big_clock.border_title = "Paused" if record.view.paused else "Clock"
        is_running = record.view.phase not in ("waiting", "over")
        self.big_clock.display = bool(layout.has_panels and record.time_allowed and is_running)

    def _matchup(self, record: Record) -> str:
        """`Ada against Lin`, or `Ada 2–1 Lin` in a run of rematches."""
        one, other = (record.near, record.far) if record.is_mine else (record.far, record.near)
        wins = record.view.score
        score = f"{wins[one]}–{wins[other]}" if any(wins) else "against"
        room = max(8, (self.app.size.width - 54) // 2)
        return f"{shortened(record.name(one), room)} {score} {shortened(record.name(other), room)}"

    async def _help(self) -> None:
        view = self.record.view
        manual = [*self.manual, *_MARKS, *(() if view.rules.marks_cells else _VOLLEY_MARKS)]
        keys = [
            padded("" if number else key, _KEY_COLUMNS).stylize("bold $gold") + row
            for key, help in manual
            for number, row in enumerate(Content(help).wrap(_HELP_COLUMNS))
        ]
        lines = [*map(Content, rules.in_full(view)), Content(), *keys]
        await self.prompt(Note(view.terms, NEWLINE.join(lines)))


def badge(text: str, colour: str) -> Content:
    return Content.assemble((f" {text} ", f"bold reverse {colour}"), "  ")


def _last_shots(record: Record, seat: int) -> Caption:
    """The most telling of that seat's shots since the other last fired."""
    if not (run := record.last_run(seat)):
        return ()
    volley = max(reversed(run), key=lambda it: (bool(it.sunk), bool(it.hits)))
    sunk = [name for it in run for name in it.sunk]
    text = volley.brief if record.is_mine else volley.brief.removeprefix(record.name(seat)).strip()
    if sunk[1:] or (sunk and not record.is_mine):
        text = f"Sunk: {', '.join(sunk)}" if len(sunk) < 3 else f"{len(sunk)} ships sunk"
    if not volley.hits:
        return ((f" {text} ", "label", ""),)
    ink, paper = ("best ink", "best") if seat == record.view.you else ("hit ink", "hit")
    return ((f" ☼ {text.upper()}! " if sunk else f" {text} ", ink, paper),)


def tone_of(record: Record, volley: Volley) -> str:
    if not volley.hits:
        return "$muted"
    colour = "$good" if volley.by == record.view.you else "$bad" if record.is_mine else "$gold"
    return f"bold {colour}" if volley.sunk else colour


def _cut(line: Content, width: int | None) -> Content:
    more = muted("… PgUp")
    if width is None or line.cell_length <= width:
        return line
    return line.truncate(width - more.cell_length) + more
