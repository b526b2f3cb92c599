"""What entrants and organisers ask for: entering, leaving, substituting, starting, calling off.

Each `check_` raises the refusal that its command would get, and says whether it changes anything.
"""

import time
from dataclasses import replace
from random import SystemRandom

from battleship_server.config import ENTRANTS, TOURNAMENTS_EACH
from battleship_server.engine.moves import Ending, PlayerId
from battleship_server.engine.tournaments import steps
from battleship_server.engine.tournaments.formats import FORMATS, USUAL_CLOCK
from battleship_server.engine.tournaments.tournament import Format, Tournament
from battleship_server.night.changes import commit
from battleship_server.night.games.core import NightCore
from battleship_server.night.people.guest import Viewer
from battleship_server.night.tournaments.news import LAST_GAMES
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_shared.commands import LONGEST_ARENA, Options, Organise, SetEnd, Substitute
from battleship_shared.errors import Refusal
from battleship_shared.rules import Level
from battleship_shared.text import listed

_LATE_ENTRY = Ending(
    None,
    "cancelled",
    "late entry",
    note="Someone entered late, so this game waits until they have played.",
)
_SUBSTITUTED = Ending(
    None, "cancelled", "substituted", note="A substitute came in, so it starts afresh."
)
_CALLED_OFF = Ending(None, "cancelled", "called off", note="The tournament was called off.")


