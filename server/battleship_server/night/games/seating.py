"""Getting players into games, each into one at a time."""

import secrets
from dataclasses import replace

from battleship_server.config import CHALLENGE_SECONDS, CHALLENGES
from battleship_server.engine.game import play
from battleship_server.engine.moves import Ending, PlayerId, Resign, Sit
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
            if self._is_open(match, rules):
                self._night.matches.play(match, Sit(player))
                return match
        return self.create(player, Create(rules=rules or "classic"))

    def check_join(self, player: PlayerId, match: Match) -> bool:
        """Whether joining would change anything."""
        if play(match.game, Sit(player)) is match.game:
            return False
        if (invited := match.setup.invited) and invited != player:
            raise Refusal(
                "not_invited", f"That seat is kept for {self._night.directory.name(invited)}."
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
        if match := self._night.matches.seated.get(player):
            raise Refusal("already_playing", f"You are in game {match.code}. Finish or leave it.")

    def check_may_move(self, player: PlayerId) -> None:
        """A player can leave an empty table of their own for a game with someone in particular."""
        if (own := self._night.matches.seated.get(player)) and own.game.phase != "waiting":
            self.check_free(player)

    def check_room(self, players: tuple[PlayerId, ...], *, is_open: bool) -> None:
        live, limits = self._night.matches.live.values(), self._night.limits
        if len(live) >= limits.games:
            raise Refusal("limit_reached", "The server is full of games. Try again in a while.")
        if is_open and sum(m.game.phase == "waiting" for m in live) >= limits.tables:
            raise Refusal("limit_reached", "There are too many open tables. Join one of them.")
        has_computer = any(map(self._night.directory.is_computer, players))
        if has_computer and self._computer_games() >= limits.computer_games:
            raise Refusal("limit_reached", "The computer is in too many games. Try again soon.")

    def create(self, player: PlayerId, wanted: Create) -> Match:
        setup = replace(setup_for(wanted), invited=self._invited(player, wanted))
        computer = wanted.opponent and self._night.names.computer(wanted.opponent)
        players = (player, computer) if computer else (player,)
        (self.check_may_move if setup.invited else self.check_free)(player)
        self.check_room(players, is_open=not computer)
        match, opening = self._night.matches.draft(setup, list(map(Sit, players)))
        commit(self._night.db, *self.closing_own_table(player), opening)
        if setup.invited:
            self._unanswered.setdefault((player, setup.invited), []).append(self._night.time.now())
        return match

    def closing_own_table(self, player: PlayerId) -> list[Change]:
        match = self._night.matches.seated.get(player)
        if not match or match.game.phase != "waiting":
            return []
        return list(filter(None, [self._night.matches.moving(match, Resign(0))]))

    def _is_open(self, match: Match, rules: RulesName | None) -> bool:
        game = match.game
        is_usual = game.rules.size == SIZE and not game.head_start
        fits = is_usual and not match.setup.invited and rules in (None, game.rules.name)
        return game.phase == "waiting" and fits and self._night.roster.is_here(game.players[0])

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
    return Setup(options.applied_to(wanted.rules), first, options.timing, head_start=head_start)
