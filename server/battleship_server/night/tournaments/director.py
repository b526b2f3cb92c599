"""Moving tournaments along: recording results, starting games, and forfeiting no-shows.

It compares each tournament with the games as they stand, so a crash between a game's end and the
tournament's update needs no recovery of its own.
"""

from collections.abc import Sequence
from dataclasses import replace

from battleship_server.engine.moves import Ending, Sit
from battleship_server.engine.tournaments import steps
from battleship_server.engine.tournaments.tournament import Due, Tournament
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.night.tournaments.queues import Queues
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_server.night.tournaments.waits import Waits
from battleship_server.storage.logs import Setup
from battleship_shared.errors import Refusal

_CALLED_AWAY = Ending(None, "cancelled", "called away")


class Director:
    def __init__(
        self, night: NightCore, tournaments: Tournaments, waits: Waits, queues: Queues
    ) -> None:
        self._night = night
        self._tournaments = tournaments
        self._waits = waits
        self._queues = queues

    def tick(self) -> None:
        codes = [tournament.code for tournament in self._tournaments.unfinished]
        self._waits.keep_only(codes)
        for code in codes:
            while not (it := self._tournaments.current[code]).is_over and self._step(it):
                pass

    def check_leave_practice(self, match: Match) -> bool:
        """Whether leaving would change anything."""
        if match.game.ending:
            return False
        if not self._night.matches.is_practice(match) or not self._waits.is_holding_up(match):
            raise Refusal("not_allowed", "No tournament game is waiting on that practice game.")
        return True

    def leave_practice(self, match: Match) -> None:
        """Cancel a practice game, at its player's wish, for the tournament game that waits."""
        if self.check_leave_practice(match):
            self._night.matches.play(match, _CALLED_AWAY)

    def _step(self, tournament: Tournament) -> bool:
        """Do one thing that the tournament needs, if it needs any."""
        time_left = self._tournaments.time_left(tournament)
        if not tournament.started:
            if self._is_abandoned(tournament):
                self._tournaments.delete(tournament)
            elif tournament.until and not time_left:
                self._tournaments.save(replace(tournament, until=None, time_left=0))
            return False

        if time_left == 0:
            self._tournaments.close(tournament)
            return True
        if time_left and (timed := self._tournaments.timed(tournament, time_left)) != tournament:
            self._tournaments.save(timed)
            return True

        games = self._tournaments.games_under_way(tournament)
        for number, match in games.items():
            if self._follow(tournament, number, match):
                return True

        busy = tournament.playing
        ready = [d for d in tournament.due() if d.one not in busy and d.other not in busy]
        missing = self._waits.gone_home
        playable = [d for d in ready if d.one not in missing and d.other not in missing]
        if not self._night.time.stopped and self._begin_a_game(tournament, playable):
            return True

        # Those who have gone home forfeit the rest only when nothing else is left to play.
        self._waits.refresh(tournament, games, playable if games or playable else ready)
        if not self._night.time.stopped and self._end_a_wait(tournament):
            return True
        self._tournaments.save_time(tournament)
        return False

    def _is_abandoned(self, tournament: Tournament) -> bool:
        people = {tournament.organiser, *tournament.entrants}
        gone = (
            self._night.roster.gone_for(it)
            for it in people
            if not self._night.directory.is_computer(it)
        )
        return min(gone) >= self._night.limits.abandon_seconds

    def _begin_a_game(self, tournament: Tournament, ready: Sequence[Due]) -> bool:
        for pairing in self._worth_beginning(tournament, ready):
            if self._begin(tournament, pairing):
                return True
        if not (paired := tournament.format.pair(tournament, self._queues.available(tournament))):
            return False
        # They asked for this game, so their practice does not keep it waiting.
        return self._begin(paired, max(paired.due()), at_once=True)

    def _follow(self, tournament: Tournament, number: int, match: Match) -> bool:
        if match.game.ending:
            self._tournaments.save(steps.record(tournament, number, match.game))
            if match.game.ending.detail in ("no-show", "claimed", "clock"):
                self._waits.note_no_show(match.game.players[not match.game.ending.winner])
        elif ruling := self._ruling(tournament, match):
            self._night.matches.play(match, ruling)
        else:
            return False
        return True

    def _ruling(self, tournament: Tournament, match: Match) -> Ending | None:
        players = match.game.players
        for player in tournament.withdrawn:
            if player in players:
                return Ending(1 - players.index(player), "forfeit", "withdrew")
        for seat, opponent in ((0, 1), (1, 0)):
            if not self._night.attendance.is_overdue(match, seat):
                continue
            if match.game.phase == "placing":
                return Ending(opponent, "forfeit", "no-show")
            # A computer makes the claim that a person in its seat could.
            if self._night.directory.is_computer(players[opponent]):
                return Ending(opponent, "forfeit", "claimed")
        return None

    def _worth_beginning(self, tournament: Tournament, ready: Sequence[Due]) -> list[Due]:
        """The pairings to begin: first those with both players here, so the rest can come back."""
        here = set(filter(self._night.roster.is_here, tournament.entrants))
        waiting = {
            player for player in here if self._night.attendance.is_waiting(player, tournament.code)
        }
        both = [d for d in ready if d.one in here and d.other in here]
        one = [
            d
            for d in ready
            if (d.one in waiting and d.other not in here)
            or (d.other in waiting and d.one not in here)
        ]
        return both + one

    def _begin(self, tournament: Tournament, pairing: Due, at_once: bool = False) -> bool:
        """Start its game, or clear an empty table that is in the way."""
        players = pairing.one, pairing.other
        elsewhere = [
            match for player in players if (match := self._night.matches.seated.get(player))
        ]
        for match in elsewhere:
            if match.game.phase == "waiting" or (
                at_once and self._night.matches.is_practice(match)
            ):
                self._night.matches.play(match, _CALLED_AWAY)
                return True
        if elsewhere:
            return False

        starter = steps.starter(tournament, pairing.number)
        first = int(starter == pairing.other)
        setup = Setup(tournament.rules, first, tournament.clock, tournament=tournament.code)
        match, opening = self._night.matches.draft(setup, list(map(Sit, players)))
        self._tournaments.save(steps.seat(tournament, pairing.number, match.code), opening)
        return True

    def _end_a_wait(self, tournament: Tournament) -> bool:
        if not (holdup := self._waits.overdue(tournament)):
            return False
        if holdup.match and holdup.why == "practising":
            self._night.matches.play(holdup.match, _CALLED_AWAY)
        else:
            forfeited = steps.forfeit(tournament, holdup.number, holdup.player)
            self._tournaments.save(forfeited)
            self._waits.forget(tournament, holdup)
            self._waits.note_no_show(holdup.player)
        return True
