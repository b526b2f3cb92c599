"""The router's tables for games: the page for each, and where a change in one leads."""

from battleship_client.model.record import Record
from battleship_client.session.events import GameChanged
from battleship_client.session.session import Session
from battleship_client.tui.game.battle import BattlePage
from battleship_client.tui.game.ending import EndPage
from battleship_client.tui.game.page import GamePage
from battleship_client.tui.game.placing import PlacingPage
from battleship_client.tui.game.review import ReviewPage
from battleship_client.tui.game.watching import WatchPage
from battleship_client.tui.messages import (
    Notify,
    PageMessage,
    Post,
    ShowGame,
    ShowLobby,
    ShowReview,
)
from battleship_client.tui.page import Page
from battleship_client.words import game


def page_for_game(destination: ShowGame | ShowReview, session: Session, post: Post) -> Page:
    code = destination.code
    kind = ReviewPage if isinstance(destination, ShowReview) else _game_page(session.records[code])
    return kind(session, post, code)


def moves_for_game(change: GameChanged, page: Page) -> list[PageMessage]:
    if isinstance(page, GamePage) and page.code == change.after.code:
        return _for_game_on_screen(change, page)
    return _for_another_game(change, page)


def _game_page(record: Record) -> type[GamePage]:
    if record.is_over:
        return EndPage
    if not record.is_mine:
        return WatchPage
    return PlacingPage if record.is_placing else BattlePage


def _for_game_on_screen(change: GameChanged, page: GamePage) -> list[PageMessage]:
    record = change.after
    if change.ends_it and not record.was_contested:
        return [ShowLobby(), Notify(game.result(record))]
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
    if change.gives_me_the_turn or (change.ends_it and record.is_mine):
        news = game.result(record) if record.is_over else "It is your turn."
        return [Notify(f"In your game, {record.code}: {news}")]
    return []
