"""What a host may do that concerns no one game or tournament."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from battleship_server.night.frames import entries
from battleship_server.night.frames.actions import official
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_server.storage import hosts, players
from battleship_shared.guidance import Action
from battleship_shared.text import possessive

ON_ERASING = (
    "The name and its chat are erased, its devices are signed out, and any game is lost. "
    "Opponents keep their results, against a former player. It cannot be undone."
)
_MOST_PEOPLE_TO_MANAGE = 100


def host_actions(night: NightState, viewer: Viewer) -> Iterator[Action]:
    if night.time.paused:
        yield official("resume", "Start the clocks again", None, "The clocks are running.")
    else:
        yield official("pause", "Pause all clocks", None, "The clocks are stopped.")
    yield official("announce", "Announce", None, "Everyone has been told.")
    if night.spotlight.check_pin(None):
        yield official("feature", "Let the TV choose the game", None, "The TV is choosing again.")
    yield _new_night(night)
    yield official("host_link", "Make a phone a host", None, None)
    yield from _on_devices(night, viewer)
    yield from _on_people(night, viewer)


def _new_night(night: NightState) -> Action:
    if arena := night.tournaments.running_arena:
        warning = f"A new night would split the arena's games in two. {entries.ON_FINISHING}"
        title, done = "Finish the arena before a new night", "You can start a new night now."
        finishing = official("finish", title, warning, done, tournament=arena.code)
        return replace(finishing, kind="new_night")
    warning = "Tonight's standings and chat start again from nothing. Past results are kept."
    return official("new_night", "Start a new night", warning, "A new night has begun.")


def _on_devices(night: NightState, viewer: Viewer) -> Iterator[Action]:
    devices = hosts.devices(night.db)
    for device, owner, since in devices:
        whose = possessive(night.directory.name_in_sentence(owner))
        day = time.strftime("%d %b", time.localtime(since))
        title = f"Stop {whose} phone hosting (since {day})"
        warning = "It stays signed in, but is a host no longer."
        if device == viewer.device:
            title, warning = "Stop this phone hosting", "You will lose the host's controls here."
            if not devices[1:]:
                warning += " No other phone is a host, so only the host's computer can undo it."
        yield official("revoke", title, warning, "That phone is a host no longer.", device=device)


def _on_people(night: NightState, viewer: Viewer) -> Iterator[Action]:
    for player in islice(_people(night, viewer), _MOST_PEOPLE_TO_MANAGE):
        named, name = night.directory.name_in_sentence(player.id), player.name
        erasing = official(
            "forget",
            f"Erase {possessive(named)} name and chat",
            ON_ERASING,
            "It is erased.",
            name=name,
        )
        yield erasing
        if player.removed:
            warning = f"{named} can come back, from a device that was signed in."
            yield official(
                "release", f"Let {named} back in", warning, f"{named} can come back.", name=name
            )
            continue
        warning = "They lose any game that they are in, and cannot come back until you let them."
        removing = official("remove", f"Remove {named}", warning, f"{named} is removed.", name=name)
        erasing = replace(erasing, title="Remove, and erase name and chat")
        yield replace(removing, alternative=erasing)


def _people(night: NightState, viewer: Viewer) -> Iterator[players.Player]:
    """Those whom the host may want to name, the likeliest first."""
    entrants = (player for it in night.tournaments.unfinished for player in it.entrants)
    gone = *reversed(night.roster.left_at), *players.newest(night.db, _MOST_PEOPLE_TO_MANAGE)
    known = chain(night.roster.online, night.matches.seated, entrants, gone)
    people = (night.directory[id] for id in dict.fromkeys(known) if id != viewer.id)
    return (it for it in people if it.is_person and not it.is_forgotten)
