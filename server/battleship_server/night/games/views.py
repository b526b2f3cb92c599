"""What one viewer may see of a match. This is the only code that lets a fleet out."""

from battleship_server.engine.game import Game, Seat
from battleship_server.engine.moves import PlayerId
from battleship_server.night.games import endings
from battleship_server.night.games.match import Match
from battleship_server.night.games.room import RoomPart
from battleship_shared.fleet import Fleet
from battleship_shared.guidance import Action, Waiting
from battleship_shared.rules import HEAD_STARTS, HOUSE_RULES, RULE_SETS, Rules
from battleship_shared.text import listed
from battleship_shared.view import Bell, Seated, Timing, View


class Views(RoomPart):
    def of(
        self,
        match: Match,
        you: int | None,
        since: int = 0,
        actions: tuple[Action, ...] = (),
        waiting: Waiting | None = None,
        bell: Bell | None = None,
    ) -> View:
        """The match as seen from that seat or, for None, by a spectator."""
        game, ending = match.game, match.game.ending
        one, other = game.seats
        names = list(map(self._directory.named, game.players))
        viewer = None if you is None else game.players[you]
        return View(
            game=match.code,
            phase=game.phase,
            rules=game.rules,
            players=tuple(map(self._seated, game.players, game.seats)),
            you=you,
            fleet=None if you is None else _fleet(game.seats[you]),
            turn=len(game.volleys),
            to_move=game.to_move if game.phase == "battle" else None,
            shots=game.shots,
            winner=ending.winner if ending else None,
            reason=ending.reason if ending else None,
            detail=ending.detail if ending else None,
            note=ending.note if ending else None,
            revealed=(
                _fleet(one) if one.revealed else None,
                _fleet(other) if other.revealed else None,
            ),
            score=match.score,
            rematch=(self.asks_rematch(game, 0), self.asks_rematch(game, 1)),
            next=game.next,
            invited=self._directory.name_if_any(match.setup.invited),
            tournament=match.setup.tournament,
            clock=match.setup.clock,
            time_left=_tenths(match.time_left(self._time.now())),
            claim_in=_tenths(self._claim_in(match, you)),
            paused=self._time.stopped and not ending,
            head_start=game.head_start,
            extra_turn=game.is_extra_turn,
            terms=self.terms(match, viewer),
            head_start_terms=self._head_start(match, viewer),
            status=self._status(match, names, you),
            ending=endings.sentence(game, names, you),
            waiting=waiting,
            bell=bell,
            actions=actions,
            since=since,
            volleys=game.volleys[since:],
        )

    def terms(self, match: Match, viewer: PlayerId | None) -> str:
        usual = terms(match.game.rules, match.setup.clock)
        return ", ".join(filter(None, [usual, self._head_start(match, viewer)]))

    def _head_start(self, match: Match, viewer: PlayerId | None) -> str | None:
        if not (lead := match.setup.head_start):
            return None
        favoured = (*match.game.players, match.setup.invited)[lead.seat]
        who = "whoever joins gets"
        if favoured:
            who = "you get" if favoured == viewer else f"{self._directory.named(favoured)} gets"
        gift = next(it.help for every, it in HEAD_STARTS.items() if every == lead.every)
        return f"{who} {gift}"

    def waiting(self, match: Match, you: int | None) -> Waiting | None:
        """What keeps the viewer from playing, beyond the other's move."""
        game, named = match.game, self._directory.named
        if game.phase == "waiting":
            if invited := match.setup.invited:
                return self._waiting_for(invited, "accept")
            text = f"Waiting for an opponent. The game's code is {match.code}."
            return Waiting(why="opponent", text=text)
        if game.ending:
            has_asked = you is not None and game.seats[you].wants_rematch and not game.next
            return self._waiting_for(game.players[not you], "play again") if has_asked else None
        for player in game.players:
            if not self._roster.is_here(player):
                left = _tenths(self._claim_in(match, you)) or None
                deadline = "You can claim the win in" if left else None
                text = f"{named(player)} is offline."
                return Waiting(why="away", text=text, time_left=left, deadline=deadline)
        return None

    def _waiting_for(self, player: PlayerId, wish: str) -> Waiting:
        who = self._directory.named(player)
        if not self._roster.is_here(player):
            return Waiting(why="away", text=f"{who} is offline, and cannot {wish} now.")
        if player in self._matches.seated:
            return Waiting(why="playing", text=f"{who} is in another game, and cannot {wish} now.")
        return Waiting(why="answer", text=f"Waiting for {who} to {wish}.")

    def _status(self, match: Match, names: list[str], you: int | None) -> str:
        game = match.game
        if game.ending:
            if (winner := game.ending.winner) is None:
                return "No result"
            return (
                f"{names[winner]} wins" if you is None else "Victory" if you == winner else "Defeat"
            )
        if game.phase == "battle":
            whose = "Your" if game.to_move == you else f"{names[game.to_move]}'s"
            return f"{whose} extra turn" if game.is_extra_turn else f"{whose} turn"
        if you is not None and not game.seats[you].ready:
            return "Place your fleet"
        if game.phase == "placing":
            slow = [name for name, seat in zip(names, game.seats, strict=True) if not seat.ready]
            return f"Waiting for {listed(slow)}"
        invited = match.setup.invited
        return f"Waiting for {self._directory.named(invited)}" if invited else "Table open"

    def _seated(self, id: PlayerId, seat: Seat) -> Seated:
        player = self._directory[id]
        return Seated(player.name, seat.ready, self._roster.is_here(id), player.level)

    def _claim_in(self, match: Match, you: int | None) -> float | None:
        if you is None or not match.is_contested:
            return None
        return self._attendance.claim_in(match, 1 - you)

    def asks_rematch(self, game: Game, seat: int) -> bool:
        """A request that could not be accepted now is not shown."""
        has_asked = game.seats[seat].wants_rematch
        return has_asked and (game.next is not None or self._roster.is_here(game.players[seat]))


def terms(rules: Rules, clock: Timing | None) -> str:
    """`Salvo, No touching, 30 s a turn`."""
    parts = [it.title for name, it in RULE_SETS.items() if name == rules.name]
    parts += [it.title for name, it in HOUSE_RULES.items() if name in rules.house_rules]
    return ", ".join([*parts, *(clock.terms if clock else ())])


def _fleet(seat: Seat) -> Fleet | None:
    return seat.waters.fleet if seat.waters else None


def _tenths(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds, 1)
