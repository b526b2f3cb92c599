"""Sentences about the lobby, the standings and tournaments."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import get_args

from battleship_client.session.events import LobbyChanged
from battleship_client.session.session import Session
from battleship_client.words import rules
from battleship_shared.address import UnreadableAddress, parse_address
from battleship_shared.lobby import (
    Bracket,
    Format,
    NightAward,
    Omitted,
    Outcome,
    Pairing,
    PastGame,
    SshDoor,
    Standing,
    Table,
)
from battleship_shared.text import count, listed
from battleship_shared.view import Reason

FORMATS: dict[Format, str] = {"knockout": "Knockout", "round-robin": "Round robin"}
TIE_BREAKS = "Ties go to wins among those level, then the fewest shots in a win, then the draw."
HOST_STOPPED = "The host has stopped the server. Every game is saved for when it is back."
PAUSED = "The host has paused the night. Clocks and new pairings wait; moves are still allowed."
NO_WAY_IN = "Nobody else can join this server."
ON_REMOVING = "They forfeit their games, and cannot use that name until you release it."
ON_NEW_NIGHT = "Tonight's standings start again from nothing. Those of all time stay."
NEW_NIGHT = "A new night has begun."
NO_STANDINGS = "No game between people has been won yet."
LINK_TERMS = "It works once, for ten minutes. Whoever uses it plays as you."
ON_RULING = "A game under way ends at once. A voided tournament game is played again."


def format_title(format: str) -> str:
    """A newer server's format goes by the name that the server gives it."""
    return next((title for name, title in FORMATS.items() if name == format), format)


def tournament_title(bracket: Bracket) -> str:
    return f"{format_title(bracket.format)} {bracket.tournament}"


def invitation(address: str) -> list[str]:
    lines = [f"Guests type: battleship join {address}"]
    with suppress(UnreadableAddress):
        lines.append(f"New guests and the wall display: {parse_address(address).page}")
    return lines


def ssh_invitation(door: SshDoor | None) -> list[str]:
    return [f"With SSH: {door.command}", f"Its fingerprint: {door.fingerprint}"] if door else []


def ways_in(session: Session) -> list[str]:
    """An SSH guest has installed nothing, and is told of no command of ours."""
    lobby = session.lobby
    installed = [] if session.plan.is_guest else invitation(lobby.address)
    return [f"In a browser: {session.play_page()}", *installed, *ssh_invitation(lobby.ssh)]


def ways_to_link(code: str, session: Session) -> list[str]:
    command = f"In a terminal: battleship join {session.lobby.address} --link {code}"
    installed = [] if session.plan.is_guest else [command]
    return [f"In a browser: {session.play_page(link=code)}", *installed]


def left_out(omitted: Omitted) -> str:
    """What a crowded lobby had no room for, but for its players and standings."""
    numbers = {"table": omitted.tables, "game": omitted.games, "tournament": omitted.tournaments}
    parts = [count(number, f"more {noun}") for noun, number in numbers.items() if number]
    return f"And {listed(parts)}." if parts else ""


def stopping_warning(guests: list[str]) -> str:
    if not guests:
        return ""
    return (
        f"{listed(guests)} {'are' if guests[1:] else 'is'} still playing here, and quitting "
        "stops the server. Every game is saved, and goes on when you host again."
    )


def renamed(name: str) -> str:
    return f"You are now {name}."


def removed(name: str) -> str:
    return f"{name} is removed."


def released(name: str) -> str:
    return f"For 15 minutes, the next person to join as {name} gets that name and seat."


def on_releasing(name: str) -> str:
    return f"Whoever next joins as {name} takes over that seat, so be sure who is asking."


def award(won: NightAward) -> str:
    return f"{won.title}: {won.name}, {won.detail}."


def crowning(bracket: Bracket) -> str:
    name = format_title(bracket.format).lower()
    return f"{bracket.champion} is the champion of {name} {bracket.tournament}!"


def matchup(table: Table) -> str:
    return " v ".join(table.players)


def challenge(table: Table) -> str:
    return f"{table.players[0]} challenges you to {rules.summary(table.rules, table.clock)}."


def past_game(game: PastGame) -> str:
    one, other = game.players
    outcome = f"{one} v {other}, cancelled"
    if game.winner:
        outcome = f"{game.winner} beat {other if game.winner == one else one}"
    notes = [rules.title(game.rules)]
    if game.reason not in get_args(Reason):
        notes.append(game.reason)
    with suppress(OverflowError, OSError, ValueError):
        notes.append(time.strftime("%d %b %H:%M", time.localtime(game.ended_at)))
    return f"{outcome} ({', '.join(notes)})"


def head_to_head(row: Standing) -> str:
    return ", ".join(f"{other.wins}–{other.losses} v {other.name}" for other in row.against)


def progress(bracket: Bracket) -> str:
    if bracket.champion:
        return f"won by {bracket.champion}"
    state = "under way" if bracket.started else "open"
    return f"{state}, {count(len(bracket.entrants), 'entrant')}"


def round_name(bracket: Bracket, round: int) -> str:
    if bracket.format != "knockout":
        return f"Round {round}"
    names = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}
    return names.get(bracket.pairings[-1].round - round, f"Round {round}")


def unfamiliar_outcome(pair: Pairing) -> str | None:
    return None if pair.outcome in get_args(Outcome) else pair.outcome


def pairing(pair: Pairing) -> str:
    if not any(pair.players):
        return "The players are not known yet."
    one, other = (
        name or "an opponent to come" for name in sorted(pair.players, key=lambda n: not n)
    )
    if pair.outcome == "bye":
        return f"{one} has a bye."
    unfamiliar = f" ({pair.outcome})" if unfamiliar_outcome(pair) else ""
    if pair.winner:
        how = " by forfeit" if pair.outcome == "forfeit" else unfamiliar
        return f"{pair.winner} beat {other if pair.winner == one else one}{how}."
    if unfamiliar:
        return f"{one} v {other}{unfamiliar}."
    return f"{one} is playing {other} in {pair.game}." if pair.game else f"{one} will play {other}."


def headlines(change: LobbyChanged) -> Iterator[str]:
    """News that matters wherever the player is, but for a new champion."""
    if change.after.paused != change.before.paused:
        yield PAUSED if change.after.paused else "The pause is over. Clocks are running."
    if change.after.address != change.before.address:
        yield f"The server has moved. Guests now join at {change.after.address}"
    earlier = {bracket.tournament: bracket for bracket in change.before.tournaments}
    for bracket in change.after.tournaments:
        was, name = earlier.get(bracket.tournament), format_title(bracket.format).lower()
        if not was and not bracket.champion:
            yield f"{bracket.organiser} has opened a {name} tournament, {bracket.tournament}."
        elif was and bracket.started and not was.started:
            yield f"The {name} {bracket.tournament} has started."
        elif was:
            for swap in bracket.substitutions[len(was.substitutions) :]:
                yield f"{swap.by} comes in for {swap.name} in {name} {bracket.tournament}."

    still_listed = {bracket.tournament for bracket in change.after.tournaments}
    for code, was in earlier.items():
        if code not in still_listed and not was.champion and not change.after.omitted.tournaments:
            yield f"The {format_title(was.format).lower()} {code} is called off."
