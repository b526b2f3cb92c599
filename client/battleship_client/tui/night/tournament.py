"""One tournament: entering and starting it, then its bracket."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content

from battleship_client.tui.dialogs import Choice, confirmation
from battleship_client.tui.night.standings import ranking
from battleship_client.tui.night.tree import draw_tree
from battleship_client.tui.stage import Page
from battleship_client.tui.widgets import Key, Line, item, muted, styled
from battleship_client.words import night, rules
from battleship_shared import commands
from battleship_shared.lobby import Bracket
from battleship_shared.rules import LEVELS
from battleship_shared.text import listed

if TYPE_CHECKING:
    from battleship_client.tui.visit import Visit


class TournamentPage(Page):
    def __init__(self, visit: "Visit", code: str) -> None:
        super().__init__()
        self._visit = visit
        self._session = visit.session
        self._code = code
        self._text = Line()

    def compose(self) -> ComposeResult:
        yield ScrollableContainer(self._text, id="sheet")

    def keys(self) -> list[Key]:
        session, code = self._session, self._code
        bracket, keys = session.bracket(code), []
        if record := session.unfinished_game:
            keys.append(Key("N", "your game", partial(self._visit.show_game, record)))
        if bracket and session.is_still_in(bracket):
            keys.append(Key("W", "withdraw", partial(self._withdraw, bracket)))
        elif bracket and session.name and not bracket.started:
            keys.append(Key("E", "enter", partial(session.ask, commands.Enter(tournament=code))))
        if bracket and bracket.started:
            keys.append(Key("↑↓", "scroll"))
        elif bracket and (session.name == bracket.organiser or session.line.welcome.host):
            keys += [
                Key("C", "add computer", self._add_computer),
                Key("S", "start", partial(session.ask, commands.Start(tournament=code))),
                Key("X", "call off", self._call_off),
            ]
        return [*keys, Key("Esc", "lobby", self._visit.show_lobby)]

    def draw(self) -> None:
        if not (bracket := self._session.bracket(self._code)):
            self._text.show(muted("This tournament is not on."))
            return
        self.title = f"{night.FORMATS[bracket.format]} {self._code} · {night.stage(bracket)}"
        self._text.show_lines(self._lines(bracket, self.app.size.width - 5))

    def _lines(self, bracket: Bracket, width: int) -> Iterator[Content]:
        terms = f"{rules.summary(bracket.rules, bracket.clock)}. Organised by {bracket.organiser}."
        yield from (*muted(terms).wrap(width), Content())
        if not bracket.started:
            yield styled("Entrants", "bold $calm")
            yield from Content(listed(list(bracket.entrants)) or "Nobody yet.").wrap(width)
            yield from (Content(), muted("Once it starts, each game opens by itself."))
        elif bracket.format == "knockout":
            yield from draw_tree(bracket, width, self._session.name)
        else:
            yield from _round_robin(bracket, width)

    async def _add_computer(self) -> None:
        levels = [item(it.title, it.help, level, width=10) for level, it in LEVELS.items()]
        if level := await self.shell.ask(Choice("Add a computer", levels)):
            await self._session.ask(commands.Enter(tournament=self._code, computer=level))

    async def _withdraw(self, bracket: Bracket) -> None:
        sure = confirmation("Withdraw?", "You forfeit your remaining games.", "Yes, withdraw")
        if not bracket.started or await self.shell.ask(sure):
            await self._session.ask(commands.Withdraw(tournament=self._code))

    async def _call_off(self) -> None:
        sure = confirmation("Call it off?", "The entries are dropped.", "Yes, call it off")
        if await self.shell.ask(sure):
            await self._session.ask(commands.CallOff(tournament=self._code))
            self._visit.show_lobby()


def _round_robin(bracket: Bracket, width: int) -> Iterator[Content]:
    if bracket.champion:
        yield from (styled(f"★ {bracket.champion} is the champion", "bold $gold"), Content())
    yield from ranking(bracket.table, width)
    yield from (*muted(night.TIE_BREAKS).wrap(width), Content())
    for pairing in bracket.pairings:
        style = "$muted" if pairing.outcome else "bold" if pairing.game else ""
        yield muted(f"Round {pairing.round:<3}") + styled(night.pairing(pairing), style)
