"""A finished game with its review."""

from dataclasses import dataclass
from heapq import nlargest
from itertools import chain
from operator import itemgetter

from battleship_client.model.record import Record
from battleship_shared.cells import OCEAN, Cell
from battleship_shared.review import Review, ReviewedShot


@dataclass(frozen=True)
class Replay:
    record: Record
    review: Review

    @property
    def turns(self) -> int:
        return self.record.view.turn

    @property
    def is_whole(self) -> bool:
        """Whether the review fits the game, which everything below takes for granted."""
        review = self.review
        return (
            len(review.heat) == len(review.moves) == len(review.winning) == self.turns
            and len(review.accuracy) == len(review.summary) == len(self.record.view.players)
            and review.turning_point in (None, *range(self.turns))
            and all(len(chances) == len(OCEAN) for chances in review.heat)
            and all(0 <= chance <= 1 for chance in chain(review.winning, *review.heat))
        )

    def shots(self, turn: int) -> list[ReviewedShot]:
        return [shot for shot in self.review.shots if shot.turn == turn]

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

    def winning(self, seat: int) -> list[float]:
        """That seat's chance before each turn, and then after the last. Empty with no turns."""
        chances = [*self.review.winning, self._after_last_turn()] if self.turns else []
        return chances if seat == 0 else [1 - chance for chance in chances]

    def next_mistake(self, after: int) -> int | None:
        """By either player. After the last it goes round to the first."""
        turns = [turn for turn, move in enumerate(self.review.moves) if move.mistake]
        return next((turn for turn in turns if turn > after), turns[0] if turns else None)

    def _after_last_turn(self) -> float:
        """Seat 0's chance. A resignation or a forfeit that came next is no part of that turn."""
        view, move = self.record.view, self.review.moves[-1]
        if view.reason == "fleet sunk":
            return float(view.winner == 0)
        gain = move.swing if move.by == 0 else -move.swing
        return min(1, max(0, self.review.winning[-1] + gain))
