"""Arranging the fleet."""

from collections.abc import Iterator
from random import SystemRandom
from typing import TYPE_CHECKING

from textual import events
from textual.content import Content
from textual.widget import Widget

from battleship_client.session.chart import chart_fleet
from battleship_client.session.record import Record
from battleship_client.troubles import NotDone
from battleship_client.tui.game.board import Board
from battleship_client.tui.game.page import ARROWS, GamePage, banner
from battleship_client.tui.game.picture import Picture
from battleship_client.tui.widgets import Key, Line, muted, shortened, styled
from battleship_client.words import game, night, rules
from battleship_shared import commands
from battleship_shared.cells import SIZE, Cell
from battleship_shared.fleet import Direction, Placement, fault, random_fleet

if TYPE_CHECKING:
    from battleship_client.tui.visit import Visit


class PlacingPage(GamePage):
    manual = (
        ("Enter", "accept this fleet; any change takes that back"),
        ("Tab, 1–9", "pick a ship"),
        ("Arrows", "move it"),
        ("R, Space", "rotate it"),
        ("S", "shuffle the whole fleet"),
        ("Mouse", "drag a ship, or click it again to rotate it"),
    )

    def __init__(self, visit: "Visit", code: str) -> None:
        super().__init__(visit, code)
        self._rules = self.record.view.rules
        self.fleet = list(self.record.view.fleet or random_fleet(self._rules, SystemRandom()))
        self.selected = 0
        self._grip = 0
        """How far along the selected ship the mouse holds it."""
        self._turns_on_release = False
        self._accepted = self.record.is_ready
        self._is_late = False
        self._side = Line(id="side")

    def pair(self) -> tuple[Widget, Widget]:
        return self.near_board, self._side

    def keys(self) -> list[Key]:
        if self._accepted:
            own = [*self.claim_key(), Key("U", "rearrange", self._take_back)]
        else:
            own = [
                Key("Enter", "ready", self._accept),
                Key("S", "shuffle", self._shuffle),
                Key("Tab", "ship", lambda: self._select(self.selected + 1)),
                Key("←↑↓→", "move"),
                Key("R", "rotate", self._turn),
            ]
        return [*own, *self.common_keys(), self.leave_key()]

    def press(self, key: events.Key) -> bool:
        if key.key in ARROWS:
            placement = self.fleet[self.selected]
            self._put(placement.at.step(*ARROWS[key.key]), placement.direction)
        elif key.key == "space":
            self._turn()
        elif key.key == "s":
            self._shuffle()
        elif key.key == "shift+tab":
            self._select(self.selected - 1)
        elif key.key.isdecimal() and (int(key.key) - 1) % 10 < len(self.fleet):
            self._select((int(key.key) - 1) % 10)
        else:
            return super().press(key)
        return True

    def on_board_pointed(self, pointed: Board.Pointed) -> None:
        cell, how = pointed.cell, pointed.how
        # Where two ships overlap, the one in hand is on top.
        order = sorted(range(len(self.fleet)), key=lambda index: index != self.selected)
        under = next((index for index in order if cell in self._hull(index)), None)
        if how in ("press", "other press"):
            self._turns_on_release = under == self.selected and how == "press"
            self.selected = self.selected if under is None else under
            self._grip = 0 if under is None else self._hull(under).index(cell)
        if how == "other press" or (how == "release" and self._turns_on_release):
            self._turn()
        elif how != "release" and cell != self._hull(self.selected)[self._grip]:
            self._turns_on_release = False
            self._hold_at(cell, self.fleet[self.selected].direction)
        self.shell.stage.draw()

    def draw_game(self, record: Record) -> None:
        # Better the fleet that they were arranging than a random one from the clock.
        if record.time_left in (0, 1, 2) and not self._accepted and not self._is_late:
            self._is_late = True
            self.shell.attempt(self._accept)
        chart = chart_fleet(self._rules, tuple(self.fleet))
        tones: dict[Cell, str] = {}
        for index in range(len(self.fleet)):
            if fault(self._rules, self.fleet, index):
                tones |= dict.fromkeys(self._hull(index), "illegal")
            elif index == self.selected and not self._accepted:
                tones |= dict.fromkeys(self._hull(index), "legal")
        picture = Picture("Your fleet", chart, not self._accepted, tones=tones)
        self.near_board.show(picture, self.scale)
        self._side.show_lines(self._side_lines(record))
        self.counts.display = True
        self.counts.show_lines(self._terms(record))
        self.story.show(list(self.log_lines(record)))
        if problem := self._problem():
            state = banner("ILLEGAL", "$bad") + styled(problem, "$bad")
        elif record.is_ready:
            state = banner("READY", "$good") + (self.absence(record) or game.waiting_for(record))
        else:
            state = banner("PLACE YOUR FLEET", "$gold") + "Enter accepts it as it lies."
        self.status.show(self.clock(record), state)

    def _side_lines(self, record: Record) -> Iterator[Content]:
        yield Content()
        for index, ship in enumerate(self._rules.ships):
            held = index == self.selected and not self._accepted
            colour = "$bad" if fault(self._rules, self.fleet, index) else "$good" if held else ""
            row = (
                f"{'▸' if held else ' '} {(index + 1) % 10} {ship.name:<12} {'■' * ship.length:<6}"
            )
            at = self.fleet[index]
            yield styled(row, f"bold {colour}" if colour else "") + muted(f"{at.at} {at.direction}")
        yield Content()
        if not (opponent := record.opponent):
            yield Content.assemble("  Game code ", (record.code, "bold $gold"))
            yield muted(f"  Waiting for {record.view.invited or 'an opponent'}…")
        elif self.is_offline(record, record.far):
            yield styled(f"  {opponent.name} is offline", "$bad")
        else:
            doing = ("is ready", "$good") if opponent.ready else ("is placing…", "$muted")
            yield Content.assemble("  ", shortened(opponent.name, 20), " ", doing)

    def _terms(self, record: Record) -> Iterator[Content]:
        view, session = record.view, self.visit.session
        yield styled(f"{rules.title(view.rules)}: ", "bold") + rules.gist(view.rules)
        if extras := rules.extras(view.rules, view.clock):
            yield styled(f"At this table: {', '.join(extras)}.", "bold $gold")
        if view.phase == "waiting" and session.plan.mode == "host":
            yield muted(night.invitation(session.lobby.address)[0])

    def _hull(self, index: int) -> list[Cell]:
        return self.fleet[index].cells(self._rules.ships[index].length)

    def _problem(self) -> str | None:
        order = (self.selected, *range(len(self.fleet)))
        return next(filter(None, (fault(self._rules, self.fleet, index) for index in order)), None)

    def _select(self, index: int) -> None:
        self.selected, self._grip = index % len(self.fleet), 0

    def _turn(self) -> None:
        across = self.fleet[self.selected].direction == "across"
        self._hold_at(self._hull(self.selected)[self._grip], "down" if across else "across")

    def _hold_at(self, cell: Cell, direction: Direction) -> None:
        back = (0, -self._grip) if direction == "across" else (-self._grip, 0)
        self._put(cell.step(*back), direction)

    def _put(self, at: Cell, direction: Direction) -> None:
        """A ship slides back onto the board rather than off it."""
        last = SIZE - self._rules.ships[self.selected].length
        axis = (
            {"column": min(at.column, last)}
            if direction == "across"
            else {"row": min(at.row, last)}
        )
        self.fleet[self.selected] = Placement(at._replace(**axis), direction)
        self._take_back()

    def _shuffle(self) -> None:
        self.fleet = list(random_fleet(self._rules, SystemRandom()))
        self._take_back()

    def _take_back(self) -> None:
        if self._accepted:
            self._accepted = False
            self.shell.attempt(lambda: self.ask(commands.Unready(game=self.code)))

    async def _accept(self) -> None:
        if problem := self._problem():
            raise NotDone(f"{problem} Move it, or press S to shuffle.")
        self._accepted = True
        try:
            await self.ask(commands.Place(game=self.code, fleet=tuple(self.fleet)))
        except NotDone:
            self._accepted = False
            raise
