"""The battle, as a player sees it."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from textual import events
from textual.content import Content

from battleship_client.session.events import GameChanged
from battleship_client.session.record import Record
from battleship_client.tui.game.aim import Aim
from battleship_client.tui.game.board import Board
from battleship_client.tui.game.page import ARROWS, GamePage, banner
from battleship_client.tui.game.pencil import Pencil
from battleship_client.tui.game.picture import Picture
from battleship_client.tui.widgets import Key, muted, styled
from battleship_shared import commands
from battleship_shared.cells import Cell, UnreadableCell, parse_cells
from battleship_shared.text import printable

if TYPE_CHECKING:
    from battleship_client.tui.visit import Visit

_SPLIT_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}


class BattlePage(GamePage):
    manual = (
        ("D7, Enter", "fire; or aim with the arrows, or click a cell twice"),
        ("Space", "add a cell to a salvo, or take it out; Backspace drops the last"),
        ("P", "pencil in a guess (Advanced Salvo); so does a right-click"),
        ("T", "ask for a tip (against the computer)"),
        ("M", "mute the bell, or bring it back"),
        ("PgUp", "read back through the log"),
        ("Ctrl+Q", "resign, visit the lobby, or quit and keep your seat"),
    )

    def __init__(self, visit: "Visit", code: str) -> None:
        super().__init__(visit, code)
        self.aim = Aim()
        self._pencil = Pencil(visit.session.settings, f"{code}/{self.record.near}")
        self._in_flight: tuple[Cell, ...] = ()
        self._recent_keys = ("", "")

    def keys(self) -> list[Key]:
        record, rules = self.record, self.record.view.rules
        picking = rules.salvo and len(self.aim.picks) < record.my_shots
        own = [Key("Enter", "add" if picking else "fire", self._enter), *self.claim_key()]
        if not rules.marks_cells:
            own.append(Key("P", "pencil", self._guess))
        if record.allows_hints:
            own.append(Key("T", "tip", self._hint))
        if len(own) < 3:
            own.insert(1, Key("←↑↓→", "aim"))
        mute = Key("M", "mute" if self.shell.settings.saved.bell else "unmute", self._mute)
        return [*own, mute, *self.common_keys(), self.leave_key()]

    def press(self, key: events.Key) -> bool:
        name, character = self._mend_split_arrow(key), printable(key.character or "")
        is_shortcut = not self.aim.typed or character.lower() in ("?", "/", "p", "")
        if name in ARROWS:
            self.aim.step(*ARROWS[name])
        elif name == "escape":
            self.aim.typed = ""
        elif name in ("backspace", "delete"):
            self.aim.erase()
        elif name == "enter":
            self._enter()
        elif name == "space" and not self.aim.typed:
            if self.record.view.rules.salvo:
                self._act_on_aim()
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
        elif again or self.record.view.rules.salvo:
            self._act_on_aim()
        self.shell.stage.draw()

    def react(self, change: GameChanged) -> None:
        super().react(change)
        called = change.after.called_by(change.after.near)
        self.aim.picks = [c for c in self.aim.picks if c not in called][: change.after.my_shots]

    def draw_game(self, record: Record) -> None:
        super().draw_game(record)
        if not record.view.rules.marks_cells:
            self.counts.display = True
            self.counts.show(self.volley_counts(record, record.near))
        self.status.show(self.clock(record), *self._prompt(record))

    def picture(self, record: Record, seat: int, *, public: bool = False) -> Picture:
        picture = super().picture(record, seat)
        if seat == record.near:
            return picture
        cursor, tones = self.aim.cursor, dict(picture.tones)
        if cursor in picture.chart and (aimed := picture.chart[cursor]).kind == "called":
            tones |= {c: "kin" for c, it in picture.chart.items() if it.volley == aimed.volley}
        picked = [*self.aim.picks, *self._in_flight]
        if record.view.rules.salvo:
            with suppress(UnreadableCell):
                picked += parse_cells(self.aim.typed)
        tones |= {cell: "pick" for cell in picked if cell not in picture.chart}
        return replace(picture, cursor=cursor, tones=tones, pencil=dict(self._pencil.marks))

    def _prompt(self, record: Record) -> tuple[Content, Content]:
        aim, online = self.aim, self.visit.session.line.online
        if self._in_flight:
            cells = " ".join(map(str, self._in_flight))
            later = "" if online else " as soon as the connection is back"
            return banner("FIRING", "$gold"), Content(f"at {cells}{later}…")
        if not online:
            turn = banner("OFFLINE", "$bad")
        elif record.is_my_turn:
            turn = banner("YOUR TURN", "$gold")
        else:
            turn = muted(f"{record.name(record.far)}'s turn   ")
        is_open = aim.cursor and aim.cursor not in record.called_by(record.near)
        aimed = aim.typed or (str(aim.cursor) if is_open and aim.cursor not in aim.picks else "")
        entry = styled(aimed, "bold") + styled("_", "$gold")
        if absence := self.absence(record):
            return turn, (entry + "  " if record.is_my_turn else Content()) + absence
        if not record.view.rules.salvo:
            return turn, muted("Fire at: " if record.is_my_turn else "Next shot: ") + entry
        picks = styled("".join(f"{cell} " for cell in aim.picks), "bold $gold")
        if len(aim.picks) == record.my_shots and not aim.typed:
            entry = Content(" Enter fires" if record.is_my_turn else "")
        return turn, muted(f"Salvo {len(aim.picks)}/{record.my_shots}: ") + picks + entry

    def _mend_split_arrow(self, key: events.Key) -> str:
        """Some terminals deliver a held arrow as Escape, a bracket and a letter."""
        before, self._recent_keys = self._recent_keys, (self._recent_keys[1], key.key)
        if before[0] == "escape" and before[1] in ("left_square_bracket", "O"):
            return _SPLIT_ARROWS.get(key.key, key.key)
        return key.key

    def _enter(self) -> None:
        if not self.aim.typed and self.aim.picks and len(self.aim.picks) == self.record.my_shots:
            self._fire(self.aim.picks)
        else:
            self._act_on_aim()

    def _act_on_aim(self) -> None:
        record = self.record
        self.shell.stage.tell("")
        try:
            if record.view.rules.salvo:
                self.aim.pick(record)
            else:
                self._fire([self.aim.shot(record)])
        except UnreadableCell as problem:
            self.shell.stage.complain(str(problem))

    def _fire(self, cells: list[Cell]) -> None:
        if not self.record.is_my_turn or self._in_flight:
            self.shell.stage.tell(
                "It is not your turn yet. Your aim is kept: press Enter when it is."
            )
            return
        self._in_flight = tuple(cells)
        shot = commands.Fire(game=self.code, turn=self.record.view.turn, cells=self._in_flight)
        self.shell.stage.tell("")
        self.shell.attempt(lambda: self._send(shot))

    async def _send(self, shot: commands.Fire) -> None:
        try:
            await self.ask(shot)
        finally:
            self._in_flight = ()

    def _guess(self) -> None:
        if self.aim.cursor and not self.record.view.rules.marks_cells:
            self.aim.point(self.aim.cursor)
            self._pencil.mark(self.aim.cursor)

    async def _hint(self) -> None:
        cells = list((await self.ask(commands.Hint(game=self.code))).cells or ())
        self.aim.point(cells[0])
        self.aim.picks = cells if self.record.view.rules.salvo else []
        self.shell.stage.tell(f"Admiral would call {' '.join(map(str, cells))}.")

    def _mute(self) -> None:
        with self.shell.settings.editing() as saved:
            saved.bell = not saved.bell
        self.shell.stage.tell("The bell is on." if saved.bell else "The bell is off.")
