"""The one place that decides which of a session's pages is up."""

import asyncio

from battleship_client.clock import Clock
from battleship_client.errors import CommandFailed
from battleship_client.model.record import Record
from battleship_client.session.events import ConnectionChanged, Event, GameChanged
from battleship_client.session.session import Session
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_client.tui.dialogs.prompter import DialogPrompter
from battleship_client.tui.game.after_game import AfterGamePage
from battleship_client.tui.game.battle import BattlePage
from battleship_client.tui.game.ending import EndPage
from battleship_client.tui.game.page import GamePage
from battleship_client.tui.game.placing import PlacingPage
from battleship_client.tui.game.review import ReviewPage
from battleship_client.tui.game.teams import GatheringPage, TeamBattlePage
from battleship_client.tui.game.watching import WatchPage
from battleship_client.tui.messages import (
    Destination,
    Leave,
    Notify,
    PageMessage,
    Perform,
    Post,
    Quit,
    ShowGame,
    ShowLobby,
    ShowReview,
    ShowStandings,
    ShowTournament,
    ShowUnseated,
)
from battleship_client.tui.night.lobby import LobbyPage
from battleship_client.tui.night.standings import StandingsPage
from battleship_client.tui.night.tournament import TournamentPage
from battleship_client.tui.night.unseated import UnseatedPage
from battleship_client.tui.shell.alerts import alerts_for, outdates_refusals
from battleship_client.tui.shell.leaving import ask_how_to_leave
from battleship_client.tui.shell.page import Page
from battleship_client.tui.shell.screen import MainScreen
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.words import game


class SessionRouter:
    def __init__(
        self, screen: MainScreen, plan: SessionPlan, settings: Settings, clock: Clock
    ) -> None:
        self._screen = screen
        self._session = Session(plan, settings, DialogPrompter(self.post), clock)
        self._quit = asyncio.Event()
        self._is_leaving = False

    async def run(self) -> None:
        await self._session.run(self._follow)

    def post(self, message: PageMessage) -> None:
        """Take a message from one of the session's pages."""
        match message:
            case Destination():
                self._go_to(message)
            case Leave() if isinstance(self._screen.page, SessionPage):
                self._screen.handle(Perform(self._leave))
            case Leave():
                self._screen.app.exit()
            case Quit():
                self._quit.set()
            case _:
                self._screen.handle(message)

    async def _follow(self) -> None:
        """Put up the first page, then follow the session's events until the player quits."""
        session = self._session
        try:
            first = await session.follow_plan()
            notice = game.where_you_left_off(session.games.latest, session.plan)
        except CommandFailed as failure:
            first, notice = session.games.unfinished, str(failure)

        self.post(ShowGame(first.code) if first else ShowLobby())
        self.post(Notify(notice))
        self._screen.show_warnings()
        session.listener = self._on_event
        await self._quit.wait()

    def _go_to(self, destination: Destination) -> None:
        shown = destination.code if isinstance(destination, ShowGame | ShowReview) else None
        self._session.games.unwatch_all(but=shown)
        page = _page_for(destination, self._session, self.post)
        page.dismiss_own_news()
        self._screen.show(page)

    def _on_event(self, event: Event) -> None:
        screen, page = self._screen, self._screen.page
        if isinstance(event, ConnectionChanged) and self._session.unseated:
            screen.cancel_work()
            self.post(ShowUnseated())
            return
        if outdates_refusals(event):
            screen.clear_complaint()
        with screen.guarding_against_stray_keys():
            if isinstance(event, GameChanged):
                self._follow_game(event, page)
            for alert in alerts_for(event):
                self.post(alert)
            if page is screen.page and isinstance(page, SessionPage):
                page.dismiss_own_news()
                page.follow_event(event)
        screen.redraw()

    def _follow_game(self, change: GameChanged, page: Page) -> None:
        """Take the player to the page that suits their game, or tell them of it instead."""
        record = change.after
        # The server posts a notice for a player whose game ends in any other way.
        is_plain_result = record.view.winner is not None and record.view.detail is None
        if isinstance(page, GamePage) and page.code == record.code:
            is_outgrown = not isinstance(page, (_game_page(record), ReviewPage))
            if change.unseats_me:
                self.post(ShowLobby())
            elif change.ends_it and not record.was_contested:
                self.post(ShowLobby())
                self.post(Notify("" if record.is_mine else game.status_line(record)))
            elif is_outgrown or change.replaces_it:
                self.post(ShowGame(record.code))
        elif change.seats_me or change.ends_my_wait:
            # A notice leads there, for a player who is still looking at their last game.
            if (change.seats_me and record.view.opens_at_once) or not isinstance(
                page, AfterGamePage
            ):
                self._screen.close_menu()
                self.post(ShowGame(record.code))
        elif change.gives_me_the_turn or (change.ends_it and record.is_mine and is_plain_result):
            self.post(Notify(f"In your game: {game.status_line(record)}"))

    async def _leave(self) -> None:
        if self._is_leaving:
            return
        self._is_leaving = True
        try:
            action = await ask_how_to_leave(self._session, self.post)
        finally:
            self._is_leaving = False
        if action:
            self._screen.page.perform(action)


def _page_for(destination: Destination, session: Session, post: Post) -> SessionPage:
    match destination:
        case ShowLobby():
            return LobbyPage(session, post)
        case ShowUnseated():
            return UnseatedPage(session, post)
        case ShowStandings(night):
            return StandingsPage(session, post, night)
        case ShowTournament(code):
            return TournamentPage(session, post, code)
        case ShowGame(code):
            return _game_page(session.games.records[code])(session, post, code)
        case ShowReview(code):
            return ReviewPage(session, post, code)
    raise TypeError(f"No page shows {type(destination).__name__}")


def _game_page(record: Record) -> type[GamePage]:
    if record.is_over:
        return EndPage
    if record.is_gathering:
        return GatheringPage
    if not record.is_mine:
        return WatchPage
    if record.my_team:
        return TeamBattlePage
    return PlacingPage if record.is_placing else BattlePage
