"""What a viewer may do with a game. Each action is offered by the check that would refuse it."""

from collections.abc import Callable, Iterator
from typing import TypeVarTuple

from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_server.night.tournaments.rulings import Case
from battleship_shared.errors import Refusal
from battleship_shared.guidance import Action
from battleship_shared.text import listed

Arguments = TypeVarTuple("Arguments")


def may(check: Callable[[*Arguments], object], *arguments: *Arguments) -> bool:
    """Whether the check passes. It fails by refusing, or by saying that nothing would change."""
    try:
        return check(*arguments) is not False
    except Refusal:
        return False


def action(type: str, title: str, warning: str | None = None, **fields: object) -> Action:
    return Action(type, title, {"type": type, **fields}, warning)


def official(
    type: str, title: str, warning: str | None, done: str | None, **fields: object
) -> Action:
    """An action of an organiser's or a host's, which says when it is done."""
    return Action(type, title, {"type": type, **fields}, warning, done, official=True)


def review(game: str, has_one: bool) -> tuple[Action, ...]:
    return (action("review", "Review", game=game),) if has_one else ()


def on_view(night: NightState, viewer: Viewer, match: Match) -> tuple[Action, ...]:
    seat = match.seat_of(viewer.id)
    if seat is None:
        own = _answers(night, viewer, match)
    else:
        own = (_afterwards if match.game.ending else _moves)(night, match, seat)
    return *own, *for_anyone(night, viewer, match)


def for_anyone(night: NightState, viewer: Viewer, match: Match) -> tuple[Action, ...]:
    """What can be done with a game without playing in it."""
    reviews = review(match.code, bool(match.game.ending and match.game.volleys))
    return *reviews, *_hosts(night, viewer, match)


def on_table(night: NightState, viewer: Viewer, match: Match) -> tuple[Action, ...]:
    watch = action(
        "watch", "Watch" if match.side_of(viewer.id) is None else "Return", game=match.code
    )
    return *_answers(night, viewer, match), watch, *_hosts(night, viewer, match)


def rulings(night: NightState, case: Case) -> Iterator[Action]:
    """The ways in which a host may change that game's result."""
    if may(night.rulings.check, case, None):
        is_replayed = case.tournament and case.tournament.replays_cancelled_games
        what = "result" if case.winner else "game"
        again = " It is played again." if is_replayed else ""
        warning = f"{_upset(night, case)} It will count for nobody.{again}"
        yield official(
            "void", f"Cancel the {what}", warning, f"The {what} is cancelled.", game=case.game
        )
    for player in case.players:
        if not night.directory[player].is_forgotten and may(night.rulings.check, case, player):
            name = night.directory.name(player)
            who = night.directory.name_in_sentence(player)
            title, done = f"Give {who} the win", f"You gave {who} the win."
            yield official("award", title, _upset(night, case), done, game=case.game, name=name)


def _hosts(night: NightState, viewer: Viewer, match: Match) -> Iterator[Action]:
    if viewer.is_host:
        if may(night.spotlight.check_pin, match):
            yield official("feature", "Show on the TV", None, "It is on the TV.", game=match.code)
        yield from rulings(night, night.rulings.case_of(match))


def _upset(night: NightState, case: Case) -> str:
    """What a ruling would overturn."""
    if not case.winner:
        return "It has no result now." if case.is_over else "It ends at once."
    named, cancelled = night.directory.name_in_sentence, []
    if (tournament := case.tournament) and (number := tournament.number_of(case.game)) is not None:
        later = (tournament.pairings[it] for it in tournament.format.resting_on(tournament, number))
        cancelled = [
            " against ".join(map(named, filter(None, it.players))) for it in later if it.game
        ]
    effect = f" Changing that cancels {listed(cancelled)}." if cancelled else ""
    return f"{named(case.winner)} won it.{effect}"


def _answers(night: NightState, viewer: Viewer, match: Match) -> Iterator[Action]:
    if viewer.id and not match.teams and may(night.seating.check_join, viewer.id, match):
        yield action("join", "Accept" if match.setup.invited else "Join", game=match.code)
    if viewer.id and may(night.seating.check_decline, viewer.id, match):
        warning = f"{night.directory.name_in_sentence(match.game.players[0])} will be told."
        yield action("decline", "Not now", warning, game=match.code)


def _moves(night: NightState, match: Match, seat: int) -> Iterator[Action]:
    game, code = match.game, match.code
    if game.may_place:
        yield action("place", "Ready", game=code)
        if game.seats[seat].ready:
            yield action("unready", "Move my ships", game=code)
    if game.may_fire(seat):
        yield action("fire", "Fire", game=code)
    if night.matches.is_practice(match):
        if may(night.opponents.check_hint, match, seat):
            yield action("hint", "Hint", game=code)
        if may(night.director.check_leave_practice, match):
            yield action("leave_practice", "Play it", game=code)
    elif match.absences[1 - seat].running and may(night.timekeeper.check_claim, match, seat):
        absent = night.directory.name_in_sentence(game.players[1 - seat])
        yield action(
            "claim", "Claim the win", f"That ends the game, and {absent} loses.", game=code
        )
    if game.phase == "battle" or game.must_be_won:
        yield action("resign", "Resign", "That ends the game, and you lose.", game=code)
    else:
        yield action("resign", "Cancel the game", "Nobody wins or loses.", game=code)


def _afterwards(night: NightState, match: Match, seat: int) -> Iterator[Action]:
    game, code = match.game, match.code
    if may(night.rematches.check, match, seat):
        title = "Accept the rematch" if night.rematches.is_asking(game, 1 - seat) else "Rematch"
        yield action("rematch", title, game=code)
    if game.seats[seat].waters and not game.seats[seat].revealed:
        # A sunk fleet has nothing left to hide, and neither has a winner who has been asked.
        is_secret = game.sinker != 1 - seat and not match.was_asked_to_show
        warning = "Your opponent and anyone watching will see where your ships were."
        yield action("reveal", "Show them my ships", warning if is_secret else None, game=code)
    if may(night.rematches.check_ask_to_see, match, seat):
        yield action("ask_to_see", "Ask to see their ships", game=code)
