"""The lobby as one viewer sees it."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.formats import offered_formats
from battleship_server.night.frames import entries
from battleship_server.night.frames import lobby_budget as budget
from battleship_server.night.frames.actions import action, may
from battleship_server.night.frames.brackets import MOST_PAIRINGS, bracket
from battleship_server.night.frames.notices import notices
from battleship_server.night.frames.tables import table
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_server.storage import hosts, players
from battleship_server.storage import notices as stored
from battleship_shared.guidance import Action
from battleship_shared.lobby import Bracket, Lobby, Omitted, Present, SshDoor, Table

_MOST_PEOPLE_TO_MANAGE = 100


def lobby(night: NightState, viewer: Viewer, address: str, ssh: SshDoor | None) -> Lobby:
    live, online = night.matches.live.values(), night.roster.online
    waiting = [match for match in live if match.game.phase == "waiting"]
    playing = [match for match in live if match.game.phase != "waiting"]
    tonight = night.scoreboard.of("tonight")

    present = budget.fitted((_present(night, it) for it in online), budget.PLAYERS_BYTES)
    tables = _tables(night, viewer, waiting, budget.TABLES_BYTES)
    games = _tables(night, viewer, playing, budget.GAMES_BYTES)
    tournaments = _tournaments(night, viewer)
    standings = budget.fitted_standings(tonight.standings)
    return Lobby(
        address=address,
        revision=night.scoreboard.revision,
        players=present,
        tables=tables,
        games=games,
        tournaments=tournaments,
        standings=standings,
        computer_standings=budget.fitted_standings(tonight.computer_standings),
        ranked_by=tonight.ranked_by,
        awards=tonight.awards,
        paused=night.time.paused,
        announcement=stored.announcement(night.db),
        ssh=ssh,
        omitted=Omitted(
            players=len(online) - len(present),
            tables=len(waiting) - len(tables),
            games=len(playing) - len(games),
            tournaments=len(night.tournaments.current) - len(tournaments),
            standings=len(tonight.standings) - len(standings),
        ),
        formats=offered_formats(len(online)),
        notices=notices(night, viewer),
        actions=budget.fitted(_actions(night, viewer), budget.ACTIONS_BYTES),
    )


def _present(night: NightState, player: PlayerId) -> Present:
    match = night.matches.seated.get(player)
    return Present(night.directory.name(player), match.code if match else None)


def _tables(
    night: NightState, viewer: Viewer, matches: list[Match], room: int
) -> tuple[Table, ...]:
    """Oldest first. Challenges and tournament games are the last to be left out."""
    wanted = sorted(matches, key=lambda match: not (match.setup.invited or match.setup.tournament))
    kept = {it.game: it for it in budget.fitted((table(night, viewer, m) for m in wanted), room)}
    return tuple(kept[match.code] for match in matches if match.code in kept)


def _tournaments(night: NightState, viewer: Viewer) -> tuple[Bracket, ...]:
    """Whole if they all fit. Otherwise in outline, and the finished ones are the first to go."""
    current = night.tournaments.current
    finished = (it for it in reversed(current.values()) if it.is_over)
    wanted = [*night.tournaments.unfinished, *finished]
    for crowded in (False, True):
        outline = (crowded or len(it.pairings) > MOST_PAIRINGS for it in wanted)
        shown = map(partial(bracket, night, viewer), wanted, outline)
        kept = {it.tournament: it for it in budget.fitted(shown, budget.TOURNAMENTS_BYTES)}
        if len(kept) == len(wanted):
            break
    return tuple(kept[code] for code in current if code in kept)


def _actions(night: NightState, viewer: Viewer) -> Iterator[Action]:
    """The first is what a guest who has just come most likely wants."""
    for tournament in reversed(night.tournaments.unfinished):
        yield from (
            it for it in entries.own_actions(night, viewer, tournament) if it.kind == "enter"
        )
    if viewer.id and may(night.seating.check_free, viewer.id):
        yield from (action("quick", "Find a game"), action("create", "New game"))
    if viewer.id and may(night.seating.check_may_move, viewer.id):
        yield replace(action("create", "Challenge someone"), kind="challenge")
    if viewer.id and may(night.organising.check_room, viewer):
        yield action("tournament", "New tournament")
    if viewer.id:
        yield replace(_forgetting(night, viewer.id), kind="forget_me", title="Forget me")
    if not viewer.is_host:
        return

    yield (
        action("resume", "Resume the night")
        if night.time.paused
        else action("pause", "Pause the night")
    )
    yield action("announce", "Announce")
    yield _new_night(night)
    yield action("host_link", "Make a phone a host")
    for device, owner, since in hosts.devices(night.db):
        day = time.strftime("%d %b", time.localtime(since))
        title = f"Revoke {night.directory.named(owner)}'s device, a host since {day}"
        yield action("revoke", title, "It stays signed in, but is a host no longer.", device=device)
    yield from _on_people(night, viewer)


def _new_night(night: NightState) -> Action:
    if arena := night.tournaments.running_arena:
        warning = f"A new night would split the arena's games in two. {entries.ON_FINISHING}"
        title = "Finish the arena before a new night"
        return replace(action("finish", title, warning, tournament=arena.code), kind="new_night")
    warning = "Tonight's standings start again from nothing. Those of all time stay."
    return action("new_night", "Start a new night", warning)


def _on_people(night: NightState, viewer: Viewer) -> Iterator[Action]:
    for player in islice(_people(night, viewer), _MOST_PEOPLE_TO_MANAGE):
        named = night.directory.named(player.id)
        yield _forgetting(night, player.id)
        if player.removed:
            warning = f"{named} can come back, from a device that was signed in."
            yield action("release", f"Let {named} back", warning, name=player.name)
            continue
        warning = "They forfeit their games, and cannot come back until you let them."
        erasing = replace(_forgetting(night, player.id), title="Remove, and erase name and chat")
        removing = action("remove", f"Remove {named}", warning, name=player.name)
        yield replace(removing, alternative=erasing)


def _forgetting(night: NightState, player: PlayerId) -> Action:
    named = night.directory.named(player)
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
    return (it for it in people if not it.level and not it.is_forgotten)
