"""The router's tables: the page for each destination, and where each event leads.

Pages are imported as they are first needed, which brings the lobby up sooner.
"""

from battleship_client.session.events import Event, GameChanged
from battleship_client.session.session import Session
from battleship_client.tui.messages import (
    Destination,
    PageMessage,
    Post,
    ShowGame,
    ShowLobby,
    ShowReview,
    ShowStandings,
    ShowTournament,
)
from battleship_client.tui.night.lobby import LobbyPage
from battleship_client.tui.page import Page


def page_for(destination: Destination, session: Session, post: Post) -> Page:
    match destination:
        case ShowLobby():
            return LobbyPage(session, post)
        case ShowStandings():
            from battleship_client.tui.night.standings import StandingsPage

            return StandingsPage(session, post)
        case ShowTournament(code):
            from battleship_client.tui.night.tournament import TournamentPage

            return TournamentPage(session, post, code)
        case ShowGame() | ShowReview():
            from battleship_client.tui.game_routes import page_for_game

            return page_for_game(destination, session, post)
    raise TypeError(f"No page shows {type(destination).__name__}")


def moves_for(event: Event, page: Page) -> list[PageMessage]:
    """Where the event takes a player who is on that page, or what they are told instead."""
    if not isinstance(event, GameChanged):
        return []
    from battleship_client.tui.game_routes import moves_for_game

    return moves_for_game(event, page)
