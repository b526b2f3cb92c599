"""The lobby. What everyone shares is built once, and each viewer adds a little."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.formats import offered_formats
from battleship_server.engine.tournaments.tournament import Tournament
from battleship_server.night.frames import brackets, entries, teams
from battleship_server.night.frames.actions import action, may
from battleship_server.night.frames.host_actions import ON_ERASING, host_actions
from battleship_server.night.frames.notices import notices
from battleship_server.night.frames.tables import table, team_battle
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_server.storage import nights
from battleship_server.storage import notices as stored
from battleship_shared.guidance import Action
from battleship_shared.lobby import Bracket, Lobby, Omitted, Present, SshDoor, Table

# docs/limits.md states these. A list also has the viewer's own rows, wherever they come.
MOST_GAMES = 12
MOST_RANKED = 20
MOST_FINISHED_TOURNAMENTS = 6

Row = TypeVar("Row")


class SharedLobby:
    """The lobby at one moment, as a spectator sees it."""

    def __init__(self, night: NightState) -> None:
        self._night = night
        live, spectator = night.matches.duels, Viewer()
        self._waiting = [match for match in live if match.game.phase == "waiting"]
        self._playing = [match for match in live if match.game.phase != "waiting"]
        # The featured game comes first, so that no cap leaves it out.
        self._playing.sort(key=lambda match: match is not night.spotlight.match)
        self._games = {match: table(night, spectator, match) for match in self._playing}

        current = night.tournaments.current.values()
        too_old = [it.code for it in current if it.is_over][:-MOST_FINISHED_TOURNAMENTS]
        self._tournaments = [it for it in current if it.code not in too_old]
        self._outlines = {it.code: brackets.outline(night, it) for it in self._tournaments}
        self._under_way = {
            it.code: {p: brackets.pairing_for(night, spectator, it, p) for p in it.under_way}
            for it in self._tournaments
        }

        tonight = night.scoreboard.of("tonight")
        playing = night.matches.seated | night.matches.in_team
        seats = {player: match.code for player, match in playing.items()}
        self._lobby = Lobby(
            revision=night.scoreboard.revision,
            players=tuple(
                Present(night.directory.name(it), seats.get(it)) for it in night.roster.online
            ),
            badges={night.directory.name(player): player for player in _in_play(night)},
            featured=night.spotlight.featured,
            has_history=nights.any_before_tonight(night.db),
            standings=tuple(replace(row, against=()) for row in tonight.standings),
            computer_standings=tuple(replace(it, against=()) for it in tonight.computer_standings),
            ranked_by=tonight.ranked_by,
            awards=tonight.awards,
            paused=night.time.paused,
            announcement=stored.announcement(night.db),
            omitted=Omitted(tournaments=len(too_old)),
            formats=offered_formats(len(night.roster.online)),
        )

    def for_viewer(self, viewer: Viewer, address: str, ssh: SshDoor | None) -> Lobby:
        night, shared = self._night, self._lobby
        name = night.directory.name_if_any(viewer.id)

        def is_own(match: Match) -> bool:
            return bool(viewer.id) and viewer.id in (*match.people, match.setup.invited)

        def game(match: Match) -> Table:
            is_personal = viewer.is_host or is_own(match)
            return table(night, viewer, match) if is_personal else self._games[match]

        tables = _capped(self._waiting, MOST_GAMES, is_own)
        games = _capped(self._playing, MOST_GAMES, is_own)
        # One that everybody has left is shown only to those who could cancel it.
        battles = [
            match
            for match in night.matches.team_battles
            if match.people or viewer.is_host or viewer.id == match.setup.opener
        ]
        standings, computer_standings = (
            _capped(rows, MOST_RANKED, lambda row: row.name == name)
            for rows in (shared.standings, shared.computer_standings)
        )
        return replace(
            shared,
            address=address,
            ssh=ssh,
            tables=tuple(table(night, viewer, match) for match in tables),
            games=tuple(map(game, games)),
            team_battles=tuple(
                team_battle(night, viewer, match) for match in _capped(battles, MOST_GAMES, is_own)
            ),
            tournaments=tuple(self._bracket(viewer, name, it) for it in self._tournaments),
            standings=standings,
            computer_standings=computer_standings,
            omitted=replace(
                shared.omitted,
                tables=len(self._waiting) - len(tables),
                games=len(self._playing) - len(games),
                standings=len(shared.standings) - len(standings),
            ),
            notices=notices(night, viewer),
            actions=tuple(_actions(night, viewer)),
        )

    def _bracket(self, viewer: Viewer, name: str | None, it: Tournament) -> Bracket:
        outline, under_way = self._outlines[it.code], self._under_way[it.code]
        pairings = tuple(
            brackets.pairing_for(self._night, viewer, it, pairing)
            if viewer.is_host or viewer.id in pairing.players
            else under_way[pairing]
            for pairing in _capped(list(under_way), MOST_GAMES, lambda p: viewer.id in p.players)
        )
        rows = _capped(outline.table, MOST_RANKED, lambda row: row.name == name)
        return replace(
            brackets.personal(self._night, viewer, it, outline),
            pairings=pairings,
            omitted_pairings=len(it.pairings) - len(pairings),
            table=rows,
            omitted_rows=len(outline.table) - len(rows),
        )


def _in_play(night: NightState) -> Iterator[PlayerId]:
    yield from night.roster.online
    for match in night.matches.live.values():
        yield from match.people
    for tournament in night.tournaments.current.values():
        yield from tournament.entrants


def _capped(rows: Sequence[Row], most: int, is_own: Callable[[Row], bool]) -> tuple[Row, ...]:
    return *rows[:most], *filter(is_own, rows[most:])


def _actions(night: NightState, viewer: Viewer) -> Iterator[Action]:
    """The first is what a guest who has just come most likely wants."""
    for tournament in reversed(night.tournaments.unfinished):
        yield from (
            it for it in entries.own_actions(night, viewer, tournament) if it.kind == "enter"
        )
    for match in night.team_battles.inviting(viewer.id):
        yield from teams.joining(night, viewer, match)
    # While an arena pairs people, that is where a game is to be found.
    arena = night.tournaments.running_arena
    has_arena = arena and (
        viewer.id in arena.queue or may(night.organising.check_enter, viewer, arena)
    )
    if viewer.id and may(night.seating.check_free, viewer.id) and not has_arena:
        yield action("quick", "Find a game")
    if viewer.id and may(night.seating.check_may_move, viewer.id):
        yield action("create", "New game", pair=True)
        yield replace(action("create", "Challenge someone"), kind="challenge")
    if viewer.id and may(night.team_battles.check_open, viewer.id):
        yield replace(action("create", "Team battle", teams=True), kind="team_battle")
    if viewer.id and may(night.organising.check_room, viewer):
        yield action("tournament", "New tournament")
    if viewer.id:
        name = night.directory.name(viewer.id)
        erasing = action("forget", "Erase my name and chat", ON_ERASING, name=name)
        yield replace(erasing, kind="forget_me")
    if viewer.is_host:
        yield from host_actions(night, viewer)
