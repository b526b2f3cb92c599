"""Sentences about a review."""

from battleship_client.model.replay import Replay
from battleship_client.words import game
from battleship_shared.review import Accuracy
from battleship_shared.text import count

NO_MISTAKES = "Nobody made a mistake in this game."
NO_TURNING_POINT = "This review has no turning point."


def odds(replay: Replay, turn: int) -> str:
    """The chances of the cells called, beside the best there were."""
    shots = replay.shots(turn)
    if not shots:
        return ""
    chosen = ", ".join(f"{shot.cell} {shot.chance:.0%}" for shot in shots)
    if all(shot.chance >= shot.best_chance for shot in shots):
        return f"Chance of a hit: {chosen}. No cell was better."
    likeliest = replay.review.moves[turn].best[: len(shots)]
    best = ", ".join(f"{it.cell} {it.chance:.0%}" for it in likeliest)
    return f"Chance of a hit: {chosen}. Best: {best}."


def grade(replay: Replay, turn: int) -> str:
    move = replay.review.moves[turn]
    return f"{move.grade.capitalize()}: {move.note}"


def best_cells(replay: Replay, turn: int) -> str:
    """The cells that the heat map marks, as a sentence."""
    best = replay.review.moves[turn].best
    return f"The best cells: {game.spaced(it.cell for it in best)}." if best else ""


def cost(replay: Replay, turn: int) -> str:
    return f"cost {replay.review.moves[turn].cost:.2f} hits"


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


def skill(accuracy: Accuracy) -> str:
    return "no shots chosen" if accuracy.skill is None else f"accuracy {accuracy.skill:.0%}"


def luck(accuracy: Accuracy) -> str:
    return f"luck {round(accuracy.luck, 1) + 0:+.1f} hits"


def expected(accuracy: Accuracy) -> str:
    return f"{count(accuracy.hits, 'hit')} where {accuracy.expected:.1f} were expected"


def report(replay: Replay, seat: int) -> str:
    it = replay.review.accuracy[seat]
    moves = f"{it.best} best, {it.sound} sound, {it.weak} weak, {it.wasted} wasted"
    name = replay.record.name(seat)
    return f"{name}: {skill(it)} ({moves}); {luck(it)} ({expected(it)}). {it.verdict}."
