"""Getting players into games, each into one at a time."""

import secrets
from dataclasses import replace

from battleship_server.config import CHALLENGE_SECONDS, CHALLENGES
from battleship_server.engine.game import play
from battleship_server.engine.moves import Ending, Place, PlayerId, Resign, Sit
from battleship_server.night.changes import Change, commit
from battleship_server.night.games.core import NightCore
from battleship_server.night.games.match import Match
from battleship_server.storage.logs import Setup
from battleship_shared.cells import SIZE
from battleship_shared.commands import Create, Options
from battleship_shared.errors import Refusal
from battleship_shared.rules import RulesName
from battleship_shared.view import HeadStart


class Seating:
    def __init__(self, night: NightCore) -> None:
        self._night = night
        self._unanswered: dict[tuple[PlayerId, PlayerId], list[float]] = {}
        """When one player's last few challenges to another were made, unless one was accepted."""

    def quick(self, player: PlayerId, rules: RulesName | None) -> Match:
        self.check_free(player)
        for match in self._night.matches.live.values():
            if self._is_open(match) and _suits_quick(match, rules):
                self._night.matches.play(match, Sit(player))
                return match
        return self.create(player, Create(rules=rules or "classic", pair=True))

    def check_join(self, player: PlayerId, match: Match) -> bool:
        """Whether joining would change anything."""
        if play(match.game, Sit(player)) is match.game:
            return False
        if (invited := match.setup.invited) and invited != player:
            raise Refusal(
                "not_invited", f"That game is kept for {self._night.directory.name(invited)}."
            )
        self.check_may_move(player)
        return True

    def join(self, player: PlayerId, match: Match) -> None:
        if self.check_join(player, match) and (
            sitting := self._night.matches.moving(match, Sit(player))
        ):
            commit(self._night.db, *self.closing_own_table(player), sitting)
            self._unanswered.pop((match.game.players[0], player), None)

    def check_decline(self, player: PlayerId, match: Match) -> bool:
        """Whether declining would change anything."""
        if match.setup.invited != player:
            raise Refusal("not_invited", "That challenge is not for you.")
        if len(match.game.players) == 2:
            raise Refusal("wrong_phase", "You accepted that challenge. Resign to leave it.")
        return match.game.phase == "waiting"

    def decline(self, player: PlayerId, match: Match) -> None:
        if self.check_decline(player, match):
            self._night.matches.play(match, Ending(None, "cancelled", "declined"))
            self._unanswered[match.game.players[0], player] = [self._night.time.now()] * CHALLENGES

    def check_free(self, player: PlayerId) -> None:
        if player in self._night.matches.seated:
            raise Refusal("already_playing", "You are in a game already. Finish or leave it first.")

    def check_may_move(self, player: PlayerId) -> None:
        """A player can leave an empty table of their own for a game with someone in particular."""
        if (own := self._night.matches.seated.get(player)) and own.game.phase != "waiting":
            self.check_free(player)

    def check_room(self, players: tuple[PlayerId, ...], *, is_open: bool) -> None:
        live, limits = self._night.matches.live.values(), self._night.limits
        if len(live) >= limits.games:
            raise Refusal("limit_reached", "Too many games are on. Try again in a while.")
        if is_open and sum(m.game.phase == "waiting" for m in live) >= limits.tables:
            raise Refusal(
                "limit_reached", "Too many players are waiting for a game. Join one of them."
            )
        has_computer = any(map(self._night.directory.is_computer, players))
        if has_computer and self._computer_games() >= limits.computer_games:
            raise Refusal("limit_reached", "The computer is in too many games. Try again soon.")

    def create(self, player: PlayerId, wanted: Create) -> Match:
        setup = replace(setup_for(wanted), invited=self._invited(player, wanted))
        computer = wanted.opponent and self._night.names.computer(wanted.opponent)
        players = (player, computer) if computer else (player,)
        (self.check_may_move if setup.invited or computer or wanted.pair else self.check_free)(
            player
        )
        self.check_room(players, is_open=not computer)
        match, opening = self._night.matches.draft(setup, list(map(Sit, players)))
        commit(self._night.db, *self.closing_own_table(player), opening)
        if setup.invited:
            self._unanswered.setdefault((player, setup.invited), []).append(self._night.time.now())
        return match

    def also_waiting(self, player: PlayerId) -> list[Match]:
        """For someone who waits for any opponent: the games of others who are here and do too."""
        own = self._night.matches.seated.get(player)
        if not own or not self._is_open(own):
            return []
        return [it for it in self._night.matches.duels if it is not own and self._is_open(it)]

    def tick(self) -> None:
        """Move someone who asked to be paired to another waiting game, if its terms are theirs."""
        waiting = list(filter(self._is_open, self._night.matches.duels))
        for own in (match for match in reversed(waiting) if match.setup.pair):
            for other in waiting:
                if other is not own and _terms_agree(own.setup, other.setup):
                    self._merge(own, other)
                    return

    def _merge(self, own: Match, other: Match) -> None:
        matches, seat = self._night.matches, own.game.seats[0]
        closing = matches.moving(own, Ending(None, "cancelled", "paired"))
        commit(
            self._night.db,
            *filter(None, [closing, matches.moving(other, Sit(own.game.players[0]))]),
        )
        if seat.ready and seat.waters:
            matches.play(other, Place(1, seat.waters.fleet))

    def closing_own_table(self, player: PlayerId) -> list[Change]:
        match = self._night.matches.seated.get(player)
        if not match or match.game.phase != "waiting":
            return []
        return list(filter(None, [self._night.matches.moving(match, Resign(0))]))

    def _is_open(self, match: Match) -> bool:
        """Whether it waits for anybody at all, and its player is here."""
        is_waiting = match.game.phase == "waiting" and not match.setup.invited
        return is_waiting and self._night.roster.is_here(match.game.players[0])

    def _invited(self, player: PlayerId, wanted: Create) -> PlayerId | None:
        if wanted.invite is None:
            return None
        if wanted.opponent:
            raise Refusal("bad_options", "Challenge a person or a computer, not both.")
        if (invited := self._night.directory.find(wanted.invite)) == player:
            raise Refusal("bad_options", "You cannot challenge yourself.")
        made = self._unanswered.get((player, invited), [])
        if (
            len(made) >= CHALLENGES
            and self._night.time.now() - made[-CHALLENGES] < CHALLENGE_SECONDS
        ):
            who = self._night.directory.name(invited)
            raise Refusal("too_soon", f"Give {who} a minute before you ask again.")
        return invited

    def _computer_games(self) -> int:
        """How many are being played now. One put aside for another day costs no thinking."""
        attended = filter(None, map(self._night.matches.seated.get, self._night.roster.online))
        return sum(map(self._night.matches.has_computer, attended))


def setup_for(wanted: Create) -> Setup:
    """The terms asked for, with the coin tossed."""
    options, lead = wanted.options or Options(), wanted.head_start
    first = {"me": 0, "opponent": 1, "random": secrets.randbelow(2)}[wanted.first]
    head_start = HeadStart(int(lead.player != "me"), lead.every) if lead else None
    return Setup(
        options.applied_to(wanted.rules),
        first,
        options.timing,
        head_start=head_start,
        pair=wanted.pair,
    )


def _suits_quick(match: Match, rules: RulesName | None) -> bool:
    game = match.game
    return game.rules.size == SIZE and not game.head_start and rules in (None, game.rules.name)


def _terms_agree(one: Setup, other: Setup) -> bool:
    is_level = not (one.head_start or other.head_start)
    return is_level and (one.rules, one.clock) == (other.rules, other.clock)
