"""Sentences about how a tournament is going, and the questions asked before changing one."""

import math
from collections.abc import Iterable, Iterator

from battleship_client.model.brackets import is_live, resting_on
from battleship_client.words.game import minutes
from battleship_shared.lobby import Bracket, Wait
from battleship_shared.text import count, listed

PLACES = ("First", "Second", "Third")
_REASONS = {"away": "is away", "practising": "is practising", "playing": "is in a game"}
_MOST_NAMED = 32


def wait(awaited: Wait, me: str | None) -> str:
    """Who is awaited, why, and for how long."""
    waiter = "You are" if awaited.opponent == me else f"{awaited.opponent} is"
    times = f"{minutes(int(awaited.waited))} so far"
    if awaited.time_left is not None:
        end = "to forfeit" if awaited.why == "away" else "left"
        times += f", {time_left(awaited)} {end}"
    if awaited.name == me:
        return f"{waiter} waiting for you to finish your game ({times})."
    reason = _REASONS.get(awaited.why, f"is {awaited.why}")
    return f"{waiter} waiting for {awaited.name}, who {reason} ({times})."


def time_left(awaited: Wait) -> str:
    return minutes(math.ceil(awaited.time_left or 0))


def podium(bracket: Bracket) -> list[str]:
    steps = zip(PLACES, bracket.podium, strict=False)
    return [f"{place}: {listed(list(names))}." for place, names in steps if names]


def changes(bracket: Bracket) -> Iterator[str]:
    """How the field differs from the one that was drawn."""
    for swap in bracket.substitutions:
        yield f"{swap.by} came in for {swap.name}."
    if bracket.withdrawn:
        yield f"{listed(list(bracket.withdrawn))} withdrew."


def on_starting(bracket: Bracket, me: str | None) -> str:
    names = list(bracket.entrants[:_MOST_NAMED])
    if others := len(bracket.entrants) - len(names):
        names.append(count(others, "other"))
    field = f"Entered: {listed(names)}."
    return field if me in bracket.entrants or not me else f"You have not entered. {field}"


def on_entering_late(bracket: Bracket) -> str:
    if bracket.format == "knockout":
        return (
            "It has started, so a newcomer takes the empty place beside a bye. "
            "If that player is placing a fleet for the next round, their game is cancelled."
        )
    return "It has started, so everyone gets one more game, against the newcomer."


def on_withdrawing(bracket: Bracket, name: str | None) -> str:
    """With no name, it is the player who withdraws."""
    if not bracket.started:
        return f"{name or 'You'} can enter again."
    who = f"{name} forfeits" if name else "You forfeit"
    return f"{who} any game under way and all that are left, and cannot come back in."


def on_substituting(bracket: Bracket, name: str, newcomer: str) -> str:
    effect = f"{newcomer} plays the rest of {name}'s games."
    if any(is_live(pair) and name in pair.players for pair in bracket.pairings):
        return f"{effect} The one under way starts afresh."
    return effect


def on_overturning(brackets: Iterable[Bracket], game: str) -> str:
    """What else a new result would change, if that is a finished tournament game."""
    for bracket in brackets:
        for pair in bracket.pairings:
            if pair.game == game and pair.winner:
                later = [it for it in resting_on(bracket, pair) if it.game]
                games = [" v ".join(filter(None, it.players)) for it in later]
                effect = f" Changing that cancels {listed(games)}." if games else ""
                return f"{pair.winner} won it.{effect}"
    return ""


def on_calling_off(bracket: Bracket) -> str:
    if not bracket.started:
        return "The entries are dropped."
    live = count(sum(map(is_live, bracket.pairings)), "game")
    return f"That cancels {live} under way, and nobody is champion. Finished games stand."
