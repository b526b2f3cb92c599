"""The router's tables: the page for each destination, and where each event leads."""

from battleship_client.model.record import Record
from battleship_client.session.events import Event, GameChanged
from battleship_client.session.session import Session
from battleship_client.tui.game.battle import BattlePage
from battleship_client.tui.game.ending import EndPage
from battleship_client.tui.game.page import GamePage
from battleship_client.tui.game.placing import PlacingPage
from battleship_client.tui.game.review import ReviewPage
from battleship_client.tui.game.watching import WatchPage
from battleship_client.tui.messages import (
    Destination,
    Notify,
    PageMessage,
    Post,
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
from battleship_client.tui.shell.page import Page
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.words import game


def page_for(destination: Destination, session: Session, post: Post) -> SessionPage:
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


def moves_for(event: Event, page: Page) -> list[PageMessage]:
    """Where the event takes a player who is on that page, or what they are told instead."""
    if not isinstance(event, GameChanged):
        return []
    if isinstance(page, GamePage) and page.code == event.after.code:
        return _for_game_on_screen(event, page)
    return _for_another_game(event, page)


def _game_page(record: Record) -> type[GamePage]:
    if record.is_over:
        return EndPage
    if not record.is_mine:
        return WatchPage
    return PlacingPage if record.is_placing else BattlePage


def _for_game_on_screen(change: GameChanged, page: GamePage) -> list[PageMessage]:
    record = change.after
    if change.ends_it and not record.was_contested:
        return [ShowLobby(), Notify("" if _has_notice(record) else game.standing(record))]
    is_outgrown = type(page) is not _game_page(record) and not isinstance(page, ReviewPage)
    return [ShowGame(record.code)] if is_outgrown or change.replaces_it else []


def _is_looking_back(page: Page) -> bool:
    """At how a game went, which a practice that was cut short for a tournament is not worth."""
    if not isinstance(page, GamePage) or isinstance(page, WatchPage):
        return False
    return isinstance(page, ReviewPage) or page.record.view.detail != "called away"


def _for_another_game(change: GameChanged, page: Page) -> list[PageMessage]:
    record = change.after
    if change.seats_me and record.view.tournament and _is_looking_back(page):
        # The banner tells them that it is ready.
        return []
    if change.seats_me or (change.brings_my_opponent and not isinstance(page, EndPage)):
        return [ShowGame(record.code)]
    if change.gives_me_the_turn or (change.ends_it and record.is_mine and not _has_notice(record)):
        return [Notify(f"In your game, {record.code}: {game.standing(record)}")]
    return []


def _has_notice(ended: Record) -> bool:
    """The server posts one for a player whose game ends in some unusual way."""
    return ended.is_mine and ended.view.detail is not None
