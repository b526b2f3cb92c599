"""One tournament: entering and starting it, then its bracket."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content

from battleship_client.session.session import Session
from battleship_client.tui.dialogs import Choice, confirmation
from battleship_client.tui.messages import Post, ShowGame, ShowLobby
from battleship_client.tui.night.standings import ranking
from battleship_client.tui.night.tree import draw_tree, is_a_tree
from battleship_client.tui.session_page import SessionPage
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.menu import item
from battleship_client.tui.widgets.text import TextView, muted, styled
from battleship_client.words import night, rules
from battleship_shared import commands
from battleship_shared.lobby import Bracket
from battleship_shared.rules import LEVELS
from battleship_shared.text import listed


class TournamentPage(SessionPage):
    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post)
        self._code = code
        self._text = TextView()

    def compose(self) -> ComposeResult:
        yield ScrollableContainer(self._text, id="sheet")

    @property
    def title(self) -> str:
        bracket = self.session.bracket(self._code)
        return f"{night.tournament_title(bracket)} · {night.progress(bracket)}" if bracket else ""

    def keys(self) -> list[Key]:
        session, code = self.session, self._code
        bracket, keys = session.bracket(code), []
        if record := session.unfinished_game:
            keys.append(Key("N", "your game", ShowGame(record.code)))
        if bracket and session.is_still_in(bracket):
            keys.append(Key("W", "withdraw", partial(self._withdraw, bracket)))
        elif bracket and session.name and not bracket.started:
            keys.append(
                Key("E", "enter", partial(session.request, commands.Enter(tournament=code)))
            )
        if bracket and bracket.started:
            keys.append(Key("↑↓", "scroll"))
        elif bracket and (session.name == bracket.organiser or session.welcome.host):
            keys += [
                Key("C", "add computer", self._add_computer),
                Key("S", "start", partial(session.request, commands.Start(tournament=code))),
                Key("X", "call off", self._call_off),
            ]
        return [*keys, Key("Esc", "lobby", ShowLobby())]

    def draw(self) -> None:
        if not (bracket := self.session.bracket(self._code)):
            self._text.show(muted("This tournament is not on."))
            return
        self._text.show_lines(self._lines(bracket, self.app.size.width - 5))

    def _lines(self, bracket: Bracket, width: int) -> Iterator[Content]:
        terms = f"{rules.summary(bracket.rules, bracket.clock)}. Organised by {bracket.organiser}."
        yield from (*muted(terms).wrap(width), Content())
        if not bracket.started:
            yield styled("Entrants", "bold $calm")
            yield from Content(listed(list(bracket.entrants)) or "Nobody yet.").wrap(width)
            yield from (Content(), muted("Once it starts, each game opens by itself."))
        elif is_a_tree(bracket):
            yield from draw_tree(bracket, width, self.session.name)
        else:
            yield from _table_and_pairings(bracket, width)

    async def _add_computer(self) -> None:
        levels = [item(it.title, it.help, level, width=10) for level, it in LEVELS.items()]
        if level := await self.prompt(Choice("Add a computer", levels)):
            await self.session.request(commands.Enter(tournament=self._code, computer=level))

    async def _withdraw(self, bracket: Bracket) -> None:
        sure = confirmation("Withdraw?", "You forfeit your remaining games.", "Yes, withdraw")
        if not bracket.started or await self.prompt(sure):
            await self.session.request(commands.Withdraw(tournament=self._code))

    async def _call_off(self) -> None:
        sure = confirmation("Call it off?", "The entries are dropped.", "Yes, call it off")
        if await self.prompt(sure):
            await self.session.request(commands.CallOff(tournament=self._code))
            self.post(ShowLobby())


def _table_and_pairings(bracket: Bracket, width: int) -> Iterator[Content]:
    if bracket.champion:
        yield from (styled(f"★ {bracket.champion} is the champion", "bold $gold"), Content())
    yield from ranking(bracket.table, width)
    if bracket.format == "round-robin":
        yield from (*muted(night.TIE_BREAKS).wrap(width), Content())
    for pairing in bracket.pairings:
        style = "$muted" if pairing.outcome else "bold" if pairing.game else ""
        yield muted(f"Round {pairing.round:<3}") + styled(night.pairing(pairing), style)
