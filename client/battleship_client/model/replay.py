"""A finished game with its review."""

from dataclasses import dataclass

from battleship_client.model.record import Record, chosen_cells
from battleship_shared.review import Review, ReviewedShot


@dataclass(frozen=True)
class Replay:
    record: Record
    review: Review

    @property
    def turns(self) -> int:
        return self.record.view.turn

    def shots(self, turn: int) -> list[ReviewedShot]:
        """The reviewed shots of that turn, without any that the clock chose."""
        chosen = chosen_cells(self.record.view.volleys[turn])
        return [shot for shot in self.review.shots if shot.turn == turn and shot.cell in chosen]

    def winning(self, seat: int) -> list[float]:
        """That seat's chance before each turn, and then after the last. Empty with no turns."""
        return [chance if seat == 0 else 1 - chance for chance in self.review.graph]

    def worst_first(self, *, is_everyones: bool) -> list[int]:
        """The reader's own turns or, for a spectator or on request, everyone's."""
        you, moves = self.record.view.you, self.review.moves
        return [it for it in self.review.by_cost if is_everyones or you in (None, moves[it].by)]

    @property
    def seats(self) -> tuple[int, int]:
        """The reader's first."""
        return (self.record.near, self.record.far) if self.record.is_mine else (0, 1)

    def next_mistake(self, after: int) -> int | None:
        """The turn of the next mistake. From outside the game's turns, the first mistake."""
        if 0 <= after < self.turns:
            return self.review.moves[after].next_mistake
        return next(iter(self.review.mistakes), None)
