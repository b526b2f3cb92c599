"""A night's standings with its tournaments, and a player's own record."""

from dataclasses import replace

from battleship_server.engine.moves import PlayerId
from battleship_server.night.frames.brackets import status
from battleship_server.night.state import NightState
from battleship_server.storage import nights, standings, tournaments
from battleship_shared.commands import AskStandings
from battleship_shared.lobby import PastTournament
from battleship_shared.replies import OwnRecord, Standings


def standings_for(night: NightState, wanted: AskStandings) -> Standings:
    number = wanted.night or night.scoreboard.night_of(wanted.span)
    ended, title = (
        tournaments.ended_on(night.db, number),
        nights.title(night.db, number) if number else None,
    )
    listed = (PastTournament(it.code, it.title, status(night.directory, it)) for it in ended)
    return replace(
        night.scoreboard.of(wanted.span, wanted.night), tournaments=tuple(listed), title=title
    )


def record_of(night: NightState, player: PlayerId) -> OwnRecord:
    person = night.directory[player]
    people, computers = (standings.record(night.db, person, it) for it in (False, True))
    return OwnRecord(people, computers, night.trends.of(player))
