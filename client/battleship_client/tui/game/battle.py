"""The battle, as a player sees it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from textual import events
from textual.content import Content

from battleship_client.model.aim import Aim, fire_command
from battleship_client.model.pencil import Pencil
from battleship_client.model.record import Record
from battleship_client.session.events import GameChanged
from battleship_client.session.last_moment import fire, send_before_the_clock
from battleship_client.session.session import Session
from battleship_client.tui.game.board import Board
from battleship_client.tui.game.page import ARROWS, LEAVE_KEY, GamePage, badge
from battleship_client.tui.game.picture import Picture
from battleship_client.tui.look.text import muted, styled
from battleship_client.tui.messages import Complain, Notify, Post, Redraw
from battleship_client.tui.widgets.keys import Key
from battleship_client.words import game
from battleship_shared.cells import Cell, UnreadableCell
from battleship_shared.commands import Fire, Hint
from battleship_shared.text import printable


class BattlePage(GamePage):
    takes_cells = True
    manual: tuple[tuple[str, str], ...] = (
        ("D7, Enter", "fire; or aim with the arrows, or click a square twice"),
        ("Space", "add a square to a salvo, or take it out; Backspace drops the last"),
        ("P", "note a guess (Advanced Salvo); so does a right-click"),
        ("T", "ask for a hint (against the computer)"),
        ("M", "turn the beep off or on"),
        ("PgUp", "read back through the log"),
        ("Ctrl+Q or C", "resign, visit the lobby, or quit and come back later"),
    )

    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post, code)
        self.aim = Aim(self.record.view.rules.size)
        self._pencil = Pencil(session.settings, self.record)
        self._target = Picture(self.record.view.rules.size)
        """The other fleet's waters, without the aim."""
        self._in_flight: tuple[Cell, ...] = ()
        self._remark = ""
        """Beside the aim, until the next key or the next turn."""
        self._hurried: Record | None = None
        self._has_hints = bool(self.record.action("hint"))
        """Once offered, the key stays, so that the bar does not change with every turn."""

    def keys(self) -> list[Key]:
        record, rules = self.record, self.record.view.rules
        picking = record.view.rules.salvo and len(self.aim.picks) < record.my_shots
        verb = "pick" if record.my_team else "add" if picking else "fire"
        own = [Key("Enter", verb, self.enter), *self.claim_key()]
        if not rules.marks_cells:
            own.append(Key("P", "note", self._guess))
        if self._has_hints:
            own.append(Key("T", "hint", self._hint))
        if len(own) < 3:
            own.insert(1, Key("←↑↓→", "aim"))
        mute = Key("M", "mute" if self.session.settings.saved.bell else "unmute", self._mute)
        return [*own, mute, *self.common_keys(), LEAVE_KEY]

    def press(self, key: events.Key) -> bool:
        name, character = key.key, printable(key.character or "")
        self._remark = ""
        is_shortcut = not self.aim.typed or character.lower() in ("?", "/", "p", "")
        if name in ARROWS:
            self.aim.step(*ARROWS[name])
        elif name == "escape":
            self.aim.typed = ""
        elif name in ("backspace", "delete"):
            self.erase()
        elif name == "enter":
            self.enter()
        elif name == "space" and not self.aim.typed:
            if self._toggles:
                self.act_on_aim()
        elif not (is_shortcut and super().press(key)):
            self.aim.type(character)
            return bool(character)
        return True

    def paste(self, text: str) -> None:
        self.aim.type(printable(text))

    def on_board_pointed(self, pointed: Board.Pointed) -> None:
        if pointed.board is not self.far_board or pointed.how in ("drag", "release"):
            return
        again = pointed.cell == self.aim.cursor
        self.aim.point(pointed.cell)
        if pointed.how == "other press":
            self._guess()
        elif again or self._toggles:
            self.act_on_aim()
        self.post(Redraw())

    def game_changed(self, change: GameChanged) -> None:
        super().game_changed(change)
        self.aim.drop_stale_picks(change.after)
        self._has_hints |= bool(change.after.action("hint"))
        if change.gives_me_the_turn:
            self._remark = ""

    def tick(self) -> None:
        """Fire the cells chosen so far, just before the clock would fire random ones."""
        super().tick()
        record = self.record
        is_late = self.session.online and record.is_my_turn and record.is_last_moment
        if not is_late or record is self._hurried or self._in_flight:
            return
        if chosen := self.aim.chosen(record):
            self._hurried = record
            self.aim.suggest(chosen, record)
            shot = fire_command(record, chosen, fill=True)
            self._launch(shot, partial(send_before_the_clock, self.session))

    def draw_game(self, record: Record) -> None:
        self._target = super().picture(record, record.far)
        super().draw_game(record)

    def draw_status(self, record: Record) -> None:
        self.far_board.show(self.picture(record, record.far), self.page_layout.scale)
        self.draw_clock(record)
        self.notes.show_rows(self.note_rows(record))
        remark = styled(f"  {self._remark}", "$gold")
        self.status.show(self.clock(record), *self.status_parts(record), remark)

    def note_rows(self, record: Record) -> list[Content]:
        tips = [] if self._aimed_volley else self.tips(record)
        return tips if tips or record.view.rules.marks_cells else [self._volley_note(record)]

    def picture(self, record: Record, seat: int, *, public: bool = False) -> Picture:
        if seat == record.near:
            return super().picture(record, seat)
        marks, tones = self._target.marks, {}
        if volley := self._aimed_volley:
            tones = {
                cell: "same volley" for cell, square in marks.items() if square.volley == volley
            }
        picked = [*self.aim.salvo_so_far(record), *self._in_flight]
        tones |= {cell: "pick" for cell in picked if cell not in marks}
        guesses = self._pencil.flagged(record.volleys_by(record.near)) if self._pencil.marks else {}
        return replace(self._target, cursor=self.aim.cursor, tones=tones, pencil=guesses)

    @property
    def _toggles(self) -> bool:
        """Whether Space or one click takes a cell, which is safe where it fires nothing."""
        return self.record.view.rules.salvo or bool(self.record.my_team)

    @property
    def _aimed_volley(self) -> int:
        """The number of the volley that called the cell under the cursor, if only that is known."""
        square = self._target.marks.get(self.aim.cursor) if self.aim.cursor else None
        return square.volley if square and square.kind == "called" else 0

    def _volley_note(self, record: Record) -> Content:
        """What the marks of Advanced Salvo mean, starting with the one under the cursor."""
        volleys, aimed = record.volleys_by(record.near), self._aimed_volley
        for number, guesses in self._pencil.ruled_out(volleys):
            if aimed in (0, number):
                return styled(game.ruled_out(number, volleys[number - 1], guesses), "$bad")
        if aimed:
            count = styled(game.volley_count(aimed, volleys[aimed - 1]), "$calm")
            return count + muted(" P notes a guess.")
        if volleys:
            return muted("A digit is how many of its salvo hit. Aim at one to light up that salvo.")
        return muted("You will learn how many of a salvo's shots hit, but not which.")

    def status_parts(self, record: Record) -> tuple[Content, Content]:
        aim, online = self.aim, self.session.online
        if self._in_flight:
            cells = game.spaced(self._in_flight)
            later = "" if online else " as soon as the connection is back"
            return badge("FIRING", "$gold"), Content(f"at {cells}{later}…")

        turn = self._whose_turn(record)
        entry = self.entry(record)

        if absence := self.absence(record):
            return turn, (entry + "  " if record.is_my_turn else Content()) + absence
        if not record.view.rules.salvo:
            return turn, muted("Fire at: " if record.is_my_turn else "Next shot: ") + entry

        picks = styled("".join(f"{cell} " for cell in aim.picks), "bold $gold")
        if aim.is_full(record):
            entry = Content(" Enter fires" if record.is_my_turn else "")
        return turn, muted(f"Salvo {len(aim.picks)}/{record.my_shots}: ") + picks + entry

    def entry(self, record: Record) -> Content:
        """What is being typed or aimed at, and the caret."""
        aim = self.aim
        is_open = aim.cursor and aim.cursor not in (*record.called_by(record.near), *aim.picks)
        aimed = aim.typed or (str(aim.cursor) if is_open else "")
        return styled(aimed, "bold") + styled("_", "$gold")

    def _whose_turn(self, record: Record) -> Content:
        if not self.session.online:
            return badge("OFFLINE", "$bad")
        if record.is_my_turn:
            return badge("YOUR EXTRA TURN" if record.view.extra_turn else "YOUR TURN", "$gold")
        return muted(f"{record.view.status}   ")

    def erase(self) -> None:
        self.aim.erase()

    def enter(self) -> None:
        if self.aim.is_full(self.record):
            self._fire(self.aim.picks)
        else:
            self.act_on_aim()

    def act_on_aim(self) -> None:
        """Fire at the aim or, in a salvo, add it. Typing that fills a salvo also fires it."""
        record, was_typed = self.record, bool(self.aim.typed.strip())
        try:
            if record.view.rules.salvo:
                self.aim.pick(record)
                if was_typed and self.aim.is_full(record) and record.is_my_turn:
                    self._fire(self.aim.picks)
            else:
                self._fire([self.aim.shot(record)])
        except UnreadableCell as problem:
            self.post(Complain(str(problem)))

    def _fire(self, cells: list[Cell]) -> None:
        if not self.record.is_my_turn or self._in_flight:
            self._remark = "Not your turn yet."
            return
        self._launch(fire_command(self.record, cells), partial(fire, self.session))

    def _launch(self, shot: Fire, send: Callable[[Fire], Awaitable[object]]) -> None:
        """Send a volley, and show it as in flight until it is answered."""

        async def fly() -> None:
            try:
                await send(shot)
            finally:
                self._in_flight = ()

        self._in_flight = shot.cells
        self.perform(fly)

    def _guess(self) -> None:
        if self.aim.cursor and not self.record.view.rules.marks_cells:
            self.aim.point(self.aim.cursor)
            self._pencil.mark(self.aim.cursor)

    async def _hint(self) -> None:
        cells = (await self.session.request(Hint(game=self.code))).cells
        self.aim.suggest(cells, self.record)
        self._remark = "That is the hint."

    def _mute(self) -> None:
        with self.session.settings.editing() as saved:
            saved.bell = not saved.bell
        self.post(Notify("The beep is on." if saved.bell else "The beep is off."))
