"""Every event, as a sentence."""

from collections.abc import Iterator

from battleship_client.plain import boards
from battleship_client.session.events import Event, GameChanged, LinkChanged, LobbyChanged
from battleship_client.session.record import Record
from battleship_client.session.session import Session
from battleship_client.words import game, night, rules
from battleship_shared.lobby import Table
from battleship_shared.messages import Chat, ChatHistory, Progress
from battleship_shared.text import count, listed


def narrate(event: Event, session: Session) -> Iterator[str]:
    match event:
        case LinkChanged(online=True):
            yield "You are connected again."
        case LinkChanged():
            yield "The connection is lost, so you are offline. Reconnecting; your game is safe."
        case GameChanged(before=None) | GameChanged(seats_me=True):
            yield from introduce(event.after)
        case GameChanged(before=Record() as before):
            news = list(_changes(event, before, event.after))
            if news and event.after.is_mine and event.after is not session.game:
                yield f"In your earlier game, {before.code}:"
            yield from news
        case LobbyChanged():
            yield from _lobby_news(event, session)
        case Chat():
            yield _said(event)
        case ChatHistory():
            yield from map(_said, event.lines)
        case Progress() if event.done % 20 == 0:
            yield f"Reviewing turn {event.done + 1} of {event.total}."


def introduce(record: Record) -> Iterator[str]:
    view = record.view
    players = " v ".join(player.name for player in view.players)
    event = f", in tournament {view.tournament}" if view.tournament else ""
    yield f"Game {record.code}{event}: {players}. Rules: {rules.summary(view.rules, view.clock)}."
    if view.turn:
        yield f"{count(view.turn, 'turn')} played. Type board or status to see where things stand."
        yield from (game.volley(record, volley) for volley in view.volleys[-2:])
    yield from (f"{player.name} is offline." for player in view.players if not player.online)
    if record.is_over:
        yield from _ending(record)
    elif view.phase == "waiting" or not record.must_place:
        yield _next_step(record)


def challenge(table: Table) -> str:
    return f"{night.challenge(table)} Type join {table.game} or decline {table.game}."


def open_table(table: Table) -> str:
    terms = rules.summary(table.rules, table.clock)
    return f"{table.players[0]} has an open table: {terms}. Type join {table.game}."


def _changes(change: GameChanged, before: Record, after: Record) -> Iterator[str]:
    was, now = before.view, after.view
    others = [seat for seat in range(len(now.players)) if seat != now.you]
    for seat in others:
        yield from _player_news(before, after, seat)
    if now.fleet and after.is_ready and (now.fleet != was.fleet or not before.is_ready):
        yield f"You are ready, with {boards.fleet(now.rules, now.fleet)}"
        if after.is_placing:
            yield _next_step(after)
    if before.is_placing and now.phase == "battle":
        yield "The battle begins."
    yield from (game.volley(after, volley) for volley in now.volleys[was.turn :])
    yield from filter(None, [game.clock_warning(change)])
    if now.phase == "battle" and (was.phase, was.turn) != (now.phase, now.turn):
        yield _next_step(after)
    if after.is_over and (change.ends_it or (was.winner, was.reason) != (now.winner, now.reason)):
        yield from _ending(after)
    for seat, shown in enumerate(now.revealed):
        if shown and not was.revealed[seat]:
            shows = "You show your" if seat == now.you else f"{after.name(seat)} shows their"
            yield f"{shows} fleet: {boards.fleet(now.rules, shown)}"


def _player_news(before: Record, after: Record, seat: int) -> Iterator[str]:
    player = after.view.players[seat]
    if seat >= len(before.view.players):
        yield f"{player.name} has joined the game."
        return
    earlier = before.view.players[seat]
    if player.online and not earlier.online:
        yield f"{player.name} is back online."
    if earlier.online and not player.online:
        claim = f" After {after.claim_in} seconds you may type claim to win, or keep waiting."
        yield f"{player.name} is offline.{'' if after.claim_in is None else claim}"
    if player.ready != earlier.ready:
        yield f"{player.name} is {'ready' if player.ready else 'rearranging their fleet'}."
    if after.view.rematch[seat] and not before.view.rematch[seat] and not after.view.next:
        yield f"{player.name} wants a rematch.{' Type rematch to accept.' * after.is_mine}"


def _next_step(record: Record) -> str:
    hurry = record.is_my_turn and record.time_left is not None
    return game.waiting_for(record) + (f" You have {record.time_left} seconds." if hurry else "")


def _ending(record: Record) -> Iterator[str]:
    view = record.view
    yield f"Game over. {game.result(record)}"
    if view.turn:
        for seat in (record.near, record.far):
            yield f"{game.who(record, seat)}: {game.accuracy(record, seat)}."
        choices = ["reveal"] * record.is_mine + ["rematch"] * bool(
            record.opponent and not view.tournament
        )
        yield f"You can type {', '.join([*choices, 'review'])} or lobby."


def _lobby_news(change: LobbyChanged, session: Session) -> Iterator[str]:
    yield from map(challenge, night.new_challenges(change, session.name))
    yield from night.headlines(change)
    # Comings and goings would drown out a game.
    if session.unfinished_game:
        return
    was, now = change.before.here, change.after.here
    for names, verb in ((now - was, "arrived"), (was - now, "left")):
        if names:
            yield f"{listed(sorted(names))} {verb}."
    tables = {table.game for table in change.before.tables}
    for table in change.after.tables:
        if table.game not in tables and not table.invited:
            yield open_table(table)
    games = {table.game for table in change.before.games}
    for table in change.after.games:
        if table.game not in games and session.name not in table.players:
            yield f"{night.matchup(table)} has begun. Type watch {table.game} to follow it."


def _said(line: Chat) -> str:
    return f"{line.name} says{'' if line.game else ' in the lobby'}: {line.text}"
