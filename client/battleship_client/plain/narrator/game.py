"""What happens in a game, as sentences."""

from collections.abc import Iterator

from battleship_client.model.record import Record
from battleship_client.plain import boards
from battleship_client.session.events import GameChanged
from battleship_client.session.session import Session
from battleship_client.words import first_game, game, night, rules, teams
from battleship_shared.text import count, possessive

_AFTER_A_GAME = {"reveal": "reveal", "ask_to_see": "ask", "rematch": "rematch", "review": "review"}
_BELL_SLACK_SECONDS = 5
"""By this much, two views may disagree about an end that has not moved."""


def narrate_game(change: GameChanged, session: Session) -> Iterator[str]:
    before, after = change.before, change.after
    if change.unseats_me:
        yield "You have left the team."
        if after.action("resign"):
            yield f"To cancel the battle for everyone, type resign {after.code}."
    elif before is None or change.seats_me or change.replaces_it:
        yield from introduce(after)
    else:
        news = list(_changes(change, before, after))
        if news and after.is_mine and after is not session.games.latest:
            yield f"In your earlier game, {before.code}:"
        yield from news
    for tip in first_game.take_new(after, session.settings):
        yield first_game.sentence(tip, after, is_plain=True)


def introduce(record: Record) -> Iterator[str]:
    view = record.view
    players = " against ".join(player.name for player in view.players)
    event = f", in tournament {view.tournament}" if view.tournament else ""
    yield f"Game {record.code}{event}: {players}. Rules: {view.terms}. {rules.gist(view.rules)}"
    if view.teams:
        yield from filter(None, map(teams.members, view.teams))
    if record.my_team and not record.is_over:
        yield f"You are in {record.my_team.name}. {teams.HOW_TO_PLAY}"
    if view.turn:
        yield f"{count(view.turn, 'turn')} played. Type board or status to see where things stand."
        yield from (volley.text for volley in view.volleys[-2:])
    yield from (
        f"{player.name} is offline." for player in view.players if not (player.online or view.teams)
    )
    if view.bell:
        yield _bell(record)
    if record.is_over:
        yield from _ending(record)
    elif view.phase == "waiting" or not record.must_place:
        yield _next_step(record)


def _changes(change: GameChanged, before: Record, after: Record) -> Iterator[str]:
    was, now = before.view, after.view
    awaited = now.waiting if _is_held_up(after) and not _is_held_up(before) else None
    yield from (it for it in now.news if not awaited or it != awaited.text)
    if awaited:
        yield game.counting_down(awaited, 0)
    if after.wants_rematch(after.far) and not was.rematch[after.far] and after.action("rematch"):
        yield "Type rematch to accept."
    if now.fleet and after.is_ready and (now.fleet != was.fleet or not before.is_ready):
        yield f"You are ready, with {boards.fleet(now.rules, now.fleet)}"
        if after.is_placing:
            yield _next_step(after)
    if after.is_fighting and not before.is_fighting:
        yield "The battle begins."
    yield from (volley.text for volley in now.volleys[was.turn :])
    if _has_news_of_the_bell(before, after):
        yield _bell(after)
    if was.paused and not now.paused and after.is_my_turn and after.time_left is not None:
        yield _next_step(after)
    has_moved_on = after.is_fighting and (was.phase, was.turn) != (now.phase, now.turn)
    if has_moved_on or (now.teams and not after.is_over and was.waiting != now.waiting):
        yield _next_step(after)
    if after.action("claim") and not before.action("claim"):
        yield "You may type claim to win, or keep waiting."
    if after.is_over and (change.ends_it or (was.winner, was.detail) != (now.winner, now.detail)):
        yield from _ending(after)
    if now.prompt and now.prompt != was.prompt:
        yield now.prompt + (" Type reveal." if now.winner == now.you else "")
    for seat, shown in enumerate(now.revealed):
        if shown and not was.revealed[seat]:
            shows = "You show your" if seat == now.you else f"{after.name(seat)} shows their"
            shows = possessive(after.name(seat)) if now.teams else shows
            yield f"{shows} fleet: {boards.fleet(now.rules, shown)}"


def _is_held_up(record: Record) -> bool:
    """Whether the opponent is missing, from a battle that can be claimed or from a rematch."""
    return record.is_left_waiting or record.view.claim_in is not None


def _has_news_of_the_bell(before: Record, after: Record) -> bool:
    """Whether the end has moved or come near, or is near and the hits have changed."""
    was, now = before.view.bell, after.view.bell
    if not was or not now:
        return False
    has_moved = abs((before.time_to_bell or 0) - (after.time_to_bell or 0)) > _BELL_SLACK_SECONDS
    return has_moved or (now.near and (was.near, was.hits) != (now.near, now.hits))


def _bell(record: Record) -> str:
    if bell := record.near_bell:
        return game.counting_down(bell, record.elapsed)
    return f"The arena: {night.countdown(record.time_to_bell, is_paused=record.view.paused)}."


def _next_step(record: Record) -> str:
    if record.action("begin"):
        return f"{game.status_line(record)} Type start."
    hurry = record.is_my_turn and record.time_left is not None and not record.view.paused
    return game.status_line(record) + (f" You have {record.time_left} seconds." if hurry else "")


def _ending(record: Record) -> Iterator[str]:
    view = record.view
    yield f"Game over. {f'{view.status}. ' if record.my_team else ''}{view.ending}"
    yield from filter(None, [teams.gunners(record)])
    if view.turn:
        for seat in (record.near, record.far):
            who = record.name(seat) if view.teams else game.who(record, seat)
            yield f"{who}: {game.shooting(record, seat)}."
        choices = [word for kind, word in _AFTER_A_GAME.items() if record.action(kind)]
        yield f"You can type {' or '.join(filter(None, [', '.join(choices), 'lobby']))}."
