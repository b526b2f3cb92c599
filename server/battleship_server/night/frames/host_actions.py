"""What a host may do that concerns no one game or tournament."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from battleship_server.engine.moves import PlayerId
from battleship_server.night.frames import entries
from battleship_server.night.frames.actions import action, official
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_server.storage import hosts, players
from battleship_shared.guidance import Action

_MOST_PEOPLE_TO_MANAGE = 100


def host_actions(night: NightState, viewer: Viewer) -> Iterator[Action]:
    yield (
        official("resume", "Resume the night")
        if night.time.paused
        else official("pause", "Pause the night")
    )
    yield official("announce", "Announce")
    if night.spotlight.check_pin(None):
        yield official("feature", "Let the TV choose the game")
    yield _new_night(night)
    yield official("host_link", "Make a phone a host")
    for device, owner, since in hosts.devices(night.db):
        day = time.strftime("%d %b", time.localtime(since))
        title = f"Revoke {night.directory.name_in_sentence(owner)}'s device, a host since {day}"
        yield official(
            "revoke", title, "It stays signed in, but is a host no longer.", device=device
        )
    yield from _on_people(night, viewer)


def _new_night(night: NightState) -> Action:
    if arena := night.tournaments.running_arena:
        warning = f"A new night would split the arena's games in two. {entries.ON_FINISHING}"
        title = "Finish the arena before a new night"
        return replace(official("finish", title, warning, tournament=arena.code), kind="new_night")
    warning = "Tonight's standings start again from nothing. Those of all time stay."
    return official("new_night", "Start a new night", warning)


def _on_people(night: NightState, viewer: Viewer) -> Iterator[Action]:
    for player in islice(_people(night, viewer), _MOST_PEOPLE_TO_MANAGE):
        named = night.directory.name_in_sentence(player.id)
        yield (erasing := replace(forgetting(night, player.id), official=True))
        if player.removed:
            warning = f"{named} can come back, from a device that was signed in."
            yield official("release", f"Let {named} back", warning, name=player.name)
            continue
        warning = "They forfeit their games, and cannot come back until you let them."
        erasing = replace(erasing, title="Remove, and erase name and chat")
        removing = official("remove", f"Remove {named}", warning, name=player.name)
        yield replace(removing, alternative=erasing)


def forgetting(night: NightState, player: PlayerId) -> Action:
    named = night.directory.name_in_sentence(player)
    warning = (
        f"That erases the name {named}, with its chat and devices, and forfeits any game. "
        "Opponents keep their results, against a former player. It cannot be undone."
    )
    return action("forget", f"Forget {named}", warning, name=night.directory.name(player))


def _people(night: NightState, viewer: Viewer) -> Iterator[players.Player]:
    """Those whom the host may want to name, the likeliest first."""
    entrants = (player for it in night.tournaments.unfinished for player in it.entrants)
    gone = *reversed(night.roster.left_at), *players.newest(night.db, _MOST_PEOPLE_TO_MANAGE)
    known = chain(night.roster.online, night.matches.seated, entrants, gone)
    people = (night.directory[id] for id in dict.fromkeys(known) if id != viewer.id)
    return (it for it in people if it.is_person and not it.is_forgotten)
