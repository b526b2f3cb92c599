"""What a view adds to the game itself: what its viewer may do, why they wait, and the bell."""

from battleship_server.engine.tournaments.tournament import Tournament
from battleship_server.night.frames import actions, entries
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_server.night.tournaments.news import LAST_GAMES
from battleship_shared.guidance import Action, Waiting
from battleship_shared.view import Bell

_ENDS_IN = "The arena ends in"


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
        if tournament.last_games:
            left = _time_left(night, tournament)
            waiting = Waiting(why="last games", text=LAST_GAMES, time_left=left, deadline=_ENDS_IN)
    return offered, waiting


def bell(night: NightState, viewer: Viewer, match: Match) -> Bell | None:
    """For an unfinished game that its tournament's end would decide."""
    game, tournament = match.game, night.tournaments.current.get(match.setup.tournament or "")
    if game.ending or not tournament or tournament.is_over or not tournament.format.is_timed:
        return None
    sides = sorted(zip(game.players, game.hits, strict=True), key=lambda it: it[0] != viewer.id)
    hits = (f"{'you' if it == viewer.id else night.directory.named(it)} {n}" for it, n in sides)
    return Bell(
        why="bell",
        text=f"Hits: {', '.join(hits)}. Most hits wins when time is up.",
        time_left=_time_left(night, tournament),
        deadline=_ENDS_IN,
        hits=game.hits,
        near=tournament.last_games,
    )


def _time_left(night: NightState, tournament: Tournament) -> float:
    return round(night.tournaments.time_left(tournament) or 0, 1)
