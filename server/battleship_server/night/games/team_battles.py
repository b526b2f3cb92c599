"""Running team battles: opening one, joining, leaving, picking, and firing each team's volleys.

Each `check_` raises the refusal that its command would get, and says whether it changes anything.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom

from battleship_server.engine import picks
from battleship_server.engine.game import check_cells, random_cells
from battleship_server.engine.moves import Ending, Fire, Move, Place, PlayerId, Rematch, Sit
from battleship_server.night.changes import Change, commit
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.night.games.seating import Seating, setup_for
from battleship_server.night.games.teams import Teams
from battleship_server.night.people.guest import Viewer
from battleship_server.storage import notices
from battleship_server.storage import teams as stored
from battleship_shared.commands import Create, Pick
from battleship_shared.errors import Refusal
from battleship_shared.fleet import random_fleet
from battleship_shared.rules import Rules
from battleship_shared.text import check_name, count, name_key
from battleship_shared.view import Timing

MOST_MEMBERS = 125
"""In one team. docs/limits.md states it."""
_USUAL_CLOCK = Timing(placement=None, turn=15)
_CALLED_OFF = Ending(None, "cancelled", "called off", note="The team battle was cancelled.")


class TeamBattles:
    def __init__(self, night: NightCore, seating: Seating) -> None:
        self._night = night
        self._seating = seating

    def check_open(self, player: PlayerId) -> None:
        self._seating.check_may_move(player)
        if any(match.setup.opener == player for match in self._night.matches.team_battles):
            raise Refusal("limit_reached", "Finish or cancel the team battle that you opened.")

    def open(self, player: PlayerId, wanted: Create) -> Match:
        if wanted.invite is not None:
            raise Refusal("bad_options", "Anyone may join a team battle, so invite nobody.")
        if "rules" not in wanted.model_fields_set:
            wanted = wanted.model_copy(update={"rules": "salvo"})
        setup, names = replace(setup_for(wanted), opener=player), _team_names(wanted)
        if not wanted.options or "clock" not in wanted.options.model_fields_set:
            setup = replace(setup, clock=_USUAL_CLOCK)
        self.check_open(player)

        computer = [self._night.names.computer(wanted.opponent)] if wanted.opponent else []
        self._seating.check_room((player, *computer), is_open=False)
        made = stored.add(self._night.db, names[: 2 - len(computer)], player)
        # The first team's fleet is placed last, and that begins the battle.
        moves = [*map(Sit, [*made, *computer]), _hiding(setup.rules, 1)]
        match, opening = self._night.matches.draft(setup, moves, {player: 0})
        closing = self._seating.closing_own_table(player)
        commit(self._night.db, Change(list(made.values())), *closing, opening)
        return match

    def inviting(self, player: PlayerId | None) -> list[Match]:
        """The battle to invite someone to, if they are in none: the fullest that anyone attends."""
        matches = self._night.matches
        attended = (it for it in matches.team_battles if not _teams_of(it).deserted.running)
        fullest = sorted(attended, key=lambda match: -len(match.people))
        return [] if player in matches.in_team else fullest[:1]

    def check_join(self, player: PlayerId, match: Match, seat: int | None) -> bool:
        teams = _teams_of(match)
        if player in teams.members and seat in (None, teams.members[player]):
            return False
        if match.game.ending:
            raise Refusal("wrong_phase", "That team battle is over.")
        seat = self._smaller_team(match) if seat is None else seat
        if self._night.directory.is_computer(match.game.players[seat]):
            raise Refusal("not_allowed", "The computer plays alone. Join the other side.")
        if len(teams.members_of(seat)) >= MOST_MEMBERS:
            raise Refusal("game_full", f"A team has room for {MOST_MEMBERS}, and that one is full.")
        self._seating.check_may_move(player)
        return True

    def join(self, player: PlayerId, match: Match, seat: int | None) -> None:
        if not self.check_join(player, match, seat):
            return
        matches, side = self._night.matches, self._smaller_team(match) if seat is None else seat
        teams = _teams_of(match)

        def arrive() -> None:
            teams.pick(player, ())
            teams.members[player] = side
            matches.changed(match)

        # Someone who only changes sides is not told that they have left.
        leaving = matches.leaving_team(player)
        leaving = Change(leaving.writes) if player in teams.members else leaving
        joining = Change([stored.join(match.code, player, side)], arrive)
        commit(self._night.db, *self._seating.closing_own_table(player), leaving, joining)

    def leave(self, player: PlayerId, match: Match) -> None:
        _teams_of(match)
        if self._night.matches.in_team.get(player) is match:
            commit(self._night.db, self._night.matches.leaving_team(player))

    def check_begin(self, viewer: Viewer, match: Match) -> bool:
        if _teams_of(match) and match.game.battle_begun:
            return False
        self.check_cancel(viewer, match)
        return True

    def begin(self, viewer: Viewer, match: Match) -> None:
        if self.check_begin(viewer, match):
            self._night.matches.play(match, _hiding(match.game.rules, 0))

    def check_cancel(self, viewer: Viewer, match: Match) -> None:
        """Allow the opener and hosts or, while it is not running, any member if the opener went."""
        opener, members = match.setup.opener, _teams_of(match).members
        if match.game.ending:
            raise Refusal("wrong_phase", "That team battle is over.")
        has_gone = opener not in members or opener not in self._night.roster.online
        stands_in = has_gone and viewer.id in members and not match.time_spent.running
        if not (viewer.is_host or viewer.id == opener or stands_in):
            raise Refusal("not_organiser", "Only the host, or whoever opened it, can do that.")

    def cancel(self, viewer: Viewer, match: Match) -> None:
        if match.game.ending != _CALLED_OFF:
            self.check_cancel(viewer, match)
            self._night.matches.play(match, _CALLED_OFF)

    def check_play_again(self, player: PlayerId, match: Match) -> bool:
        if match.side_of(player) is None:
            raise Refusal("not_your_game", "You were in neither team.")
        if match.game.next:
            return False
        if not (match.game.ending and match.game.battle_begun):
            raise Refusal("wrong_phase", "You can play again once the battle is over.")
        self.check_open(player)
        return True

    def play_again(self, player: PlayerId, match: Match) -> None:
        """Begin another at once, with every member who has not gone on to something else."""
        if not self.check_play_again(player, match):
            return
        matches, teams, rules = self._night.matches, _teams_of(match), match.game.rules
        self._seating.check_room(match.game.players, is_open=False)
        busy = {*matches.seated, *matches.in_team} - {player}
        members = {
            member: seat
            for member, seat in teams.members.items()
            if member not in busy and not self._night.directory[member].removed
        }
        moves = [*map(Sit, match.game.players), _hiding(rules, 1), _hiding(rules, 0)]
        again, opening = matches.draft(
            replace(match.setup_of_rematch, opener=player), moves, members
        )
        closing = self._seating.closing_own_table(player)
        text = f"{notices.mention(player)} has started another battle."
        news = Change([notices.post(it, "again", text, seconds=15) for it in {*members} - {player}])
        matches.play(match, Rematch(teams.members[player], again.code), *closing, opening, news)

    def pick(self, player: PlayerId, match: Match, wanted: Pick) -> None:
        teams, game = _teams_of(match), match.game
        if (seat := match.side_of(player)) is None:
            raise Refusal("not_your_game", "Join a team first.")
        if game.phase != "battle":
            when = "is over" if game.ending else "has not started"
            raise Refusal("wrong_phase", f"That team battle {when}.")
        since = () if wanted.turn is None else game.volleys[max(wanted.turn, 0) :]
        if any(volley.by == seat for volley in since):
            raise Refusal("wrong_turn", "Your team has just fired. Pick again.")
        if len(wanted.cells) > (shots := game.shots_of(seat)):
            raise Refusal("wrong_count", f"Pick at most {count(shots, 'square')}.")
        check_cells(game, seat, wanted.cells)
        teams.pick(player, wanted.cells)

    def tick(self) -> None:
        now = self._night.time.now()
        for match in () if self._night.time.stopped else self._night.matches.team_battles:
            teams = _teams_of(match)
            # A battle that has begun waits for its members for as long as it has any.
            may_clear = match.game.may_place or not teams.members
            if may_clear and teams.deserted.read(now) >= self._night.limits.abandon_seconds:
                self._night.matches.play(match, Ending(None, "cancelled", "abandoned"))
            elif self._is_time_to_fire(match, teams, now):
                self._fire(match, teams)

    def _is_time_to_fire(self, match: Match, teams: Teams, now: float) -> bool:
        game, spent = match.game, match.time_spent
        if not spent.running or self._night.directory.is_computer(game.players[game.to_move]):
            return False
        ready, awaited = teams.progress(game.to_move, game.shots, self._night.roster.online)
        is_due = match.time_left(now) == 0 or 0 < awaited == ready
        return is_due and spent.read(now) >= self._night.limits.volley_seconds

    def _fire(self, match: Match, teams: Teams) -> None:
        game, seat, turn = match.game, match.game.to_move, len(match.game.volleys)
        called = picks.choose(teams.picks_of(seat, game.shots), teams.callers, game.shots)
        added = random_cells(game, list(called), SystemRandom())
        fire = Fire(seat, turn, (*called, *added), not called, len(added) if called else 0)
        callers = [called.get(cell) for cell in fire.cells]
        # The callers are applied first, so that no view of the volley lacks them.
        calling = Change(
            [stored.add_callers(match.code, turn, callers)],
            lambda: teams.fired(turn, seat, callers),
        )
        commit(self._night.db, calling, *filter(None, [self._night.matches.moving(match, fire)]))

    def _smaller_team(self, match: Match) -> int:
        """Of those who are online, and then of all members. The computer's side takes nobody."""

        def size(seat: int) -> tuple[bool, bool, int, int]:
            members = _teams_of(match).members_of(seat)
            is_computer = self._night.directory.is_computer(match.game.players[seat])
            online = self._night.roster.online.keys() & members
            return is_computer, len(members) >= MOST_MEMBERS, len(online), len(members)

        return min((0, 1), key=size)


def _teams_of(match: Match) -> Teams:
    if not match.teams:
        raise Refusal("not_allowed", "That game is not a team battle.")
    return match.teams


def _team_names(wanted: Create) -> Sequence[str]:
    if isinstance(wanted.teams, bool):
        return stored.USUAL_NAMES
    one, other = map(check_name, wanted.teams)
    if name_key(one) == name_key(other):
        raise Refusal("bad_options", "Give the two teams different names.")
    return one, other


def _hiding(rules: Rules, seat: int) -> Move:
    return Place(seat, random_fleet(rules, SystemRandom()))
