"""Each volley of a game, set beside what its shooter knew and could have fired instead."""

from collections.abc import Sequence
from dataclasses import dataclass

from battleship_server.computer.study import Study
from battleship_shared.cells import Cell
from battleship_shared.review import ReviewedShot
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley

CERTAIN = 0.999
"""The chance from which a hit is called sure."""


@dataclass(frozen=True, slots=True)
class Turn:
    """A volley, with what its shooter knew beforehand."""

    number: int
    volley: Volley
    heat: Sequence[float]
    ranked: list[Cell]
    """The cells not yet called: those fired as a hint would have it, then the likeliest first."""
    shots: list[ReviewedShot]
    chosen: int
    """How many cells, from the first on, the player chose. The clock chose the rest."""

    @property
    def judged(self) -> list[ReviewedShot]:
        """The shots that the grade is for: the player's own or, if there are none, the clock's."""
        return self.shots[: self.chosen] or self.shots

    @property
    def expected(self) -> float:
        """The hits that the judged shots would give on average."""
        return sum(shot.chance for shot in self.judged)

    @property
    def offered(self) -> float:
        """The hits that as many of the likeliest cells would give on average."""
        return sum(self.heat[cell.number] for cell in self.ranked[: len(self.judged)])

    @property
    def quality(self) -> float:
        """The share of what was on offer that the volley took. The answer plays no part in it."""
        return min(self.expected / self.offered, 1) if self.offered else 1

    @property
    def cost(self) -> float:
        """The hits that the shooter gave up, on average. The clock's choices cost them none."""
        return max(self.offered - self.expected, 0) if self.chosen else 0

    @property
    def wasted(self) -> list[Cell]:
        """The cells fired at that could hold no ship, while another could."""
        # A salvo must be fired in full, even when too few cells could still hold a ship.
        return [shot.cell for shot in self.judged if shot.chance == 0 < shot.best_chance]

    @property
    def struck(self) -> list[Cell]:
        """The cells that the answer showed to be hits."""
        cells, marks = self.volley.cells, self.volley.marks
        if marks is None:
            return list(cells) if self.volley.hits == len(cells) else []
        return [cell for cell, mark in zip(cells, marks, strict=True) if mark == "hit"]


def read_turns(rules: Rules, volleys: Sequence[Volley], studies: Sequence[Study]) -> list[Turn]:
    """The turns of a game. Following Admiral counts as taking the best chance on offer."""
    called: set[tuple[int, Cell]] = set()
    turns = []
    for number, (volley, study) in enumerate(zip(volleys, studies, strict=True)):
        chances, followed = study.heat, {*study.hint} & {*volley.cells}
        # Rounded, so that a cell as good as the best is not marked down for a rounding error.
        ranked = sorted(
            (cell for cell in rules.ocean if (volley.by, cell) not in called),
            key=lambda cell: (
                cell not in followed,
                -round(chances[cell.number], 4),
                cell not in volley.cells,
            ),
        )

        chosen = _cells_chosen(volley)
        own = _set_against_the_best(number, volley.cells[:chosen], chances, ranked)
        filled = _set_against_the_best(number, volley.cells, chances, ranked)[chosen:]
        turns.append(Turn(number, volley, chances, ranked, own + filled, chosen))
        called.update((volley.by, cell) for cell in volley.cells)
    return turns


def _cells_chosen(volley: Volley) -> int:
    return 0 if volley.timed_out else len(volley.cells) - volley.filled


def _set_against_the_best(
    turn: int, cells: Sequence[Cell], heat: Sequence[float], ranked: list[Cell]
) -> list[ReviewedShot]:
    """A shot that was not among the likeliest is set against the best cell that was left out."""
    passed_over = [cell for cell in ranked if cell not in cells]
    shots = []
    for cell in cells:
        best = cell if cell in ranked[: len(cells)] else passed_over[0]
        chance = heat[cell.number]
        shots.append(ReviewedShot(turn, cell, chance, best, max(chance, heat[best.number])))
    return shots
