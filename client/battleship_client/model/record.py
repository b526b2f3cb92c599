"""One game as this client knows it: the newest view, with the whole history."""

import math
from dataclasses import dataclass, field, replace
from itertools import groupby

from battleship_client.clock import Clock
from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet
from battleship_shared.guidance import Action, find_action
from battleship_shared.rules import Ship
from battleship_shared.view import Bell, Seated, Team, View
from battleship_shared.volley import Volley

HURRY_SECONDS = 10
_LAST_SECONDS = 1.5


def chosen_cells(volley: Volley) -> tuple[Cell, ...]:
    """The cells that the player called, without any that the clock added."""
    return () if volley.timed_out else volley.cells[: len(volley.cells) - volley.filled]


@dataclass(frozen=True, slots=True)
class Record:
    view: View
    clock: Clock = field(default_factory=Clock, compare=False)
    heard_at: float = 0.0
    stopped_at: float | None = None
    """When the connection was lost. Only the server's next view starts the countdowns again."""

    @classmethod
    def merge(cls, earlier: "Record | None", view: View, clock: Clock) -> "Record":
        """The record after that view, with every volley from the first."""
        known = earlier.view.volleys if earlier else ()
        whole = replace(view, since=0, volleys=known[: view.since] + view.volleys)
        return cls(whole, clock, clock.now())

    def until(self, turn: int) -> "Record":
        """The record as it stood before that turn."""
        return replace(self, view=replace(self.view, turn=turn, volleys=self.view.volleys[:turn]))

    def action(self, kind: str) -> Action | None:
        return find_action(self.view.actions, kind)

    @property
    def code(self) -> str:
        return self.view.game

    @property
    def is_mine(self) -> bool:
        return self.view.you is not None

    @property
    def is_over(self) -> bool:
        return self.view.phase == "over"

    @property
    def is_placing(self) -> bool:
        return self.view.phase in ("waiting", "placing") and not self.view.teams

    @property
    def is_gathering(self) -> bool:
        """Whether this is a team battle that has yet to start."""
        return self.view.phase == "waiting" and bool(self.view.teams)

    @property
    def my_team(self) -> Team | None:
        return self.view.teams[self.near] if self.view.teams and self.is_mine else None

    @property
    def is_fighting(self) -> bool:
        return self.view.phase == "battle"

    @property
    def was_contested(self) -> bool:
        """Whether the game was played enough for its end to deserve a screen."""
        return bool(self.view.turn or self.view.tournament or self.view.winner is not None)

    @property
    def is_ready(self) -> bool:
        return self.is_mine and self.view.players[self.near].ready

    @property
    def must_place(self) -> bool:
        return self.is_mine and self.is_placing and not self.is_ready

    @property
    def is_my_turn(self) -> bool:
        return self.is_mine and self.view.to_move == self.view.you

    @property
    def near(self) -> int:
        """The viewer's seat; for a spectator, the second, which puts the first on the left."""
        return 1 if self.view.you is None else self.view.you

    @property
    def far(self) -> int:
        return 1 - self.near

    @property
    def opponent(self) -> Seated | None:
        players = self.view.players
        return players[self.far] if self.is_mine and len(players) == 2 else None

    def wants_rematch(self, seat: int) -> bool:
        """Whether that seat has asked for a rematch that has yet to begin."""
        return self.view.rematch[seat] and not self.view.next

    @property
    def is_left_waiting(self) -> bool:
        """Whether the viewer asked for a rematch, and the other has gone or is playing."""
        why = self.view.waiting.why if self.view.waiting else None
        return self.wants_rematch(self.near) and why in ("away", "playing")

    @property
    def is_queued(self) -> bool:
        """Whether the viewer has asked this game's arena for another game."""
        return self.action("withdraw") is not None and not self.action("enter")

    @property
    def time_allowed(self) -> float | None:
        """The seconds allowed for placing or for a turn, whichever is on."""
        if not (clock := self.view.clock):
            return None
        return clock.placement if self.is_placing else clock.turn

    @property
    def time_left(self) -> int | None:
        left = self.view.time_left
        return None if left is None else max(0, math.ceil(left - self.elapsed))

    @property
    def time_to_bell(self) -> float | None:
        """Seconds until this game's arena ends."""
        left = self.view.bell.time_left if self.view.bell else None
        return None if left is None else max(0, left - self.elapsed)

    @property
    def near_bell(self) -> Bell | None:
        """The end of this game's arena, once it is close enough to matter."""
        return bell if (bell := self.view.bell) and bell.near else None

    @property
    def is_counting_down(self) -> bool:
        view = self.view
        waits = (it.time_left for it in (view.waiting, view.bell) if it)
        countdowns = (view.time_left, view.claim_in, *waits)
        has_countdown = any(left is not None for left in countdowns)
        return has_countdown and not view.paused and self.stopped_at is None

    @property
    def is_running_low(self) -> bool:
        """Whether the viewer has a move to make, and should be warned about the clock."""
        left, is_due = self.time_left, self.must_place or self.action("fire") is not None
        warned_at = min(HURRY_SECONDS, (self.time_allowed or 0) / 2)
        return is_due and self.is_counting_down and left is not None and left <= warned_at

    @property
    def is_last_moment(self) -> bool:
        """Whether a move must go now, to reach the server before its clock runs out."""
        left = self.view.time_left
        return self.is_counting_down and left is not None and left - self.elapsed <= _LAST_SECONDS

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.view.players]

    def name(self, seat: int) -> str:
        return self.view.players[seat].name if seat < len(self.view.players) else "Nobody"

    def fleet(self, seat: int) -> Fleet | None:
        return self.view.revealed[seat] or (self.view.fleet if seat == self.view.you else None)

    def volleys_by(self, seat: int) -> list[Volley]:
        return [volley for volley in self.view.volleys if volley.by == seat]

    def last_run(self, seat: int) -> list[Volley]:
        """That seat's latest volleys, back to the other's last turn. Some rules give several."""
        runs = (
            list(run)
            for by, run in groupby(reversed(self.view.volleys), lambda it: it.by)
            if by == seat
        )
        return next(runs, [])[::-1]

    def called_by(self, seat: int) -> set[Cell]:
        return {cell for volley in self.volleys_by(seat) for cell in volley.cells}

    def afloat(self, seat: int) -> list[Ship]:
        sunk = {name for volley in self.volleys_by(1 - seat) for name in volley.sunk}
        return [ship for ship in self.view.rules.ships if ship.name not in sunk]

    @property
    def my_shots(self) -> int:
        """How many cells the viewer calls now or, losing no ship meanwhile, next turn."""
        if team := self.my_team:
            return team.shots
        if self.is_my_turn:
            return self.view.shots
        if not self.view.rules.salvo:
            return 1
        uncalled = len(self.view.rules.ocean) - len(self.called_by(self.near))
        return min(len(self.afloat(self.near)), uncalled)

    @property
    def elapsed(self) -> float:
        """Seconds by which the view's countdowns have run since it came."""
        return 0 if self.view.paused else (self.stopped_at or self.clock.now()) - self.heard_at
