"""One game as this client knows it: the newest view, with the whole history."""

import math
import time
from dataclasses import dataclass, field, replace

from battleship_shared.cells import OCEAN, Cell, UnreadableCell
from battleship_shared.fleet import Fleet
from battleship_shared.rules import Ship
from battleship_shared.view import Seated, View
from battleship_shared.volley import Volley


@dataclass(frozen=True, slots=True)
class Record:
    view: View
    heard_at: float = field(default_factory=time.monotonic)

    @classmethod
    def merge(cls, earlier: "Record | None", view: View) -> "Record":
        kept = earlier.view.volleys[: view.since] if earlier else ()
        return cls(replace(view, since=0, volleys=kept + view.volleys))

    def until(self, turn: int) -> "Record":
        """The record as it stood before that turn."""
        return Record(replace(self.view, turn=turn, volleys=self.view.volleys[:turn]))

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
        return self.view.phase in ("waiting", "placing")

    @property
    def has_story(self) -> bool:
        """Whether its end is worth a screen, as a table that nobody played at is not."""
        return bool(self.view.turn or self.view.tournament or self.view.winner is not None)

    @property
    def is_ready(self) -> bool:
        return self.is_mine and self.view.players[self.near].ready

    @property
    def must_place(self) -> bool:
        return self.is_mine and self.is_placing and not self.is_ready

    @property
    def is_my_turn(self) -> bool:
        return self.view.phase == "battle" and self.view.to_move == self.view.you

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

    @property
    def allows_hints(self) -> bool:
        return bool(self.opponent and self.opponent.computer and not self.view.tournament)

    @property
    def time_left(self) -> int | None:
        return self._counted_down(self.view.time_left)

    @property
    def claim_in(self) -> int | None:
        return self._counted_down(self.view.claim_in)

    def name(self, seat: int) -> str:
        return self.view.players[seat].name if seat < len(self.view.players) else "Nobody"

    def fleet(self, seat: int) -> Fleet | None:
        return self.view.fleet if seat == self.view.you else self.view.revealed[seat]

    def volleys_by(self, seat: int) -> list[Volley]:
        return [volley for volley in self.view.volleys if volley.by == seat]

    def called_by(self, seat: int) -> set[Cell]:
        return {cell for volley in self.volleys_by(seat) for cell in volley.cells}

    def afloat(self, seat: int) -> list[Ship]:
        sunk = {name for volley in self.volleys_by(1 - seat) for name in volley.sunk}
        return [ship for ship in self.view.rules.ships if ship.name not in sunk]

    @property
    def my_shots(self) -> int:
        """How many cells the viewer calls now or, losing no ship meanwhile, next turn."""
        if not self.view.rules.salvo:
            return 1
        return min(len(self.afloat(self.near)), len(OCEAN) - len(self.called_by(self.near)))

    def check_new(self, cells: list[Cell]) -> None:
        called = self.called_by(self.near)
        if repeat := next((cell for cell in cells if cell in called), None):
            raise UnreadableCell(f"You have already called {repeat}. Pick another cell.")

    def _counted_down(self, seconds: float | None) -> int | None:
        if seconds is None:
            return None
        return max(0, math.ceil(seconds - (time.monotonic() - self.heard_at)))
