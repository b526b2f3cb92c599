"""What a view adds to the game itself: what its viewer may do, and why they are waiting."""

from battleship_server.night.frames import actions, entries
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_shared.guidance import Action, Waiting


def guidance(
    night: NightState, viewer: Viewer, match: Match
) -> tuple[tuple[Action, ...], Waiting | None]:
    """A tournament game's result leads first to the next game, where one must be asked for."""
    seat = match.seat_of(viewer.id)
    offered, waiting = actions.on_view(night, viewer, match), night.views.waiting(match, seat)
    tournament = night.tournaments.current.get(match.setup.tournament or "")
    if tournament and not tournament.format.is_drawn and match.game.ending and seat is not None:
        offered = (*entries.own_actions(night, viewer, tournament), *offered)
        waiting = night.queues.waiting(tournament, viewer.id) or waiting
    return offered, waiting
