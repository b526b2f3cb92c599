"""The one place that puts a page up: from the first screen into a session, and around it."""

import asyncio
from dataclasses import replace
from functools import partial

from textual.content import Content

from battleship_client.clock import Clock
from battleship_client.errors import CommandFailed, Farewell, GaveUp, SessionError, SignedOut
from battleship_client.session.events import ConnectionChanged, Event
from battleship_client.session.session import Session
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_client.tui.dialogs.basic import Note, prompt
from battleship_client.tui.dialogs.prompter import DialogPrompter
from battleship_client.tui.home import ConnectingPage, HomePage
from battleship_client.tui.messages import (
    Destination,
    Leave,
    Notify,
    PageMessage,
    Perform,
    Quit,
    ShowGame,
    ShowLobby,
    ShowReview,
    ShowUnseated,
    StartSession,
)
from battleship_client.tui.routes import moves_for, page_for
from battleship_client.tui.shell.alerts import alerts_for, outdates_refusals
from battleship_client.tui.shell.leaving import ask_how_to_leave
from battleship_client.tui.shell.screen import MainScreen
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.words.game import where_you_left_off


class Router:
    def __init__(
        self, screen: MainScreen, plan: SessionPlan, settings: Settings, clock: Clock
    ) -> None:
        self.session: Session | None = None
        """Set once it is connected and its first page is up."""
        self._screen = screen
        self._plan = plan
        self._settings = settings
        self._clock = clock
        self._chosen: asyncio.Future[SessionPlan] | None = None
        self._quit = asyncio.Event()
        self._is_leaving = False

    async def run(self) -> SessionError | None:
        """Play where the command line said or, failing that, wherever the player picks."""
        if self._plan.has_server:
            return await self._play(self._plan)

        takes_only_server = self._plan.mode != "choose"
        while error := await self._play(await self._choose(takes_only_server)):
            takes_only_server = False
            if not isinstance(error, GaveUp | Farewell):
                await prompt(self.post, Note("No luck", Content(str(error))))
        return None

    def post(self, message: PageMessage) -> None:
        """Where every page's messages arrive."""
        match message:
            case Destination():
                self._go_to(message)
            case StartSession(plan):
                if self._chosen and not self._chosen.done():
                    self._chosen.set_result(plan)
            case Leave() if self.session:
                self._screen.handle(Perform(partial(self._leave, self.session)))
            case Leave():
                self._screen.app.exit()
            case Quit():
                self._quit.set()
            case _:
                self._screen.handle(message)

    async def _choose(self, takes_only_server: bool) -> SessionPlan:
        self._chosen = asyncio.get_running_loop().create_future()
        self._screen.show(HomePage(self._plan, self._settings, self.post, takes_only_server))
        self._screen.show_warnings()
        return await self._chosen

    async def _play(self, plan: SessionPlan) -> SessionError | None:
        """One whole session, and the error that ended it, if the player did not."""
        self._screen.show(ConnectingPage(plan, self.post))
        self._screen.show_warnings()
        session = Session(plan, self._settings, DialogPrompter(self.post), self._clock)
        try:
            await session.run(partial(self._follow, session))
            return None
        except SignedOut:
            self._plan = replace(self._plan, name=None, link=None)
        except SessionError as error:
            return error
        finally:
            self.session = None
            self._screen.cancel_work()
        return await self._play(plan.signed_out())

    async def _follow(self, session: Session) -> None:
        """Put up the first page, then follow the session's events until the player quits."""
        try:
            first = await session.follow_plan()
            notice = where_you_left_off(session.games.latest, session.plan)
        except CommandFailed as failure:
            first, notice = session.games.unfinished, str(failure)

        self.session = session
        self.post(ShowGame(first.code) if first else ShowLobby())
        self.post(Notify(notice))
        self._screen.show_warnings()
        session.listener = partial(self._on_event, session)
        await self._quit.wait()

    def _go_to(self, destination: Destination) -> None:
        if session := self.session:
            game = destination.code if isinstance(destination, ShowGame | ShowReview) else None
            session.games.unwatch_all(but=game)
            page = page_for(destination, session, self.post)
            page.dismiss_own_news()
            self._screen.show(page)

    def _on_event(self, session: Session, event: Event) -> None:
        if isinstance(event, ConnectionChanged) and session.unseated:
            self._screen.cancel_work()
            self.post(ShowUnseated())
            return
        if outdates_refusals(event):
            self._screen.clear_complaint()
        page = self._screen.page
        with self._screen.unasked():
            for message in (*moves_for(event, page), *alerts_for(event, session)):
                self.post(message)
            if page is self._screen.page and isinstance(page, SessionPage):
                page.dismiss_own_news()
                page.react(event)
        self._screen.catch_up()

    async def _leave(self, session: Session) -> None:
        if self._is_leaving:
            return
        self._is_leaving = True
        try:
            action = await ask_how_to_leave(session, self.post)
        finally:
            self._is_leaving = False
        if action:
            self._screen.page.perform(action)
