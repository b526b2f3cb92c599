"""One visit to a server: which page is up, and what each event does to it."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content

from battleship_client.plan import Plan
from battleship_client.session.events import Event, GameChanged, LinkChanged, LobbyChanged
from battleship_client.session.record import Record
from battleship_client.session.session import Session
from battleship_client.troubles import NotDone
from battleship_client.tui.dialogs import ChatLine, Choice, confirmation
from battleship_client.tui.game.battle import BattlePage
from battleship_client.tui.game.ending import EndPage
from battleship_client.tui.game.page import GamePage
from battleship_client.tui.game.placing import PlacingPage
from battleship_client.tui.game.replay import ReplayPage
from battleship_client.tui.game.watching import WatchPage
from battleship_client.tui.night.lobby import LobbyPage
from battleship_client.tui.night.tournament import TournamentPage
from battleship_client.tui.widgets import Key, item, shortened, styled
from battleship_client.words import game, night
from battleship_shared import commands
from battleship_shared.messages import Progress

if TYPE_CHECKING:
    from battleship_client.tui.app import BattleshipApp


class Visit:
    def __init__(self, shell: "BattleshipApp", plan: Plan) -> None:
        self.shell = shell
        self.session = Session(plan, shell.settings, shell)
        self.has_arrived = False
        self._stage = shell.stage
        self._done = asyncio.Event()
        self._is_leaving = False

    async def run(self) -> None:
        await self.session.run(self._attend)

    @property
    def status(self) -> Content:
        link = styled("● connected", "$good")
        if not self.session.line.online:
            link = styled(" ○ OFFLINE, reconnecting… ", "bold reverse $bad")
        # A game's title names its players already.
        name = "" if isinstance(self._stage.page, GamePage) else self.session.name or "Spectator"
        return Content.assemble(shortened(name, 20), "  ", link)

    def show_lobby(self) -> None:
        self.session.unwatch_all()
        self._stage.show(LobbyPage(self))

    def show_game(self, record: Record) -> None:
        self.session.unwatch_all(but=record.code)
        self._stage.show(_page_for(record)(self, record.code))

    def show_tournament(self, code: str) -> None:
        self.session.unwatch_all()
        self._stage.show(TournamentPage(self, code))

    async def watch(self, code: str) -> None:
        self.show_game(await self.session.watch(code))

    async def replay(self, code: str) -> None:
        await self.session.watch(code)
        self._stage.show(ReplayPage(self, code))

    def chat_key(self, table: str | None) -> list[Key]:
        talks = self.session.name and self.session.plan.mode != "solo"
        return [Key("/", "chat", partial(self._chat, table))] if talks else []

    async def _chat(self, table: str | None) -> None:
        if text := (await self.shell.ask(ChatLine("Say:")) or "").strip():
            await self.session.ask(commands.Say(text=text, game=table))

    async def leave(self) -> None:
        """Ctrl+Q. Asks first if a game or any guest depends on this client."""
        if self._is_leaving:
            return
        self._is_leaving = True
        try:
            record = self.session.unfinished_game
            choice = await self.shell.ask(_leaving(record)) if record else "quit"
            if choice == "quit" and (
                warning := night.stopping_warning(self.session.guests_playing)
            ):
                stop = confirmation("Stop the server?", warning, "Yes, stop the server")
                choice = await self.shell.ask(stop) and "quit"
        finally:
            self._is_leaving = False
        if choice == "quit":
            self._done.set()
        elif choice == "lobby":
            self.show_lobby()
        elif record and choice == "resign":
            if self.session.records[record.code].view.phase != record.view.phase:
                raise NotDone("The game moved on while you chose, so nothing was done.")
            await self.session.ask(commands.Resign(game=record.code))

    async def _attend(self) -> None:
        session = self.session
        try:
            first = await session.follow_plan()
            notice = game.where_you_left_off(session.game, session.plan)
        except NotDone as refusal:
            first, notice = session.unfinished_game, str(refusal)
        if first:
            self.show_game(first)
        else:
            self.show_lobby()
        self._stage.tell(notice)
        self.shell.show_warnings()
        self.has_arrived = True
        session.listener = self._hear
        self._stage.draw()
        await self._done.wait()

    def _hear(self, event: Event) -> None:
        page = self._stage.page
        if isinstance(event, GameChanged):
            self._follow(event)
            if warning := game.clock_warning(event):
                self._stage.tell(warning)
        elif isinstance(event, LinkChanged) and event.online:
            self._stage.tell("")
        elif isinstance(event, Progress) and isinstance(page, ReplayPage):
            page.progress = event
        elif isinstance(event, LobbyChanged):
            for headline in night.headlines(event):
                self._stage.tell(headline)
            for table in night.new_challenges(event, self.session.name):
                self._stage.tell(f"{night.challenge(table)} Answer in the lobby.")
                self.shell.ring()
        self._stage.draw()

    def _follow(self, change: GameChanged) -> None:
        record, page = change.after, self._stage.page
        shown = page if isinstance(page, GamePage) else None
        opponent_came = change.before and record.opponent and not change.before.opponent
        if (
            change.gives_me_the_turn
            or opponent_came
            or (change.seats_me and record.view.tournament)
        ):
            self.shell.ring()
        if shown and shown.code == record.code:
            self._update(shown, change)
        elif (
            change.seats_me and record.view.tournament and shown and not isinstance(page, WatchPage)
        ):
            self._stage.tell("Your next tournament game is ready when you are.")
        elif change.seats_me or (opponent_came and not isinstance(page, EndPage)):
            self.show_game(record)
        elif change.gives_me_the_turn or (change.ends_it and record.is_mine):
            news = game.result(record) if record.is_over else "It is your turn."
            self._stage.tell(f"In your game, {record.code}: {news}")

    def _update(self, page: GamePage, change: GameChanged) -> None:
        record = change.after
        if change.ends_it and not record.has_story:
            self.show_lobby()
            self._stage.tell(game.result(record))
        elif type(page) is not _page_for(record) and not isinstance(page, ReplayPage):
            self.show_game(record)
        else:
            page.react(change)


def _page_for(record: Record) -> type[GamePage]:
    if record.is_over:
        return EndPage
    if not record.is_mine:
        return WatchPage
    return PlacingPage if record.is_placing else BattlePage


def _leaving(record: Record) -> Choice:
    loses = record.view.phase == "battle" or record.view.tournament
    give_up = ("Resign", "you lose this game") if loses else ("Cancel the game", "nobody wins")
    choices = [
        item("Keep playing", "", "stay"),
        item("Quit for now", "your seat is kept for when you come back", "quit"),
        item("Look at the lobby", "the game goes on", "lobby"),
        item(*give_up, "resign"),
    ]
    return Choice("Leave the game?", choices)
