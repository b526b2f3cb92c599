"""Arranging the fleet."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from battleship_client.errors import CommandFailed
from battleship_client.model.marks import mark_fleet
from battleship_client.model.record import Record
from battleship_client.session.events import GameChanged
from battleship_client.session.last_moment import send_before_the_clock
from battleship_client.session.session import Session
from battleship_client.tui.game.board import Board
from battleship_client.tui.game.page import ARROWS, LEAVE_KEY, GamePage, badge
from battleship_client.tui.game.panels import Lines
from battleship_client.tui.game.picture import Picture
from battleship_client.tui.look.text import muted, shortened, styled
from battleship_client.tui.messages import Post, Redraw
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.text import TextView
from battleship_client.words import game, rules
from battleship_shared import commands
from battleship_shared.cells import Cell


class PlacingPage(GamePage):
    may_have_chat_panel = False
    manual = (
        ("Enter", "accept this fleet; any change takes that back"),
        ("Tab, 1–9", "pick a ship"),
        ("Arrows", "move it"),
        ("R, Space", "rotate it"),
        ("S", "shuffle the whole fleet"),
        ("Q", "while you wait, show a QR code that brings a phone to this game"),
        ("P", "while you wait, play the computer with this fleet instead"),
        ("Mouse", "drag a ship, or click it again to rotate it"),
    )

    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post, code)
        self.draft = session.games.draft(self.record)
        self._rotates_on_release = False
        self._accepted = self.record.is_ready
        self._ships = Lines(id="ships")
        self._about = TextView(classes="prose")

    def sides(self) -> tuple[Widget, Widget]:
        return Vertical(self.near_board), self._ships

    def beneath(self) -> ComposeResult:
        yield self._about
        yield from super().beneath()

    @property
    def _invitation(self) -> str | None:
        """The link that seats a phone here, while anyone may take the other seat."""
        view = self.record.view
        is_open = view.phase == "waiting" and not view.invited
        return self.session.play_page(game=self.code) if is_open else None

    def keys(self) -> list[Key]:
        if self._accepted:
            own = [*self.claim_key(), Key("U", "rearrange", self._take_back), *self._computer_key()]
        else:
            own = [
                Key("Enter", "ready", self._accept),
                Key("S", "shuffle", self._shuffle),
                Key("Tab", "ship", lambda: self.draft.select(self.draft.selected + 1)),
                Key("←↑↓→", "move"),
                Key("R", "rotate", self._rotate),
            ]
        return [*own, *self.common_keys(), LEAVE_KEY]

    def unlisted_keys(self) -> list[Key]:
        show = Key("Q", "", partial(self.show_qr_code, "be your opponent"))
        return [
            *([show] if self._invitation else []),
            *self._computer_key(),
            *super().unlisted_keys(),
        ]

    def _computer_key(self) -> list[Key]:
        is_alone = self.record.view.phase == "waiting"
        return [Key("P", "play the computer", self.play_the_computer)] if is_alone else []

    def on_mount(self) -> None:
        self.tick()

    def tick(self) -> None:
        """Send the fleet being arranged, just before the clock would place a random one."""
        super().tick()
        is_late = self.session.online and self.record.is_last_moment
        if is_late and not self._accepted:
            self._accepted = True
            self.perform(self._accept_in_time)

    def game_changed(self, change: GameChanged) -> None:
        super().game_changed(change)
        # A game that is merged with another carries its accepted fleet over.
        has_changed = change.before is not None and change.before.is_ready != change.after.is_ready
        if has_changed and change.after.view.fleet == self.draft.fleet:
            self._accepted = change.after.is_ready
        # Only the clock sends a fleet that is illegal, and the server has then mended it.
        if self._accepted and self.draft.problem and change.after.is_ready:
            self.draft.fleet = change.after.view.fleet or self.draft.fleet

    def press(self, key: events.Key) -> bool:
        draft = self.draft
        if key.key in ARROWS:
            draft.nudge(*ARROWS[key.key])
            self._take_back()
        elif key.key == "space":
            self._rotate()
        elif key.key == "s":
            self._shuffle()
        elif key.key == "shift+tab":
            draft.select(draft.selected - 1)
        elif key.key.isdecimal() and (index := (int(key.key) - 1) % 10) < len(draft.fleet):
            draft.select(index)
        else:
            return super().press(key)
        return True

    def on_board_pointed(self, pointed: Board.Pointed) -> None:
        draft, cell, how = self.draft, pointed.cell, pointed.how
        if how in ("press", "other press"):
            self._rotates_on_release = how == "press" and draft.ship_at(cell) == draft.selected
            draft.grab(cell)

        if how == "other press" or (how == "release" and self._rotates_on_release):
            self._rotate()
        elif how != "release" and cell != draft.held_cell:
            self._rotates_on_release = False
            draft.drag_to(cell)
            self._take_back()
        self.post(Redraw())

    def draw_game(self, record: Record) -> None:
        terms = [] if self.page_layout.is_tight else self._terms(record)
        self._about.show_lines([*terms, *self.tips(record)])
        self.game_log.border_title = "Chat"
        self.game_log.set_class(not self.session.plan.is_solo, "framed")
        self.draw_logs(record)

    def draw_status(self, record: Record) -> None:
        self.near_board.show(self._fleet_picture(), self.page_layout.scale)
        self._ships.show_lines([*self._side_lines(record), *self._terms_beside(record)])
        self.draw_clock(record)

        if problem := self.draft.problem:
            state = badge("CLASH", "$bad") + styled(problem, "$bad")
        elif record.is_ready:
            state = badge("READY", "$good") + (self.absence(record) or game.status_line(record))
        else:
            state = (
                badge("PLACE YOUR SHIPS", "$gold") + "Move them, or press Enter to keep them there."
            )
        self.status.show(self.clock(record), state)

    def _fleet_picture(self) -> Picture:
        draft = self.draft
        tones: dict[Cell, str] = {}
        for index in range(len(draft.fleet)):
            if draft.fault(index):
                tones |= dict.fromkeys(draft.hull(index), "illegal")
            elif self._is_in_hand(index):
                tones |= dict.fromkeys(draft.hull(index), "legal")
        marks = mark_fleet(draft.rules, draft.fleet)
        return Picture(
            draft.rules.size, "Your fleet", marks, is_active=not self._accepted, tones=tones
        )

    def _is_in_hand(self, index: int) -> bool:
        return index == self.draft.selected and not self._accepted

    def _ship_row(self, index: int) -> Content:
        ship, placement = self.draft.rules.ships[index], self.draft.fleet[index]
        pointer, style = ("▸", "bold $good") if self._is_in_hand(index) else (" ", "")
        if self.draft.fault(index):
            style = "bold $bad"
        name = f"{pointer} {(index + 1) % 10} {ship.name:<12}"
        return styled(f"{name} {'■' * ship.length:<5} ", style) + muted(
            f"{placement.at} {placement.direction}"
        )

    def _side_lines(self, record: Record) -> Iterator[Content]:
        is_crowded = len(self.draft.fleet) + 5 > self.page_layout.board[1]
        gap = [] if is_crowded else [Content()]
        yield from (*gap, *map(self._ship_row, range(len(self.draft.fleet))), *gap)
        if not (opponent := record.opponent):
            yield Content.assemble("  Game code ", (record.code, "bold $gold"))
            yield muted(f"  Waiting for {record.view.invited or 'an opponent'}…")
            if self._invitation:
                yield Content.assemble("  ", ("Q", "bold $gold"), " shows a QR code for phones")
        elif self.is_offline(record, record.far):
            yield styled(f"  {opponent.name} is offline", "$bad")
        else:
            doing = ("is ready", "$good") if opponent.ready else ("is placing…", "$muted")
            yield Content.assemble("  ", shortened(opponent.name, 20), " ", doing)

    def _terms(self, record: Record) -> Iterator[Content]:
        view = record.view
        title, _, extras = view.terms.partition(", ")
        yield styled(f"{title}: ", "bold") + rules.gist(view.rules)
        if extras:
            yield styled(f"In this game: {extras}.", "bold $gold")

    def _terms_beside(self, record: Record) -> Iterator[Content]:
        """The terms, if there is no room for them beneath the board."""
        if self.page_layout.is_tight:
            for line in (Content(" "), *self._terms(record)):
                yield from (Content("  ") + row for row in line.wrap(self.page_layout.side - 2))

    def _rotate(self) -> None:
        self.draft.rotate()
        self._take_back()

    def _shuffle(self) -> None:
        self.draft.shuffle()
        self._take_back()

    def _take_back(self) -> None:
        if self._accepted:
            self._accepted = False
            self.perform(partial(self.session.request, commands.Unready(game=self.code)))

    async def _accept_in_time(self) -> None:
        place = commands.Place(game=self.code, fleet=self.draft.fleet, mend=True)
        # If the clock won the race, the battle has begun and says so itself.
        with suppress(CommandFailed):
            if not await send_before_the_clock(self.session, place):
                self._accepted = False

    async def _accept(self) -> None:
        if problem := self.draft.problem:
            raise CommandFailed(f"{problem} Move it, or press S to shuffle.")
        self._accepted = True
        try:
            await self.session.request(commands.Place(game=self.code, fleet=self.draft.fleet))
        except CommandFailed:
            self._accepted = False
            raise
