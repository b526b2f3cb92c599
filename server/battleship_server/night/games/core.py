"""The core of a night, which every other part uses: its people, games, time and database."""

from battleship_server.config import Limits
from battleship_server.night.games.attendance import Attendance
from battleship_server.night.games.matches import Matches
from battleship_server.night.people.directory import Directory
from battleship_server.night.people.names import Names
from battleship_server.night.people.reclaims import Reclaims
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_server.storage import notices
from battleship_server.storage.database import Database


class NightCore:
    def __init__(self, db: Database, limits: Limits) -> None:
        self.db = db
        self.limits = limits
        self.time = RunningTime(notices.is_paused(db))
        self.directory = Directory(db)
        self.names = Names(db, self.directory, limits)
        self.reclaims = Reclaims(self.directory, self.names, limits)
        self.roster = Roster(self.directory, self.time)
        self.matches = Matches(db, self.directory, self.time)
        self.attendance = Attendance(
            self.matches, self.directory, self.roster, self.reclaims, self.time, limits
        )
