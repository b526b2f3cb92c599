"""Starts and stops each game's clock and absence timers, by the two rules of absence.

Nobody gains from an absence while absent themselves: a clock or an absence runs only while someone
is at the table, waiting. And absence counts from when a player was needed: each game has its own.
"""

from battleship_server.config import Limits
from battleship_server.engine.moves import PlayerId
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.people.directory import Directory
from battleship_server.night.people.reclaims import Reclaims
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime


class Attendance:
    def __init__(
        self,
        matches: Matches,
        directory: Directory,
        roster: Roster,
        reclaims: Reclaims,
        time: RunningTime,
        limits: Limits,
    ) -> None:
        self._matches = matches
        self._directory = directory
        self._roster = roster
        self._reclaims = reclaims
        self._time = time
        self._limits = limits
        self.entrants: dict[str, set[PlayerId]] = {}
        """Who is in each running tournament."""
        matches.listeners.append(self._check)
        reclaims.listeners.append(lambda _: self.check_all())
        self.check_all()

    def is_waiting(self, player: PlayerId, tournament: str | None) -> bool:
        """Whether the player is here to wait. A computer counts only while an entrant is online."""
        is_computer = self._directory.is_computer(player)
        entrants = self.entrants.get(tournament or "", ()) if is_computer else (player,)
        return any(entrant in self._roster.online for entrant in entrants)

    def is_at_the_door(self, player: PlayerId) -> bool:
        """Whether they are offline, and waiting for the host to give them their name back."""
        return not self._roster.is_here(player) and self._reclaims.is_asked_for(player)

    def claim_in(self, match: Match, absent: int) -> float | None:
        """Seconds until that seat can lose for its absence, or None while its player is here."""
        if self._roster.is_here(match.game.players[absent]):
            return None
        return max(0, self._limits.absence_seconds - match.absences[absent].read(self._time.now()))

    def is_overdue(self, match: Match, absent: int) -> bool:
        counting = match.absences[absent].running and not self._time.stopped
        return counting and self.claim_in(match, absent) == 0

    def check_all(self) -> None:
        """Call this when someone comes or goes."""
        for match in self._matches.live.values():
            self._check(match)

    def is_manned(self, match: Match, seat: int) -> bool:
        """Whether a side of a team battle has anyone online. The computer's always has."""
        members = match.teams.members_of(seat) if match.teams else ()
        is_computer = self._directory.is_computer(match.game.players[seat])
        return is_computer or any(member in self._roster.online for member in members)

    def _check(self, match: Match) -> None:
        now, players = self._time.now(), match.game.players
        if teams := match.teams:
            is_on = match.game.phase == "battle"
            match.time_spent.run_if(is_on and all(self.is_manned(match, it) for it in (0, 1)), now)
            if is_attended := any(member in self._roster.online for member in teams.members):
                teams.deserted.reset(now)
            teams.deserted.run_if(not is_attended, now)
            return
        attended = any(self.is_waiting(player, match.setup.tournament) for player in players)
        running = attended and match.is_contested and not any(map(self.is_at_the_door, players))
        match.time_spent.run_if(running, now)
        for player, absence in zip(players, match.absences, strict=False):
            if here := self._roster.is_here(player):
                absence.reset(now)
            absence.run_if(running and not here, now)
