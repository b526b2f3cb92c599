"""What happens in the lobby and the chat, as sentences."""

from collections.abc import Iterator

from battleship_client.model.brackets import is_live
from battleship_client.session.actions import next_game
from battleship_client.session.events import LobbyChanged
from battleship_client.session.session import Session
from battleship_client.words import night
from battleship_client.words.game import counting_down
from battleship_shared.guidance import Action, Notice
from battleship_shared.lobby import Bracket, Placing, Standing, Table
from battleship_shared.messages import Chat
from battleship_shared.text import listed

_PLACES = ("First", "Second", "Third")


def notice_line(notice: Notice, session: Session) -> str:
    """A notice, with the lines that answer it."""
    if notice.label:
        return f"{notice.label}: {notice.text}"
    text = counting_down(notice, session.night.elapsed)
    answers = [_line_for(action) for action in notice.actions if action.kind != "dismiss"]
    return f"{text} Type {' or '.join(answers)}." if answers else text


def _line_for(action: Action) -> str:
    if action.kind == "leave_practice":
        return "go to play it, with no loss recorded here"
    return " ".join(map(str, action.command.values()))


def podium(bracket: Bracket) -> list[str]:
    steps = zip(_PLACES, bracket.podium, strict=False)
    return [f"{place}: {listed(list(names))}." for place, names in steps if names]


def open_table(table: Table) -> str:
    return f"{table.players[0]} is waiting for an opponent: {table.terms}. Type join {table.game}."


def ranking(rows: tuple[Standing, ...]) -> list[str]:
    return [
        f"{row.place}. {_tally(row)}"
        + (f" {_sentence(row.tiebreak)}" if row.tiebreak else "")
        + f" {night.fewest_shots(row)}".rstrip()
        for row in rows
    ]


def placings(bracket: Bracket) -> Iterator[str]:
    for row in bracket.table:
        remarks = filter(None, [row.tiebreak if bracket.over else None, row.note, row.state])
        yield " ".join([f"{row.place}. {_tally(row)}", *map(_sentence, remarks)])


def your_place(bracket: Bracket, session: Session, *, prompts: bool = True) -> str:
    """Where an entrant stands and what is next, with the line that asks for it."""
    left = night.time_left(bracket, session) if bracket.started else ""
    parts = [bracket.yours, left and f"{left}."]
    if prompts and next_game(session) in bracket.actions:
        parts.append("Press Enter, or type again, for your next game.")
    return " ".join(filter(None, parts))


def _tally(row: Standing | Placing) -> str:
    return f"{row.name}: {night.tally(row)}."


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def unseated(session: Session) -> str:
    return f"{session.unseated} {night.STILL_SERVING} Type here to play here again."


def on_arrival(session: Session) -> Iterator[str]:
    """What a player who has just come has missed."""
    lobby = session.lobby
    if session.plan.mode == "host":
        yield from night.ssh_invitation(lobby.ssh)
    # The lobby's listing and the game's introduction tell of the rest.
    for notice in session.night.notices:
        is_listed = notice.pressing or notice.kind == "team_battle"
        if not is_listed or (notice.actions and session.games.unfinished):
            yield notice_line(notice, session)


def narrate_lobby(change: LobbyChanged, session: Session) -> Iterator[str]:
    for notice in change.new_notices:
        if not _is_told_by_its_game(notice, session):
            yield notice_line(notice, session)
        elif notice.style == "news":
            session.dismiss(notice)
        if notice.kind == "champion" and (bracket := session.night.bracket(notice.tournament)):
            yield from podium(bracket)
    yield from night.headlines(change)
    # Comings and goings would drown out a game.
    if (record := session.games.unfinished) and record.opponent:
        return
    yield from _new_places(change, session)
    was, now = change.before.here, change.after.here
    for names, verb in ((now - was, "arrived"), (was - now, "left")):
        # The player's own name comes and goes only with a rename.
        if names and session.name not in was ^ now:
            yield f"{listed(sorted(names))} {verb}."
    tables = {table.game for table in change.before.tables}
    for table in change.after.tables:
        if table.game not in tables and table in session.open_tables:
            yield open_table(table)
    games = {table.game for table in change.before.games}
    for table in change.after.games:
        if table.game not in games and session.name not in table.players:
            yield f"{table.title} has begun. Type watch {table.game} to follow it."


def chat_line(line: Chat) -> str:
    return f"{line.name} says{'' if line.game else ' in the lobby'}: {line.text}"


def _new_places(change: LobbyChanged, session: Session) -> Iterator[str]:
    """Say where the player now stands in each tournament, offering the next game only once."""
    before = [it for it in change.before.tournaments if _is_between_games(it, session.name)]
    known = {it.tournament: it.yours for it in before}
    offered = [action for it in before for action in it.actions]
    for it in change.after.tournaments:
        if _is_between_games(it, session.name) and it.yours != known.get(it.tournament):
            yield your_place(it, session, prompts=next_game(session) not in offered)


def _is_between_games(bracket: Bracket, name: str | None) -> bool:
    """Whether the player is an entrant with no game on, as far as the tournament knows."""
    is_playing = any(is_live(it) and name in it.players for it in bracket.pairings)
    return bool(bracket.yours) and not is_playing


def _is_told_by_its_game(notice: Notice, session: Session) -> bool:
    if not (record := session.games.records.get(notice.game or "")) or not record.is_mine:
        return False
    return notice.pressing or bool(record.view.ending and record.view.ending in notice.text)
