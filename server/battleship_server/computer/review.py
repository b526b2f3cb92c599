"""Judging a finished game from its public record, shot by shot and in a few plain sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from battleship_shared.cells import OCEAN, Cell
from battleship_shared.review import Review, ReviewedShot
from battleship_shared.rules import Rules, Ship
from battleship_shared.text import count, listed
from battleship_shared.volley import Volley

_CERTAIN = 0.999
_WORTH_FOLLOWING = 0.25
_LUCK = 2
"""Hits above or below the expected number that are worth calling luck."""


@dataclass(frozen=True, slots=True)
class _Turn:
    """A volley, with what its shooter knew beforehand."""

    volley: Volley
    heat: Sequence[float]
    ranked: list[Cell]
    """The cells not yet called, likeliest first."""
    shots: list[ReviewedShot]

    @property
    def struck(self) -> list[Cell]:
        """The cells that the answer showed to be hits."""
        cells, marks = self.volley.cells, self.volley.marks
        if marks is None:
            return list(cells) if self.volley.hits == len(cells) else []
        return [cell for cell, mark in zip(cells, marks, strict=True) if mark == "hit"]

    def hits_on(self, ship: Ship) -> int:
        """How many of the hits were on that ship, or may have been."""
        return self.volley.ships.count(ship.name) if self.volley.ships else self.volley.hits

    def likeliest_on(self, ship: Ship) -> ReviewedShot:
        """The likeliest of the shots that hit that ship, or may have."""
        told = self.volley.ships or self.volley.marks or ["hit"] * len(self.shots)
        on = (shot for shot, t in zip(self.shots, told, strict=True) if t in (ship.name, "hit"))
        return max(on, key=lambda shot: shot.chance)


def summarise(
    rules: Rules, names: Sequence[str], volleys: Sequence[Volley], heat: Sequence[Sequence[float]]
) -> Review:
    """The review of a whole game. `heat` has the shooter's chances before each volley."""
    turns = _judge(volleys, heat)
    return Review(
        shots=tuple(shot for turn in turns for shot in turn.shots),
        heat=tuple(tuple(chances) for chances in heat),
        summary=tuple(
            _sentences(rules, name, [turn for turn in turns if turn.volley.by == seat])
            for seat, name in enumerate(names)
        ),
    )


def _judge(volleys: Sequence[Volley], heat: Sequence[Sequence[float]]) -> list[_Turn]:
    called: set[tuple[int, Cell]] = set()
    turns = []
    for number, (volley, chances) in enumerate(zip(volleys, heat, strict=True)):
        # Rounded, so that a cell as good as the best is not marked down for a rounding error.
        ranked = sorted(
            (cell for cell in OCEAN if (volley.by, cell) not in called),
            key=lambda cell: (-round(chances[cell.number], 4), cell not in volley.cells),
        )
        # Each shot of a salvo is set against the best cell that the salvo left out.
        passed_over = [cell for cell in ranked if cell not in volley.cells]
        shots = []
        for cell in volley.cells:
            best = cell if cell in ranked[: len(volley.cells)] else passed_over[0]
            chance = chances[cell.number]
            shots.append(
                ReviewedShot(number, cell, chance, best, max(chance, chances[best.number]))
            )
        turns.append(_Turn(volley, chances, ranked, shots))
        called.update((volley.by, cell) for cell in volley.cells)
    return turns


def _sentences(rules: Rules, name: str, turns: list[_Turn]) -> tuple[str, ...]:
    if not turns:
        return (f"{name} fired no shots, so there is nothing to judge.",)
    # The server fires for a player whose clock runs out, and its choices are not theirs.
    chosen = [turn for turn in turns if not turn.volley.timed_out]
    if not chosen:
        return _luck(name, turns), "The clock ran out on every turn, so there is no aim to judge."
    return (
        _luck(name, turns),
        _skill(chosen),
        _wasted(chosen),
        _unfollowed(rules, turns),
        _giveaway(rules, turns),
    )


def _luck(name: str, turns: list[_Turn]) -> str:
    shots = [shot for turn in turns for shot in turn.shots]
    hits = sum(turn.volley.hits for turn in turns)
    expected = sum(shot.chance for shot in shots)
    verdict = "luck played little part"
    if abs(hits - expected) >= _LUCK:
        verdict = "luck helped" if hits > expected else "luck was unkind"
    return (
        f"{name} scored {count(hits, 'hit')} in {count(len(shots), 'shot')}, "
        f"where the odds promised {expected:.1f}: {verdict}."
    )


