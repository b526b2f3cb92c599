"""Grading each move and each player on the cells that they chose, whatever the answers were."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from battleship_server.computer.turns import CERTAIN, Turn
from battleship_shared.review import Accuracy, BestCell, Grade, ReviewedMove
from battleship_shared.rules import Rules
from battleship_shared.text import count

_BEST = 0.95
_SOUND = 0.6
"""Low enough to let a player keep to a search pattern, which the likeliest cell may not be on."""

_SHARP_AIM = 0.9
_GOOD_AIM = 0.7
_LUCK = 0.04
"""The shots that are worth calling luck, for each cell of the board."""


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
        mistake=is_mistake(turn),
        swing=round(after - before if volley.by == 0 else before - after, 4),
        best=_best_cells(turn),
        cost=round(turn.cost, 4),
    )


def accuracy_of(rules: Rules, turns: Sequence[Turn], luck_in_searching: float) -> Accuracy:
    """One player's figures. The clock's shots count towards luck, but not towards skill."""
    hits = sum(turn.volley.hits for turn in turns)
    expected = round(sum(shot.chance for turn in turns for shot in turn.shots), 2)
    luck = round(hits - expected + luck_in_searching, 2)

    chosen = [turn for turn in turns if turn.chosen]
    grades = Counter(map(grade_of, chosen))
    skill = round(fmean(turn.quality for turn in chosen), 4) if chosen else None
    aim = "No shots chosen" if skill is None else f"{aim_word(skill).capitalize()} aim"
    flawed = (turn for turn in chosen if grade_of(turn) != "best")
    worst = max(flawed, key=lambda turn: (is_mistake(turn), turn.cost), default=None)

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
        verdict=f"{aim}, {luck_word(rules, luck)} luck" if turns else "No shots fired",
        worst=worst.number if worst else None,
    )


def aim_word(skill: float) -> str:
    return "sharp" if skill >= _SHARP_AIM else "good" if skill >= _GOOD_AIM else "loose"


def luck_word(rules: Rules, luck: float) -> str:
    return "average" if abs(luck) < _LUCK * len(rules.ocean) else "good" if luck > 0 else "bad"


def odds(chance: float) -> str:
    """What a cell was worth, in words that never read as nil or certain unless it was."""
    if chance >= CERTAIN:
        return "was a sure hit"
    percent = f"{min(max(chance, 0.01), 0.99):.0%}"
    return f"had {'an' if percent.startswith(('8', '11', '18')) else 'a'} {percent} chance"


def is_mistake(turn: Turn) -> bool:
    return grade_of(turn) in ("weak", "wasted") and turn.chosen > 0


def _clocks_part(turn: Turn) -> str:
    if not turn.chosen:
        return "fired by the clock: "
    filled = len(turn.shots) - turn.chosen
    return f"leaving aside the clock's {count(filled, 'shot')}, " if filled else ""


def _best_cells(turn: Turn) -> tuple[BestCell, ...]:
    """The cells as good as any. A single shot is graded best exactly when it is one of these."""
    likeliest = sorted(turn.ranked, key=lambda cell: -round(turn.heat[cell.number], 4))
    good_enough = _BEST * turn.heat[likeliest[len(turn.shots) - 1].number]
    return tuple(
        BestCell(cell, round(chance, 4))
        for cell in likeliest
        if (chance := turn.heat[cell.number]) > 0
        and (chance >= good_enough or cell in turn.ranked[: len(turn.shots)])
    )


def _why_shot(turn: Turn, grade: Grade) -> str:
    [shot] = turn.judged
    fired, better = f"{shot.cell} {odds(shot.chance)}", f"{shot.best} {odds(shot.best_chance)}"
    likeliest = max(turn.heat[cell.number] for cell in turn.ranked)
    match grade:
        case "best" if shot.chance >= CERTAIN:
            return fired
        case "best" if shot.chance < _BEST * likeliest:
            return f"{fired}, and Admiral would have chosen it too"
        case "best":
            return f"{fired}, about as good as any square"
        case "sound":
            return f"{fired}: a good try, though {better}"
        case "weak":
            return f"{fired}, while {better}"
        case "wasted":
            return f"no ship could be at {shot.cell}, while {better}"


def _why_salvo(turn: Turn, grade: Grade) -> str:
    worst = max(turn.judged, key=lambda shot: shot.best_chance - shot.chance)
    left_out = f"{worst.best} {odds(worst.best_chance)}"
    if wasted := [str(cell) for cell in turn.wasted]:
        where = " or ".join(wasted) if len(wasted) <= 2 else f"{len(wasted)} of these squares"
        return f"no ship could be at {where}, while {left_out}"
    if grade == "best":
        return "this salvo was about as good as any"
    if grade == "sound":
        return f"a good salvo, though {left_out}"
    return f"{worst.cell} {odds(worst.chance)}, while {left_out}"
