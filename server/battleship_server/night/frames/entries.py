"""Where a viewer stands in a tournament, and what they may do as an entrant or its organiser."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Tournament
from battleship_server.night.frames.actions import action, may
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_shared.guidance import Action
from battleship_shared.rules import LEVELS
from battleship_shared.text import count, listed

_MOST_NAMED = 32
_FORFEITS = "any game under way and all that are left, and cannot come back in."


def is_still_in(it: Tournament, player: PlayerId | None) -> bool:
    if player is None or player not in it.entrants or player in it.withdrawn or it.is_over:
        return False
    return not it.format.is_beaten(it, player)


def standing_of(night: NightState, viewer: Viewer, it: Tournament) -> str | None:
    if viewer.id not in it.entrants or it.is_over:
        return None
    if not is_still_in(it, viewer.id):
        return "You have withdrawn." if viewer.id in it.withdrawn else "You are out of this one."
    if it.started:
        return "You are in. Each game opens by itself when it is ready."
    starter = "You" if viewer.id == it.organiser else night.directory.named(it.organiser)
    return f"You are in. {starter} will start it."


def actions(night: NightState, viewer: Viewer, it: Tournament) -> Iterator[Action]:
    yield from own_actions(night, viewer, it)
    if may(night.organising.check_call_off, viewer, it):
        yield from _organisers(night, viewer, it)


def own_actions(night: NightState, viewer: Viewer, it: Tournament) -> Iterator[Action]:
    if may(night.organising.check_enter, viewer, it):
        title = "Enter late" if it.started else "Enter"
        yield action("enter", title, _on_entering(night, it), tournament=it.code)
    if is_still_in(it, viewer.id) and may(
        night.organising.check_withdraw, viewer, it, viewer.player
    ):
        warning = f"You forfeit {_FORFEITS}" if it.started else None
        yield action("withdraw", "Withdraw", warning, tournament=it.code)


def _organisers(night: NightState, viewer: Viewer, it: Tournament) -> Iterator[Action]:
    organising, offer = night.organising, partial(action, tournament=it.code)
    if may(organising.check_start, viewer, it):
        yield offer("start", "Start", _on_starting(night, viewer, it))
    if may(partial(organising.check_enter, computer=True), viewer, it):
        for level, described in LEVELS.items():
            adding = offer(
                "enter", f"Add {described.title}", _on_entering(night, it), computer=level
            )
            yield replace(adding, kind="add_computer")

    playing = {player for pairing in it.pairings if pairing.is_live for player in pairing.players}
    for player in it.entrants:
        name, named = night.directory.name(player), night.directory.named(player)
        if is_still_in(it, player) and may(organising.check_withdraw, viewer, it, player):
            warning = f"{named} forfeits {_FORFEITS}" if it.started else f"{named} can enter again."
            yield replace(offer("withdraw", f"Withdraw {named}", warning, name=name), kind="drop")
        if may(organising.check_substitute, viewer, it, player):
            afresh = " The one under way starts afresh." if player in playing else ""
            warning = f"The newcomer plays the rest of {named}'s games.{afresh}"
            yield offer("substitute", f"Replace {named}", warning, name=name)

    warning = "The entries are dropped."
    if it.started:
        live = count(len(playing) // 2, "game")
        warning = f"That cancels {live} under way, and nobody is champion. Finished games stand."
    yield offer("call_off", "Call it off", warning)


def _on_entering(night: NightState, it: Tournament) -> str | None:
    return it.format.check_late_entry(it, night.tournaments.has_begun(it)) if it.started else None


def _on_starting(night: NightState, viewer: Viewer, it: Tournament) -> str:
    names = list(map(night.directory.named, it.entrants[:_MOST_NAMED]))
    if others := len(it.entrants) - len(names):
        names.append(count(others, "other"))
    field = f"Entered: {listed(names)}."
    return field if viewer.id in (None, *it.entrants) else f"You have not entered. {field}"
