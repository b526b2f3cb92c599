"""Grading each move and each player on the cells that they chose, whatever the answers were."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from battleship_server.computer.turns import CERTAIN, Turn
from battleship_shared.review import Accuracy, BestCell, Grade, ReviewedMove
from battleship_shared.text import count

_BEST = 0.95
_SOUND = 0.6
"""Low enough to let a player keep to a search pattern, which the likeliest cell may not be on."""

_SHARP_AIM = 0.9
_SOUND_AIM = 0.7
_LUCK = 2
"""Hits above or below the expected number that are worth calling luck."""


def grade_of(turn: Turn) -> Grade:
    if 2 * len(turn.wasted) >= len(turn.judged):
        return "wasted"
    if turn.wasted or turn.quality < _SOUND:
        return "weak"
    return "best" if turn.quality >= _BEST else "sound"


def review_move(turn: Turn, before: float, after: float) -> ReviewedMove:
    """The verdict on a turn that took seat 0's chance of winning from `before` to `after`."""
    volley, grade = turn.volley, grade_of(turn)
    why = _why_shot(turn, grade) if len(turn.judged) == 1 else _why_salvo(turn, grade)
    note = f"{_clocks_part(turn)}{why}."
    return ReviewedMove(
        turn=turn.number,
        by=volley.by,
        grade=grade,
        note=note[0].upper() + note[1:],
        mistake=_is_mistake(turn),
        swing=round(after - before if volley.by == 0 else before - after, 4),
        best=_best_cells(turn),
        cost=round(turn.cost, 4),
    )


def accuracy_of(turns: Sequence[Turn]) -> Accuracy:
    """One player's figures. The clock's shots count towards luck, but not towards skill."""
    hits = sum(turn.volley.hits for turn in turns)
    expected = round(sum(shot.chance for turn in turns for shot in turn.shots), 2)
    luck = round(hits - expected, 2)

    chosen = [turn for turn in turns if turn.chosen]
    grades = Counter(map(grade_of, chosen))
    skill = round(fmean(turn.quality for turn in chosen), 4) if chosen else None
    aim = "No shots chosen" if skill is None else f"{aim_word(skill).capitalize()} aim"
    flawed = (turn for turn in chosen if grade_of(turn) != "best")
    worst = max(flawed, key=lambda turn: (_is_mistake(turn), turn.cost), default=None)

    return Accuracy(
        skill=skill,
        luck=luck,
        shots=sum(len(turn.shots) for turn in turns),
        hits=hits,
        expected=expected,
        best=grades["best"],
        sound=grades["sound"],
        weak=grades["weak"],
        wasted=grades["wasted"],
        verdict=f"{aim}, {luck_word(luck)} luck" if turns else "No shots fired",
        worst=worst.number if worst else None,
    )


def aim_word(skill: float) -> str:
    return "sharp" if skill >= _SHARP_AIM else "sound" if skill >= _SOUND_AIM else "loose"


def luck_word(luck: float) -> str:
    return "good" if luck >= _LUCK else "bad" if luck <= -_LUCK else "even"


def _is_mistake(turn: Turn) -> bool:
    return grade_of(turn) in ("weak", "wasted") and turn.chosen > 0


def _clocks_part(turn: Turn) -> str:
    if not turn.chosen:
        return "fired by the clock: "
    filled = len(turn.shots) - turn.chosen
    return f"leaving aside the clock's {count(filled, 'shot')}, " if filled else ""


def _best_cells(turn: Turn) -> tuple[BestCell, ...]:
    """A single shot is graded best exactly when it is one of these."""
    chances = {cell: turn.heat[cell.number] for cell in turn.ranked}
    good_enough = _BEST * chances[turn.ranked[len(turn.shots) - 1]]
    return tuple(
        BestCell(cell, round(chance, 4))
        for cell, chance in chances.items()
        if chance > 0 and chance >= good_enough
    )


def _why_shot(turn: Turn, grade: Grade) -> str:
    [shot] = turn.judged
    fired = f"{shot.cell} {_odds(shot.chance)}"
    better = f"{shot.best} {_odds(shot.best_chance)}"
    match grade:
        case "best" if shot.chance >= CERTAIN:
            return fired
        case "best" if shot.best == shot.cell:
            return f"{fired}, and no cell was likelier"
        case "best":
            return f"{fired}, about as good as any cell"
        case "sound":
            return f"{shot.cell} was a fair try at {_percent(shot.chance)}, though {better}"
        case "weak":
            return f"{shot.cell} stood at only {_percent(shot.chance)}, while {better}"
        case "wasted":
            return f"no ship could be at {shot.cell}, while {better}"


def _why_salvo(turn: Turn, grade: Grade) -> str:
    worst = max(turn.judged, key=lambda shot: shot.best_chance - shot.chance)
    left_out = f"{worst.best} {_odds(worst.best_chance)}"
    if wasted := [str(cell) for cell in turn.wasted]:
        where = " or ".join(wasted) if len(wasted) <= 2 else f"{len(wasted)} of these cells"
        return f"no ship could be at {where}, while {left_out}"

    worth = f"the salvo was worth {turn.expected:.1f} hits"
    if grade == "best":
        return f"{worth}, about as much as any could be"
    if grade == "sound":
        return f"{worth}, a fair share of the {turn.offered:.1f} on offer"
    return f"{worth} of a possible {turn.offered:.1f}, while {left_out}"


def _odds(chance: float) -> str:
    return "was a sure hit" if chance >= CERTAIN else f"stood at {_percent(chance)}"


def _percent(chance: float) -> str:
    """A chance that is neither nil nor certain, and does not read as either."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"
