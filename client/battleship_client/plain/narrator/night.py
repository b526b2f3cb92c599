"""What happens in the lobby and the chat, as sentences."""

from collections.abc import Iterator

from battleship_client.session.events import LobbyChanged
from battleship_client.session.session import Session
from battleship_client.words import night, rules
from battleship_shared.lobby import Table
from battleship_shared.messages import Chat
from battleship_shared.text import listed


def challenge(table: Table) -> str:
    return f"{night.challenge(table)} Type join {table.game} or decline {table.game}."


def open_table(table: Table) -> str:
    terms = rules.summary(table.rules, table.clock)
    return f"{table.players[0]} has an open table: {terms}. Type join {table.game}."


def narrate_lobby(change: LobbyChanged, session: Session) -> Iterator[str]:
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


def said(line: Chat) -> str:
    return f"{line.name} says{'' if line.game else ' in the lobby'}: {line.text}"
