"""A finished game with its review, of which only the parts that fit the game are kept."""

from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter

from battleship_client.model.record import Record
from battleship_shared.cells import OCEAN, Cell
from battleship_shared.review import Accuracy, Review, ReviewedMove, ReviewedShot


@dataclass(frozen=True)
class Replay:
    """An older server's review has no grades, winning chances or accuracy."""

    record: Record
    review: Review

    @property
    def turns(self) -> int:
        return self.record.view.turn

    def shots(self, turn: int) -> list[ReviewedShot]:
        return [shot for shot in self.review.shots if shot.turn == turn]

    def move(self, turn: int) -> ReviewedMove | None:
        moves = self.review.moves
        return moves[turn] if len(moves) == self.turns and turn < self.turns else None

    def best_cells(self, turn: int) -> dict[Cell, float]:
        """The likeliest cells and their chances, one for each shot of that turn."""
        shots, shooter = self.shots(turn), self.record.view.volleys[turn].by
        best = dict(
            (it.cell, it.chance) if it.chance >= it.best_chance else (it.best, it.best_chance)
            for it in shots
        )
        # The review sets all of a salvo's poorer shots against one cell. The heat has the others.
        called = self.record.until(turn + 1).called_by(shooter)
        heat = zip(OCEAN, self.review.heat[turn], strict=True)
        others = [
            (cell, chance) for cell, chance in heat if cell not in called and cell not in best
        ]
        best.update(nlargest(len(shots) - len(best), others, key=itemgetter(1)))
        return dict(sorted(best.items(), key=itemgetter(1), reverse=True))

    def accuracy(self, seat: int) -> Accuracy | None:
        return self.review.accuracy[seat] if seat < len(self.review.accuracy) else None

    def winning(self, seat: int) -> list[float]:
        """That seat's chance before each turn, and then after the last. Empty if it is unknown."""
        chances = list(self.review.winning)
        if not chances or len(chances) != self.turns or not all(0 <= it <= 1 for it in chances):
            return []
        chances.append(self._after_last_turn(chances[-1]))
        return chances if seat == 0 else [1 - chance for chance in chances]

    @property
    def turning_point(self) -> int | None:
        turn = self.review.turning_point
        return turn if turn is not None and 0 <= turn < self.turns else None

    def next_mistake(self, after: int) -> int | None:
        """By either player. After the last it goes round to the first."""
        turns = [turn for turn in range(self.turns) if (move := self.move(turn)) and move.mistake]
        return next((turn for turn in turns if turn > after), turns[0] if turns else None)

    def _after_last_turn(self, before: float) -> float:
        """Seat 0's chance. A resignation or a forfeit that came next is no part of that turn."""
        view, move = self.record.view, self.move(self.turns - 1)
        if view.reason == "fleet sunk":
            return float(view.winner == 0)
        if not move:
            return before
        gain = move.swing if move.by == 0 else -move.swing
        return min(1, max(0, before + gain))
