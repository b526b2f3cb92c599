"""Why a game's viewer is waiting, and how long their arena has left."""

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Tournament
from battleship_server.night.frames import teams, terms
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_server.night.tournaments.news import LAST_GAMES
from battleship_shared.guidance import Waiting
from battleship_shared.view import Bell

_ENDS_IN = "The arena ends in"


def waiting(night: NightState, viewer: Viewer, match: Match) -> Waiting | None:
    """What keeps the viewer from playing, beyond the other's move."""
    game, you = match.game, match.seat_of(viewer.id)
    if match.teams:
        return teams.waiting(night, viewer, match)
    if game.phase == "waiting":
        if invited := match.setup.invited:
            return _for_an_answer(night, invited, "accept")
        text = f"Waiting for an opponent. A friend can join with the code {match.code}."
        return Waiting(why="opponent", text=text)
    if game.ending:
        return None if you is None else _for_the_next_game(night, match, you)
    for player in game.players:
        if night.attendance.is_at_the_door(player):
            who = night.directory.name_in_sentence(player)
            return Waiting(why="away", text=f"{who} is waiting for the host to let them back in.")
        if not night.roster.is_here(player):
            left = claim_in(night, match, you) or None
            deadline = "You can claim the win in" if left else None
            text = f"{night.directory.name_in_sentence(player)} is offline."
            return Waiting(why="away", text=text, time_left=left, deadline=deadline)
    return None


def claim_in(night: NightState, match: Match, you: int | None) -> float | None:
    if you is None or not match.is_contested:
        return None
    is_held = night.attendance.is_at_the_door(match.game.players[1 - you])
    return None if is_held else tenths(night.attendance.claim_in(match, 1 - you))


def bell(night: NightState, viewer: Viewer, match: Match) -> Bell | None:
    """For an unfinished game that its arena's end would decide."""
    game, named = match.game, night.directory.name_in_sentence
    if game.ending or not (arena := arena_of(night, match)):
        return None
    sides = sorted(zip(game.players, game.hits, strict=True), key=lambda it: it[0] != viewer.id)
    hits = (f"{'you' if player == viewer.id else named(player)} {n}" for player, n in sides)
    return Bell(
        why="bell",
        text=f"Hits: {', '.join(hits)}. Most hits wins when time is up.",
        time_left=tenths(night.tournaments.time_left(arena)),
        deadline=_ENDS_IN,
        hits=game.hits,
        near=arena.last_games,
    )


def arena_of(night: NightState, match: Match) -> Tournament | None:
    """The arena that the game belongs to, while that is on."""
    it = night.tournaments.current.get(match.setup.tournament or "")
    return it if it and it.format.is_arena and not it.is_over else None


def tenths(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds, 1)


def _for_the_next_game(night: NightState, match: Match, you: int) -> Waiting | None:
    game, arena = match.game, arena_of(night, match)
    if arena and arena.last_games:
        left = tenths(night.tournaments.time_left(arena))
        return Waiting(why="last games", text=LAST_GAMES, time_left=left, deadline=_ENDS_IN)
    if arena:
        return night.queues.waiting(arena, game.players[you])
    if game.next or not game.seats[you].wants_rematch:
        return None
    rules = game.seats[you].rematch_rules
    wish = f"play {terms.of_rules(rules)}" if rules else "play again"
    return _for_an_answer(night, game.players[1 - you], wish)


def _for_an_answer(night: NightState, player: PlayerId, wish: str) -> Waiting:
    who = night.directory.name_in_sentence(player)
    if not night.roster.is_here(player):
        return Waiting(why="away", text=f"{who} is offline, and cannot {wish} now.")
    if player in night.matches.seated:
        return Waiting(why="playing", text=f"{who} is in another game, and cannot {wish} now.")
    return Waiting(why="answer", text=f"Waiting for {who} to {wish}.")
