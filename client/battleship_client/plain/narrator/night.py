"""What happens in the lobby and the chat, as sentences."""

from collections.abc import Iterator

from battleship_client.session.calls_to_play import LeaveYourPractice, calls
from battleship_client.session.events import LobbyChanged
from battleship_client.session.session import Session
from battleship_client.words import calls_to_play as call_words
from battleship_client.words import night, rules, tournaments
from battleship_shared.lobby import Standing, Table, Wait
from battleship_shared.messages import Chat
from battleship_shared.text import count, listed


def challenge(table: Table) -> str:
    return f"{night.challenge(table)} Type join {table.game} or decline {table.game}."


def open_table(table: Table) -> str:
    terms = rules.summary(table.rules, table.clock)
    return f"{table.players[0]} has an open table: {terms}. Type join {table.game}."


def ranking(rows: tuple[Standing, ...]) -> list[str]:
    return [
        f"{place}. {row.name}: {count(row.wins, 'win')}, {count(row.losses, 'loss', 'losses')}."
        + (f" Fewest shots to win: {row.fewest_shots}." if row.fewest_shots else "")
        + (f" Head to head: {night.head_to_head(row)}." if row.against else "")
        for place, row in enumerate(rows, 1)
    ]


def on_arrival(session: Session) -> Iterator[str]:
    """What a player who has just come has missed."""
    lobby = session.lobby
    if session.plan.mode == "host":
        yield from night.ssh_invitation(lobby.ssh)
    if lobby.announcement:
        yield _announced(lobby.announcement)
    if lobby.paused:
        yield night.PAUSED
    yield from _my_waits(session.night.waits(), session)


def narrate_lobby(change: LobbyChanged, session: Session) -> Iterator[str]:
    yield from map(challenge, change.new_challenges(session.name))
    yield from night.headlines(change)
    yield from _my_waits(change.new_waits, session)
    for bracket in change.newly_won:
        yield from (night.crowning(bracket), *tournaments.podium(bracket))
    # Comings and goings would drown out a game.
    if session.games.unfinished:
        return
    was, now = change.before.here, change.after.here
    for names, verb in ((now - was, "arrived"), (was - now, "left")):
        # The player's own name comes and goes only with a rename.
        if names and session.name not in was ^ now:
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
    if line.announcement:
        return _announced(line.text)
    return f"{line.name} says{'' if line.game else ' in the lobby'}: {line.text}"


def _announced(text: str) -> str:
    return f"The host announces: {text}"


def _my_waits(waits: list[Wait], session: Session) -> Iterator[str]:
    practice = next((c for c in calls(session) if isinstance(c, LeaveYourPractice)), None)
    for wait in waits:
        if practice and wait.game == practice.game:
            news, deadline = call_words.describe(practice), call_words.practice_deadline(practice)
            yield f"{news} Type go to play it, with no loss recorded here. {deadline}".strip()
        elif session.name in (wait.name, wait.opponent):
            yield tournaments.wait(wait, session.name)
