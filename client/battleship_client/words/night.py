"""Sentences about the lobby, the standings and tournaments."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress

from battleship_client.session.events import LobbyChanged
from battleship_client.session.session import Session
from battleship_client.words.game import counting_down, minutes
from battleship_shared.address import UnreadableAddress, parse_address
from battleship_shared.badges import REACTIONS
from battleship_shared.commands import AskStandings
from battleship_shared.lobby import (
    Bracket,
    HeadToHead,
    NightAward,
    Omitted,
    PastGame,
    PastNight,
    PastTournament,
    Placing,
    SshDoor,
    Standing,
    Wait,
)
from battleship_shared.replies import OwnRecord
from battleship_shared.text import count, listed

HOST_STOPPED = "The host has stopped hosting. Every game is saved for when they are back."
REACTIONS_BY_WORD = dict(
    zip(("clap", "fire", "gasp", "laugh", "cry", "party"), REACTIONS, strict=True)
)
WHEN_DOES_IT_END = "When does it end? Such as 22:30"
UNTIL_A_TIME = "Until a time of day"
NO_WAY_IN = "Nobody else can join here."
NO_STANDINGS = "No game between people has been won yet."
STILL_SERVING = "Everyone can play on for as long as this terminal is open."
HOST_LINK_TERMS = "It works once, for ten minutes. Whoever opens it gets the host's controls."
LINK_TERMS = "It works once, for ten minutes. Whoever uses it plays as you."


def tournament_title(bracket: Bracket | PastTournament) -> str:
    """Its title and code, for where the code is to be typed."""
    return f"{bracket.title} {bracket.tournament}"


def time_left(bracket: Bracket, session: Session) -> str:
    """How long an arena will last or has left, in words."""
    if bracket.time_left and not bracket.started:
        return f"{duration(bracket.time_left)} to play"
    return countdown(session.night.time_to_bell(bracket), is_paused=bracket.paused)


def countdown(seconds: float | None, *, is_paused: bool) -> str:
    if seconds is None:
        return ""
    if not seconds:
        return "Time is up"
    return f"{minutes(math.ceil(seconds))} left{', paused' if is_paused else ''}"


def duration(seconds: float) -> str:
    return count(math.ceil(seconds / 60), "minute")


def progress(bracket: Bracket, session: Session) -> str:
    return ", ".join(filter(None, [bracket.status, time_left(bracket, session)]))


def invitation(address: str) -> list[str]:
    lines = [f"Guests type: battleship join {address}"]
    with suppress(UnreadableAddress):
        lines.append(f"New guests and the TV: {parse_address(address).page}")
    return lines


def ssh_invitation(door: SshDoor | None) -> list[str]:
    return [f"With SSH: {door.command}"] if door else []


def ssh_fingerprint(door: SshDoor | None) -> list[str]:
    """The SSH door's fingerprint, which `ssh` asks a newcomer to check."""
    return [f"Its fingerprint: {door.fingerprint}"] if door else []


def ways_in(session: Session) -> list[str]:
    """The ways to join. An SSH guest has installed nothing, so is not told of our command."""
    lobby = session.lobby
    installed = [] if session.plan.is_guest else invitation(lobby.address)
    return [f"In a browser: {session.play_page()}", *installed, *ssh_invitation(lobby.ssh)]


def ways_to_link(code: str, session: Session) -> list[str]:
    command = f"In a terminal: battleship join {session.lobby.address} --link {code}"
    installed = [] if session.plan.is_guest else [command]
    return [f"In a browser: {session.play_page(link=code)}", *installed]


def left_out(omitted: Omitted) -> str:
    """How many tables, games and tournaments the lobby leaves out."""
    numbers = {
        "open game": omitted.tables,
        "game": omitted.games,
        "tournament": omitted.tournaments,
    }
    parts = [count(number, f"more {noun}") for noun, number in numbers.items() if number]
    return f"And {listed(parts)}." if parts else ""


def stopping_warning(session: Session) -> str:
    if session.unseated:
        who = "People may still be"
    elif guests := session.guests_playing:
        who = f"{listed(guests)} {'are' if guests[1:] else 'is'} still"
    else:
        return ""
    return (
        f"{who} playing here, and quitting stops their games. Every game is saved, and goes "
        "on when you host again."
    )


def renamed(name: str) -> str:
    return f"You are now {name}."


def award(won: NightAward) -> str:
    return f"{won.title}: {won.name}, {won.detail}."


def past_game(game: PastGame) -> str:
    ended = time.strftime("%d %b %H:%M", time.localtime(game.ended_at))
    return (
        f"{game.title} ({game.terms}, {ended}){f'. {game.note}'.rstrip('.') if game.note else ''}"
    )


def past_night(it: PastNight) -> str:
    return "Tonight" if it.is_tonight else it.label


def result_files(session: Session, asked: AskStandings) -> list[str]:
    """Where those standings, and their games, are to be had for a spreadsheet."""
    query = f"night={asked.night}" if asked.night else f"span={asked.span}"
    with suppress(UnreadableAddress):
        page = parse_address(session.lobby.address).page
        return [f"{page}api/{name}.csv?{query}" for name in ("standings", "games")]
    return []


def fewest_shots(row: Standing) -> str:
    small = row.fewest_shots_small and f"{row.fewest_shots_small} on the small board"
    records = [str(it) for it in (row.fewest_shots, small) if it]
    return f"Fewest shots to win: {listed(records)}." if records else ""


def tally(row: Standing | Placing | HeadToHead) -> str:
    return f"{count(row.wins, 'win')}, {count(row.losses, 'loss', 'losses')}"


def own_record(own: OwnRecord) -> Iterator[str]:
    for trend in own.trends:
        yield f"{trend.title}: {trend.verdict.lower()}."
        yield f"  From the oldest game to the latest: {', '.join(map(str, trend.values))}."
    for whom, row in (("people", own.record), ("the computer", own.computer_record)):
        yield f"Against {whom}: {tally(row)}. {fewest_shots(row)}".strip()
        yield from (f"  {other.name}: {tally(other)}." for other in row.against)


def wait(awaited: Wait, elapsed: float) -> str:
    if awaited.time_left:
        return counting_down(awaited, elapsed)
    return f"{awaited.text} ({minutes(int(awaited.waited + elapsed))} so far)"


def headlines(change: LobbyChanged) -> Iterator[str]:
    """The changes that matter wherever the player is, and that no notice tells of."""
    if change.before.paused and not change.after.paused:
        yield "The pause is over. Clocks are running."
    if change.after.address != change.before.address:
        yield f"The host's address has changed. Guests now join at {change.after.address}"
