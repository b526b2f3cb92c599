"""The parts of a night that decide things, put together. None of them sends anything."""

from battleship_server.config import Config
from battleship_server.night.background import BackgroundTasks
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.opponents import Opponents
from battleship_server.night.games.rematches import Rematches
from battleship_server.night.games.reviews import Reviews
from battleship_server.night.games.scoreboard import Scoreboard
from battleship_server.night.games.seating import Seating
from battleship_server.night.games.team_battles import TeamBattles
from battleship_server.night.games.timekeeper import Timekeeper
from battleship_server.night.games.trends import Trends
from battleship_server.night.people.hosts import Hosts
from battleship_server.night.tournaments.director import Director
from battleship_server.night.tournaments.organising import Organising
from battleship_server.night.tournaments.queues import Queues
from battleship_server.night.tournaments.rulings import Rulings
from battleship_server.night.tournaments.spotlight import Spotlight
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_server.night.tournaments.waits import Waits
from battleship_server.storage.database import Database


class NightState(NightCore):
    def __init__(self, db: Database, config: Config) -> None:
        super().__init__(db, config.limits)
        self.background = BackgroundTasks()
        self.hosts = Hosts(db)
        self.opponents = Opponents(self, self.background, config.bot_delay)
        self.seating = Seating(self)
        self.rematches = Rematches(self, self.seating)
        self.team_battles = TeamBattles(self, self.seating)
        self.timekeeper = Timekeeper(self)
        self.reviews = Reviews(self)
        self.scoreboard = Scoreboard(self)
        self.trends = Trends(self, self.reviews)
        self.tournaments = Tournaments(self, self.scoreboard)
        self.organising = Organising(self, self.tournaments)
        self.rulings = Rulings(self, self.tournaments)
        self.spotlight = Spotlight(self, self.tournaments, self.scoreboard)
        self.waits = Waits(self)
        self.queues = Queues(self)
        self.director = Director(self, self.tournaments, self.waits, self.queues)