def _skill(turns: list[_Turn]) -> str:
    shots = [shot for turn in turns for shot in turn.shots]
    taken = sum(shot.chance for shot in shots)
    offered = sum(t.heat[cell.number] for t in turns for cell in t.ranked[: len(t.shots)])
    share = taken / offered if offered else 1
    verdict = "sharp" if share >= 0.9 else "sound" if share >= 0.7 else "loose"
    return (
        f"The aim was {verdict}: the cells chosen averaged a {taken / len(shots):.0%} chance, "
        f"and the best on offer {offered / len(shots):.0%}."
    )


def _wasted(turns: list[_Turn]) -> str:
    # A salvo must be fired in full, even when too few cells could still hold a ship.
    wasted = [
        str(shot.cell)
        for turn in turns
        for shot in turn.shots
        if shot.chance == 0 < shot.best_chance
    ]
    if not wasted:
        return "No shot was wasted on a cell that could not hold a ship."
    named = wasted if len(wasted) <= 5 else [*wasted[:4], f"{len(wasted) - 4} more"]
    where = "a cell" if len(wasted) == 1 else "cells"
    return (
        f"{count(len(wasted), 'shot')} went to {where} that could not hold a ship: {listed(named)}."
    )


def _unfollowed(rules: Rules, turns: list[_Turn]) -> str:
    struck: list[Cell] = []
    neglected = []
    for turn in turns:
        leads = [
            (turn.heat[cell.number], cell, hit)
            for cell in turn.ranked
            for hit in struck
            if _beside(cell, hit) and turn.heat[cell.number] >= _WORTH_FOLLOWING
        ]
        followed = any(_beside(cell, hit) for cell in turn.volley.cells for _, _, hit in leads)
        if leads and not followed and not turn.volley.timed_out:
            lead = max(leads)
            if max(shot.chance for shot in turn.shots) < lead[0] / 2:
                neglected.append(lead)
        struck += turn.struck
    if neglected:
        chance, cell, hit = max(neglected)
        return (
            f"A hit was left unfollowed on {count(len(neglected), 'turn')}: "
            f"next to the hit at {hit}, {cell} stood at {chance:.0%}."
        )
    if not struck and not rules.marks_cells:
        return "The answers gave only counts, so there was no marked hit to follow up."
    return "No hit was left unfollowed." if struck else "There was no hit to follow up."


def _giveaway(rules: Rules, turns: list[_Turn]) -> str:
    runs = [
        (ship, _run_up_to(ship, turns[: index + 1]))
        for index, turn in enumerate(turns)
        for ship in rules.ships
        if ship.name in turn.volley.sunk
    ]
    if not runs:
        return "No run of hits went far enough to sink a ship."
    ship, run = max(runs, key=lambda sunk: (len(sunk[1]), sunk[0].length))
    if len(run) == 1:
        return "No run of hits gave a ship away: no sinking had a clear run leading up to it."
    hits = sum(turn.hits_on(ship) for turn in run)
    first, last = run[0].likeliest_on(ship), run[-1].likeliest_on(ship)
    opening = f"A run of {hits} hits" + (f" in {len(run)} volleys" if rules.salvo else "")
    if last.chance < 0.5:
        return f"{opening} sank the {ship.name}, but never gave it away: the end was still a guess."
    return (
        f"{opening} gave the {ship.name} away: {first.cell} {_odds(first.chance)} at the start, "
        f"and {last.cell} {_odds(last.chance)} at the end."
    )


def _run_up_to(ship: Ship, turns: list[_Turn]) -> list[_Turn]:
    """The unbroken run of turns that may all have hit the ship, ending with its sinking."""
    run = turns[-1:]
    for turn in reversed(turns[:-1]):
        hits = sum(later.hits_on(ship) for later in run)
        someone_elses = turn.volley.sunk and turn.volley.ships is None
        if hits >= ship.length or someone_elses or not turn.hits_on(ship):
            break
        run.insert(0, turn)
    return run


def _odds(chance: float) -> str:
    return "was certain" if chance >= _CERTAIN else f"stood at {min(chance, 0.99):.0%}"


def _beside(one: Cell, other: Cell) -> bool:
    return abs(one.row - other.row) + abs(one.column - other.column) == 1
