"""What every page of a game shares: two boards, the log, a status line and the help."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from battleship_client.model.marks import mark_waters
from battleship_client.model.record import Record
from battleship_client.session.events import Event, GameChanged
from battleship_client.session.session import Session
from battleship_client.tui.dialogs import Note, confirmation
from battleship_client.tui.game.board import SCALES, Board, board_size
from battleship_client.tui.game.picture import Picture, Scale
from battleship_client.tui.messages import Leave, Post
from battleship_client.tui.session_page import SessionPage, chat_line
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.text import (
    NEWLINE,
    LogView,
    TextView,
    muted,
    padded,
    shortened,
    styled,
)
from battleship_client.words import game, rules
from battleship_shared import commands
from battleship_shared.volley import Volley

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
GAP = 4
# The bars, a gap above the boards, the status line and the least useful log.
_OTHER_ROWS = 10


class GamePage(SessionPage):
    shows_own_name = False
    manual: tuple[tuple[str, str], ...] = ()
    """Keys that the help explains beyond those in the bar."""

    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post)
        self.code = code
        self.far_board, self.near_board = Board(), Board()
        self.counts = TextView(classes="prose")
        self.game_log = LogView()
        self.status = TextView(id="status")
        self._table = Vertical(id="table")

    @property
    def record(self) -> Record:
        return self.session.records[self.code]

    @property
    def title(self) -> str:
        record = self.record
        parts = [rules.title(record.view.rules.name), record.code]
        if record.unfamiliar_phase:
            parts.append(record.unfamiliar_phase)
        if len(record.view.players) == 2:
            parts.append(self._matchup(record))
        return " · ".join(parts)

    @property
    def counts_down(self) -> bool:
        return self.record.is_counting_down or super().counts_down

    @property
    def scale(self) -> Scale:
        columns, rows = self.app.size
        for scale in SCALES:
            width, height = board_size(scale)
            if 2 * width + GAP <= columns and height + _OTHER_ROWS <= rows:
                return scale
        return SCALES[-1]

    def compose(self) -> ComposeResult:
        left, right = self.pair()
        with self._table:
            yield Horizontal(left.add_class("left"), right, id="boards")
            yield from (self.counts, self.game_log, *self.extras(), self.status)

    def extras(self) -> list[Widget]:
        return []

    def pair(self) -> tuple[Widget, Widget]:
        return self.far_board, self.near_board

    def react(self, event: Event) -> None:
        if isinstance(event, GameChanged) and event.after.code == self.code:
            self.game_changed(event)

    def game_changed(self, change: GameChanged) -> None:
        """Make new hits flash and, for a sinking, as much of the wreck as is known."""
        record = change.after
        new_volleys = record.view.volleys[change.before.view.turn if change.before else 0 :]
        for volley in new_volleys[-2:]:
            marks = mark_waters(record, 1 - volley.by)
            struck = [cell for cell in volley.cells if volley.hits and marks[cell].kind != "miss"]
            wreck = [
                cell
                for cell, square in marks.items()
                if square.kind == "sunk" and square.ship in volley.sunk
            ]
            if struck and self.is_mounted:
                board = self.far_board if volley.by == record.near else self.near_board
                board.flash(struck + wreck)

    def draw(self) -> None:
        self._table.styles.width = 2 * board_size(self.scale)[0] + GAP
        self._table.set_class(self.app.size.height >= 28, "roomy")
        self.counts.display = False
        self.draw_game(self.record)

    def draw_game(self, record: Record) -> None:
        self.far_board.show(self.picture(record, record.far), self.scale)
        self.near_board.show(self.picture(record, record.near), self.scale)
        self.game_log.show(list(self.log_lines(record)))

    def picture(self, record: Record, seat: int, *, public: bool = False) -> Picture:
        marks = mark_waters(record, seat, public=public)
        lengths = [ship.length for ship in record.view.rules.ships]
        counts = [volley.hits for volley in record.volleys_by(1 - seat)]
        called = {cell: square for cell, square in marks.items() if square.kind == "called"}
        title = "Your fleet" if seat == record.view.you else f"{record.name(seat)}'s waters"
        if self.is_offline(record, seat):
            title = f"{record.name(seat)} is offline"
        return Picture(
            title,
            marks,
            is_active=record.view.to_move == 1 - seat,
            afloat=tuple(zip(lengths, record.is_afloat(seat), strict=True)),
            tones={cell: "blank" for cell, sq in called.items() if not counts[sq.volley - 1]},
        )

    def is_offline(self, record: Record, seat: int) -> bool:
        """While this client is offline itself, it cannot know about anyone else."""
        players = record.view.players
        return self.session.online and seat < len(players) and not players[seat].online

    def log_lines(self, record: Record) -> Iterator[Content]:
        talk = self.session.chat.at(self.code)
        for turn in range(max(0, record.view.turn - 60), record.view.turn + 1):
            yield from (chat_line(line) for heard_at, line in talk if heard_at == turn)
            for volley in record.view.volleys[turn : turn + 1]:
                yield styled(game.volley(record, volley), _tone(record, volley))

    def volley_counts(self, record: Record, seat: int) -> Content:
        """In Advanced Salvo, each of that seat's volleys and how many of its shots hit."""
        counts = list(enumerate((volley.hits for volley in record.volleys_by(seat)), 1))
        label = "Volley:hits"
        if len(counts) > 25:
            label, counts = "Volley:hits (others 0)", [pair for pair in counts if pair[1]]
        parts = [styled(f"{n}:{hits}", "bold $gold" if hits else "$muted") for n, hits in counts]
        return Content(" ").join([muted(label), *parts])

    def clock(self, record: Record) -> Content:
        left = record.time_left if self.session.online else None
        if record.view.paused:
            return banner("PAUSED" if left is None else f"PAUSED {game.minutes(left)}", "$calm")
        if left is None:
            return Content()
        return styled(f"{game.minutes(left)}  ", "bold $bad" if left <= 10 else "bold")

    def absence(self, record: Record) -> Content:
        if not self.is_offline(record, record.far) or (wait := record.claim_in) is None:
            return Content()
        claim = f"You can claim the win in {game.minutes(wait)}." if wait else "W claims the win."
        return styled(f"{record.name(record.far)} is offline. {claim}", "$bad")

    def claim_key(self) -> list[Key]:
        return [Key("W", "claim the win", self._claim)] if self.record.claim_in == 0 else []

    def common_keys(self) -> list[Key]:
        return [*self.chat_key(self.code), self.help_key()]

    def help_key(self) -> Key:
        return Key("?", "help", self._help)

    def leave_key(self) -> Key:
        return Key("Ctrl+Q", "leave", Leave())

    def _matchup(self, record: Record) -> str:
        """`Ada v Lin`, or `Ada 2–1 Lin` in a run of rematches."""
        one, other = (record.near, record.far) if record.is_mine else (record.far, record.near)
        wins = record.view.score
        score = f"{wins[one]}–{wins[other]}" if any(wins) else "v"
        room = max(8, (self.app.size.width - 52) // 2)
        return f"{shortened(record.name(one), room)} {score} {shortened(record.name(other), room)}"

    async def _claim(self) -> None:
        question = game.claim_question(self.record)
        if await self.prompt(confirmation("Claim the win?", question, "Yes, claim it")):
            await self.session.request(commands.Claim(game=self.code))

    async def _help(self) -> None:
        view = self.record.view
        manual = [*self.manual, ("Marks", "○ miss   X hit   # sunk   ■ ship   ( ) the last shot")]
        if not view.rules.marks_cells:
            manual.append(("", "3 called in volley 3   3< the last   3x 3o your guess"))
        keys = [padded(key, 12).stylize("bold $gold") + help for key, help in manual]
        lines = [*map(Content, rules.in_full(view.rules, view.clock)), Content(), *keys]
        await self.prompt(Note(rules.summary(view.rules, view.clock), NEWLINE.join(lines)))


def banner(text: str, colour: str) -> Content:
    return Content.assemble((f" {text} ", f"bold reverse {colour}"), "  ")


def _tone(record: Record, volley: Volley) -> str:
    if not volley.hits:
        return "$muted"
    colour = "$good" if volley.by == record.view.you else "$bad" if record.is_mine else "$gold"
    return f"bold {colour}" if volley.sunk else colour
