"""What one viewer may see of a match. This is the only code that lets a fleet out."""

from collections.abc import Iterator

from battleship_server.engine.game import Seat
from battleship_server.night.frames import actions, entries, teams, terms, volleys, waiting
from battleship_server.night.games import endings
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_shared.fleet import Fleet
from battleship_shared.guidance import Action
from battleship_shared.text import in_sentence, listed, possessive
from battleship_shared.view import Seated, View


def view(night: NightState, viewer: Viewer, match: Match, last: View | None) -> View:
    """The match as it is now, with what has happened since `last`, the one before it."""
    game, ending, directory = match.game, match.game.ending, night.directory
    you, seat, (one, other) = match.side_of(viewer.id), match.seat_of(viewer.id), game.seats
    names = list(map(directory.name_in_sentence, game.players))
    fleet = None if seat is None else _fleet(game.seats[seat])
    own = "Your team" if match.teams else "You"
    # A volley's words depend on the viewer's side, so a change of side sends them all again.
    since, turn = last.turn if last and last.you == you else 0, len(game.volleys)
    shown = View(
        game=match.code,
        phase=match.phase,
        rules=game.rules,
        players=tuple(
            Seated(directory.name(it), its.ready, night.roster.is_here(it), directory[it].level)
            for it, its in zip(game.players, game.seats, strict=False)
        ),
        you=you,
        fleet=fleet,
        turn=turn,
        to_move=game.to_move if game.phase == "battle" else None,
        shots=game.shots,
        winner=ending.winner if ending else None,
        reason=ending.reason if ending else None,
        detail=ending.detail if ending else None,
        note=ending.note if ending else None,
        revealed=(_fleet(one) if one.revealed else None, _fleet(other) if other.revealed else None),
        score=match.score,
        rematch=(night.rematches.is_asking(game, 0), night.rematches.is_asking(game, 1)),
        next=game.next,
        invited=directory.name_if_any(match.setup.invited),
        tournament=match.setup.tournament,
        clock=match.setup.clock,
        time_left=waiting.tenths(match.time_left(night.time.now())),
        claim_in=waiting.claim_in(night, match, seat),
        paused=night.time.stopped and not ending,
        bell=waiting.bell(night, viewer, match),
        head_start=game.head_start,
        extra_turn=game.is_extra_turn,
        terms=terms.of_match(directory, match, viewer.id),
        head_start_terms=terms.head_start(directory, match, viewer.id),
        status=_status(night, match, names, you),
        ending=endings.sentence(game, names, seat),
        prompt=None if seat is None else _prompt(night, match, names, seat),
        opens_at_once=you is not None and not ending and _was_asked_for(night, viewer, match),
        waiting=waiting.waiting(night, viewer, match),
        actions=offered(night, viewer, match),
        since=since,
        volleys=tuple(volleys.told(game, it, names, you, fleet, own) for it in range(since, turn)),
    )
    if match.teams:
        shown = teams.with_teams(night, match, match.teams, shown)
    if last:
        news = teams.news(last, shown) if match.teams else _news(night, match, last, shown)
        shown.news = tuple(news)
    return shown


def offered(night: NightState, viewer: Viewer, match: Match) -> tuple[Action, ...]:
    """An arena game's result leads first to the next game."""
    if match.teams:
        return *teams.on_view(night, viewer, match), *actions.for_anyone(night, viewer, match)
    is_own_result = match.game.ending and viewer.id in match.game.players
    arena = waiting.arena_of(night, match) if is_own_result else None
    onward = entries.own_actions(night, viewer, arena) if arena else ()
    return *onward, *actions.on_view(night, viewer, match)


def _was_asked_for(night: NightState, viewer: Viewer, match: Match) -> bool:
    """Only a game that a draw brings can surprise a player, unless it replaces a cancelled one."""
    if not match.setup.tournament or waiting.arena_of(night, match):
        return True
    before = night.matches.last_finished(viewer.player)
    return bool(before and before.game.ending and before.game.ending.winner is None)


def _news(night: NightState, match: Match, before: View, after: View) -> Iterator[str]:
    for seat, player in enumerate(after.players):
        name = in_sentence(player.name)
        if seat == after.you:
            continue
        if seat >= len(before.players):
            yield f"{name} has joined {'the game' if after.you is None else 'you'}."
            continue
        if player.online != before.players[seat].online:
            yield f"{name} is {'back' if player.online else 'offline'}."
        if player.ready != before.players[seat].ready:
            yield f"{name} is {'ready' if player.ready else 'moving their ships again'}."
        if after.rematch[seat] and not before.rematch[seat] and not after.next:
            yield terms.rematch(night.directory, match, seat)


def _prompt(night: NightState, match: Match, names: list[str], you: int) -> str | None:
    """Comparing grids is the printed rules' last step, and the loser has seen least."""
    game = match.game
    winner = game.ending.winner if game.ending and game.battle_begun else None
    if winner is None or game.seats[winner].revealed or night.matches.has_computer(match):
        return None
    if not match.was_asked_to_show:
        return f"Show {names[1 - you]} where your ships were?" if you == winner else None
    if you == winner:
        return f"{names[1 - you]} would like to see where your ships were."
    return f"You have asked to see {possessive(names[winner])} ships."


def _status(night: NightState, match: Match, names: list[str], you: int | None) -> str:
    game = match.game
    if game.ending:
        if (winner := game.ending.winner) is None:
            return "No result"
        return f"{names[winner]} wins" if you is None else "Victory" if you == winner else "Defeat"
    if game.phase == "battle":
        own = "Your team's" if match.teams else "Your"
        whose = own if game.to_move == you else possessive(names[game.to_move])
        return f"{whose} extra turn" if game.is_extra_turn else f"{whose} turn"
    if match.teams:
        return "Waiting to start"
    if you is not None and not game.seats[you].ready:
        return "Place your ships"
    if game.phase == "placing":
        slow = [name for name, seat in zip(names, game.seats, strict=True) if not seat.ready]
        return f"Waiting for {listed(slow)}"
    invited = match.setup.invited
    return f"Waiting for {night.directory.name_in_sentence(invited) if invited else 'an opponent'}"


def _fleet(seat: Seat) -> Fleet | None:
    return seat.waters.fleet if seat.waters else None
