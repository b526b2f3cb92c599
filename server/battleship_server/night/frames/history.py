"""A night's standings with its tournaments, and a player's own record."""

from dataclasses import replace

from battleship_server.engine.moves import PlayerId
from battleship_server.night.frames.brackets import status
from battleship_server.night.state import NightState
from battleship_server.storage import standings, tournaments
from battleship_shared.commands import AskStandings
from battleship_shared.lobby import PastTournament
from battleship_shared.replies import OwnRecord, Standings


def standings_for(night: NightState, wanted: AskStandings) -> Standings:
    ended = tournaments.ended_on(night.db, wanted.night or night.scoreboard.night_of(wanted.span))
    listed = (PastTournament(it.code, it.title, status(night.directory, it)) for it in ended)
    return replace(night.scoreboard.of(wanted.span, wanted.night), tournaments=tuple(listed))


def record_of(night: NightState, player: PlayerId) -> OwnRecord:
    person = night.directory[player]
    return OwnRecord(*(standings.record(night.db, person, computer) for computer in (False, True)))
