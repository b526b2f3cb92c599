"""Sentences about a review."""

from battleship_client.model.replay import Replay
from battleship_client.words import game
from battleship_shared.review import Accuracy
from battleship_shared.text import count

GRADES = {"best": "best", "sound": "good", "weak": "weak", "wasted": "no ship"}
"""In a word or two, for a list."""
NO_MISTAKES = "There is no mistake to show."
NO_TURNING_POINT = "This review has no turning point."


def odds(replay: Replay, turn: int) -> str:
    """The chances of the cells called, beside the best there were."""
    shots = replay.shots(turn)
    if not shots:
        return ""
    chosen = ", ".join(f"{shot.cell} {shot.chance:.0%}" for shot in shots)
    if all(shot.chance >= shot.best_chance for shot in shots):
        return f"Chance of a hit: {chosen}. No square was better."
    likeliest = replay.review.moves[turn].best[: len(shots)]
    best = ", ".join(f"{it.cell} {it.chance:.0%}" for it in likeliest)
    return f"Chance of a hit: {chosen}. Best: {best}."


def grade(replay: Replay, turn: int) -> str:
    move = replay.review.moves[turn]
    return (
        move.note if move.grade == "wasted" else f"{GRADES[move.grade].capitalize()}: {move.note}"
    )


def best_cells(replay: Replay, turn: int) -> str:
    """The cells that the heat map marks, as a sentence."""
    best = replay.review.moves[turn].best
    return f"The best squares: {game.spaced(it.cell for it in best)}." if best else ""


def to_win(chance: float) -> str:
    """A chance of winning, which reads 0% or 100% only once that is so."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def swing(replay: Replay, turn: int) -> str:
    """How that turn changed its shooter's chance of winning."""
    seat = replay.record.view.volleys[turn].by
    whose = game.whose(replay.record, seat)
    before, after = map(to_win, replay.winning(seat)[turn : turn + 2])
    if before == after:
        return f"That left {whose} chance of winning at {after}."
    return f"That took {whose} chance of winning from {before} to {after}."


def turning_point(replay: Replay) -> str:
    if (turn := replay.review.turning_point) is None:
        return ""
    volley = replay.record.view.volleys[turn].text
    return f"The turning point was turn {turn + 1}. {volley} {swing(replay, turn)}"


def lead(replay: Replay) -> str:
    """What the graph shows, as sentences."""
    chances, record = replay.winning(0)[:-1], replay.record
    if not chances:
        return ""
    ahead = (sum(it > 0.5 for it in chances), sum(it < 0.5 for it in chances))
    peaks = (max(chances), 1 - min(chances))
    return " ".join(
        f"{record.name(seat)} led before {count(ahead[seat], 'turn')} of {replay.turns}, "
        f"with a best chance of {to_win(peaks[seat])}."
        for seat in (0, 1)
    )


def aim_score(accuracy: Accuracy) -> str:
    return (
        "No shots chosen" if accuracy.skill is None else f"Aim score {100 * accuracy.skill:.0f}/100"
    )


def grade_counts(it: Accuracy) -> str:
    wasted = f", {it.wasted} where no ship could be" if it.wasted else ""
    return f"{it.best} best, {it.sound} good, {it.weak} weak{wasted}"


def report(replay: Replay, seat: int) -> str:
    it = replay.review.accuracy[seat]
    return f"{game.who(replay.record, seat)}: {aim_score(it)} ({grade_counts(it)}). {it.verdict}."


def sentences(replay: Replay, seat: int) -> list[str]:
    """That seat's summary and, for the reader, how well their fleet was hidden."""
    placing = replay.review.placing if seat == replay.record.view.you else None
    return [*replay.review.summary[seat], *filter(None, [placing])]
