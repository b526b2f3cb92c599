"""The parts of a night that decide things, put together. None of them sends anything."""

import asyncio

from battleship_server.config import Config
from battleship_server.night.background import BackgroundTasks
from battleship_server.night.games.attendance import Attendance
from battleship_server.night.games.matches import Matches
from battleship_server.night.games.opponents import Opponents
from battleship_server.night.games.rematches import Rematches
from battleship_server.night.games.reviews import Reviews
from battleship_server.night.games.scoreboard import Scoreboard
from battleship_server.night.games.seating import Seating
from battleship_server.night.games.timekeeper import Timekeeper
from battleship_server.night.games.views import Views
from battleship_server.night.people.directory import Directory
from battleship_server.night.people.names import Names
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_server.night.tournaments.director import Director
from battleship_server.night.tournaments.organising import Organising
from battleship_server.night.tournaments.rulings import Rulings
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_server.night.tournaments.waits import Waits
from battleship_server.storage import notices
from battleship_server.storage.database import Database


class NightState:
    def __init__(self, db: Database, config: Config) -> None:
        limits = config.limits
        self.db = db
        self.time = time = RunningTime(notices.is_paused(db))
        self.background = BackgroundTasks()
        self.seating_lock = lock = asyncio.Lock()
        """Held while anyone takes a seat or a tournament changes, and taken before any other."""

        self.directory = directory = Directory(db)
        self.names = names = Names(db, directory, limits)
        self.roster = roster = Roster(directory, time)

        self.matches = matches = Matches(db, directory, time)
        attendance = self.attendance = Attendance(matches, roster, time, limits)
        self.views = views = Views(matches, attendance, directory, roster, time)
        self.opponents = Opponents(matches, views, directory, self.background, config.bot_delay)
        self.seating = Seating(db, lock, matches, roster, directory, names, limits)
        self.rematches = Rematches(lock, matches, self.seating, directory, roster, limits)
        self.timekeeper = Timekeeper(matches, attendance, directory, roster, time, limits)
        self.reviews = Reviews(views, directory, limits)
        self.scoreboard = Scoreboard(db, matches)

        self.tournaments = tournaments = Tournaments(db, directory, matches, attendance)
        self.organising = Organising(lock, tournaments, matches, directory, names, limits)
        self.rulings = Rulings(lock, tournaments, matches, directory)
        self.waits = Waits(matches, attendance, directory, roster, time, limits)
        self.director = Director(
            lock, tournaments, self.waits, matches, attendance, directory, roster, time, limits
        )