class Organising:
    def __init__(self, night: NightCore, tournaments: Tournaments) -> None:
        self._night = night
        self._tournaments = tournaments

    def check_room(self, viewer: Viewer) -> None:
        """Refuse a guest one tournament too many. A host can always open one."""
        if viewer.is_host:
            return
        unfinished = self._tournaments.unfinished
        if sum(it.organiser == viewer.id for it in unfinished) >= TOURNAMENTS_EACH:
            raise Refusal("limit_reached", "Finish or call off one of your tournaments first.")
        if len(unfinished) >= self._night.limits.tournaments:
            raise Refusal("limit_reached", "Too many tournaments are open. Enter one of them.")

    def organise(self, viewer: Viewer, wanted: Organise) -> str:
        if not (format := FORMATS.get(wanted.format)):
            raise Refusal("bad_message", f"The formats are {listed(list(FORMATS))}.")
        options = wanted.options or Options()
        rules = options.applied_to(wanted.rules)
        clock = options.timing if "clock" in options.model_fields_set else USUAL_CLOCK
        _check_end(format, wanted)
        self.check_room(viewer)
        code = self._night.matches.fresh_code()
        opened = Tournament(code, format, rules, clock, viewer.player, until=wanted.until)
        if wanted.entrants:
            opened = replace(
                opened, entrants=self._finalists(format, wanted.entrants), is_final=True
            )
        self._tournaments.save(replace(opened, time_left=wanted.duration))
        return code

    def check_enter(
        self, viewer: Viewer, tournament: Tournament, *, computer: bool = False
    ) -> bool:
        if computer:
            self._check_organiser(viewer, tournament)
        elif viewer.player in tournament.withdrawn:
            raise Refusal("wrong_phase", "You withdrew, and your games have been forfeited.")
        elif not tournament.format.may_enter(tournament, viewer.player):
            return False
        self._check_not_over(tournament)
        own = None if computer else self._night.matches.seated.get(viewer.player)
        # The same `enter` again, after it has brought them a game.
        if own and own.setup.tournament == tournament.code:
            return False
        if tournament.is_final:
            raise Refusal("not_allowed", "A final is only for those who were chosen to play it.")
        self._check_has_time(tournament)
        if tournament.last_games:
            raise Refusal("wrong_phase", LAST_GAMES)
        is_new = computer or viewer.id not in tournament.entrants
        if is_new and len(self._with_room(tournament).entrants) >= ENTRANTS:
            raise Refusal("limit_reached", f"A tournament takes {ENTRANTS} players at most.")
        if tournament.started:
            tournament.format.check_late_entry(tournament, self._tournaments.has_begun(tournament))
        return True

    def enter(self, viewer: Viewer, code: str, level: Level | None) -> None:
        before = self._tournaments.find(code)
        if not self.check_enter(viewer, before, computer=bool(level)):
            return
        player = self._night.names.computer(level, before.entrants) if level else viewer.player
        after = steps.enter(self._with_room(before), player, self._tournaments.has_begun(before))
        self._save(before, after, _LATE_ENTRY)

    def check_withdraw(self, viewer: Viewer, tournament: Tournament, player: PlayerId) -> bool:
        if player != viewer.id:
            self._check_organiser(viewer, tournament)
        may_leave = not tournament.started or tournament.format.may_leave(tournament, player)
        return tournament.is_in(player) and may_leave

    def withdraw(self, viewer: Viewer, code: str, name: str | None) -> None:
        tournament = self._tournaments.find(code)
        player = (
            viewer.player if name is None else self._night.directory.find(name, or_computer=True)
        )
        if self.check_withdraw(viewer, tournament, player):
            self._tournaments.save(steps.withdraw(tournament, player))

    def check_substitute(self, viewer: Viewer, tournament: Tournament, player: PlayerId) -> None:
        self._check_organiser(viewer, tournament)
        self._check_not_over(tournament)
        if player not in tournament.entrants:
            raise Refusal("no_such_player", "Nobody of that name is in that tournament.")
        if tournament.format.is_arena:
            raise Refusal("not_allowed", "Anyone can enter this one, so it needs no substitutes.")
        left = (p for p in reversed(tournament.pairings) if player in p.players and not p.outcome)
        if tournament.started and not any(left):
            name = self._night.directory.name(player)
            raise Refusal("wrong_phase", f"{name} has no games left to play.")

    def substitute(self, viewer: Viewer, wanted: Substitute) -> None:
        self._check_organiser(viewer, before := self._tournaments.find(wanted.tournament))
        player = self._night.directory.find(wanted.name, or_computer=True)
        self.check_substitute(viewer, before, player)
        after = steps.substitute(before, player, self._newcomer(before, wanted))
        self._save(before, after, _SUBSTITUTED)

    def check_start(self, viewer: Viewer, tournament: Tournament) -> bool:
        self._check_organiser(viewer, tournament)
        if tournament.started:
            return False
        if len(tournament.entrants) < tournament.format.fewest_entrants:
            raise Refusal("too_few_entrants", "A tournament needs at least two players.")
        self._check_has_time(tournament)
        return True

    def start(self, viewer: Viewer, code: str) -> None:
        if self.check_start(viewer, tournament := self._tournaments.find(code)):
            order = SystemRandom().sample(tournament.entrants, len(tournament.entrants))
            length = self._tournaments.time_left(tournament)
            timed = replace(tournament, time_left=length, length=length)
            self._tournaments.save(steps.start(timed, order))

    def check_set_end(self, viewer: Viewer, tournament: Tournament) -> None:
        self._check_organiser(viewer, tournament)
        self._check_not_over(tournament)
        if not tournament.format.is_arena:
            raise Refusal("not_allowed", "That format ends with its last game, not at a set time.")

    def set_end(self, viewer: Viewer, wanted: SetEnd) -> None:
        self.check_set_end(viewer, before := self._tournaments.find(wanted.tournament))
        time_left = _check_end(before.format, wanted)
        if not before.started:
            after = replace(before, time_left=wanted.duration, until=wanted.until)
            self._tournaments.save(after)
            return
        gained = time_left - (self._tournaments.time_left(before) or 0)
        moved = replace(before, length=(before.length or before.time_left or 0) + gained)
        after = self._tournaments.timed(moved, time_left)
        commit(self._night.db, self._tournaments.saving(after, time_left))

    def check_finish(self, viewer: Viewer, tournament: Tournament) -> bool:
        self._check_organiser(viewer, tournament)
        if not tournament.format.ranked_by:
            raise Refusal("not_allowed", "That format has no leader until its last game is over.")
        if not tournament.started:
            raise Refusal("wrong_phase", "That tournament has not started. You can call it off.")
        return not tournament.is_over

    def finish(self, viewer: Viewer, code: str) -> None:
        if self.check_finish(viewer, tournament := self._tournaments.find(code)):
            self._tournaments.close(tournament)

    def check_call_off(self, viewer: Viewer, tournament: Tournament) -> None:
        self._check_organiser(viewer, tournament)
        self._check_not_over(tournament)

    def call_off(self, viewer: Viewer, code: str) -> None:
        before = self._tournaments.find(code)
        self.check_call_off(viewer, before)
        if before.started:
            self._save(before, steps.call_off(before), _CALLED_OFF)
        else:
            self._tournaments.delete(before)

    def _save(self, before: Tournament, after: Tournament, why: Ending) -> None:
        self._tournaments.save(after, *self._tournaments.cancelling(before, after, why))

    def _newcomer(self, tournament: Tournament, wanted: Substitute) -> PlayerId:
        if wanted.computer and wanted.by is None:
            return self._night.names.computer(wanted.computer, tournament.entrants)
        if wanted.computer or wanted.by is None:
            raise Refusal("bad_options", "Name one substitute: a player or a computer.")
        player = self._night.directory[self._night.directory.find(wanted.by)]
        if player.id in tournament.entrants:
            raise Refusal("not_allowed", f"{player.name} has a place in that tournament already.")
        if player.removed:
            raise Refusal("not_allowed", f"The host has removed {player.name}.")
        return player.id

    def _finalists(self, format: Format, names: tuple[str, ...]) -> tuple[PlayerId, ...]:
        finalists = tuple(self._night.directory.find(name, or_computer=True) for name in names)
        if format.is_arena or len({*finalists}) < len(finalists):
            raise Refusal(
                "bad_options", "A final is a knockout or round robin of different players."
            )
        return finalists

    def _with_room(self, tournament: Tournament) -> Tournament:
        """If it is full, without those who asked it for a game and left before they had one."""
        if tournament.started and len(tournament.entrants) >= ENTRANTS:
            for player in {*tournament.queue} - tournament.paired:
                if not self._night.roster.is_here(player):
                    tournament = steps.withdraw(tournament, player)
        return tournament

    def _check_has_time(self, tournament: Tournament) -> None:
        if not tournament.started and self._tournaments.time_left(tournament) == 0:
            raise Refusal("wrong_phase", "Its time to end has passed. The organiser can change it.")

    def _check_organiser(self, viewer: Viewer, tournament: Tournament) -> None:
        if not viewer.is_host and viewer.player != tournament.organiser:
            organiser = self._night.directory.name(tournament.organiser)
            raise Refusal("not_organiser", f"Only its organiser, {organiser}, can do that.")

    def _check_not_over(self, tournament: Tournament) -> None:
        if tournament.called_off:
            raise Refusal("wrong_phase", "That tournament was called off.")
        if tournament.podium:
            champion = self._night.directory.name(tournament.podium[0][0])
            raise Refusal("wrong_phase", f"That tournament is over: {champion} won it.")
        if tournament.closed:
            raise Refusal("wrong_phase", "That tournament is over.")


def _check_end(format: Format, wanted: Organise | SetEnd) -> float:
    """The seconds from now until the end that is asked for; 0 for a format that has none."""
    if (wanted.duration is not None) + (wanted.until is not None) != format.is_arena:
        needs = "either a duration or a time to end" if format.is_arena else "no time limit"
        raise Refusal("bad_options", f"That format takes {needs}.")
    if wanted.until is None:
        return wanted.duration or 0
    if not 0 < (seconds := wanted.until - time.time()) <= LONGEST_ARENA:
        raise Refusal("bad_options", "The time to end must be within the next 24 hours.")
    return seconds
