"""Judging a finished game from its public record, shot by shot and in a few plain sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from battleship_shared.cells import OCEAN, Cell
from battleship_shared.review import Review, ReviewedShot
from battleship_shared.rules import Rules
from battleship_shared.text import count, listed
from battleship_shared.volley import Volley

_CERTAIN = 0.999
_WORTH_FOLLOWING = 0.25
_LUCK = 1.5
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
        _giveaway(turns),
    )


def _luck(name: str, turns: list[_Turn]) -> str:
    shots = [shot for turn in turns for shot in turn.shots]
    hits = sum(turn.volley.hits for turn in turns)
    expected = sum(shot.chance for shot in shots)
    verdict = "luck played little part"
    if abs(hits - expected) >= _LUCK:
        verdict = "luck helped" if hits > expected else "luck did not help"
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
        if shot.chance == 0 < shot.best_chance and turn.volley.hits < len(turn.shots)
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


def _giveaway(turns: list[_Turn]) -> str:
    runs = [list(run) for hit, run in groupby(turns, lambda t: t.volley.hits > 0) if hit]
    sinking = [run for run in runs if any(turn.volley.sunk for turn in run)]
    if not sinking:
        return "No run of hits went far enough to give a ship away."
    stretches = [stretch for run in sinking for stretch in _up_to_each_sinking(run)]
    run = max(stretches, key=lambda stretch: sum(turn.volley.hits for turn in stretch))
    hits, last = sum(turn.volley.hits for turn in run), run[-1]
    ship = last.volley.sunk[0]
    if hits == 1:
        return f"No run of hits gave a ship away: the {ship} sank to a hit on its own."
    if len(run) == 1:
        return f"One volley of {hits} hits sank the {ship}."
    if all(len(turn.shots) == 1 for turn in run):
        first, final = run[0].shots[0], last.shots[0]
        return (
            f"A run of {hits} hits gave the {ship} away: {first.cell} had a chance of "
            f"{first.chance:.0%}, and {final.cell}, which sank it, {_odds(final.chance)}."
        )
    likeliest = max(last.shots, key=lambda shot: shot.chance)
    return (
        f"A run of {hits} hits in {len(run)} volleys gave the {ship} away: "
        f"by the last of them {likeliest.cell} {_odds(likeliest.chance)}."
    )


def _up_to_each_sinking(run: list[_Turn]) -> list[list[_Turn]]:
    ends = [index + 1 for index, turn in enumerate(run) if turn.volley.sunk]
    return [run[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _odds(chance: float) -> str:
    return "was certain" if chance >= _CERTAIN else f"stood at {min(chance, 0.99):.0%}"


def _beside(one: Cell, other: Cell) -> bool:
    return abs(one.row - other.row) + abs(one.column - other.column) == 1
