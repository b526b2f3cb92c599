"""The review of a finished game, put together from its public record."""

from array import array
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from battleship_server.computer.admiral import hint
from battleship_server.computer.forecast import winning_chances
from battleship_server.computer.grades import accuracy_of, review_move
from battleship_server.computer.inference import heat_map, infer_closely
from battleship_server.computer.luck import luck_in_searching, search_before
from battleship_server.computer.study import Study
from battleship_server.computer.summary import sentences
from battleship_server.computer.turns import Turn, read_turns
from battleship_shared.review import Review, ReviewedMove
from battleship_shared.rules import Rules
from battleship_shared.view import HeadStart
from battleship_shared.volley import Volley


def study(
    rules: Rules, volleys: Sequence[Volley], start: int = 0, head_start: HeadStart | None = None
) -> list[Study]:
    """The slow part, for each turn from `start`. Later turns change nothing in it."""
    winning = winning_chances(rules, volleys, start, head_start)
    studies = []
    for turn, (before, after) in enumerate(pairwise(winning), start):
        own = [volley for volley in volleys[:turn] if volley.by == volleys[turn].by]
        belief, cells = infer_closely(rules, own, Random(turn)), volleys[turn].cells
        heat, advice = array("d", heat_map(belief)), hint(rules, own, len(cells))
        studies.append(Study(heat, advice, search_before(belief, cells), before, after))
    return studies


def summarise(
    rules: Rules, names: Sequence[str], volleys: Sequence[Volley], studies: Sequence[Study]
) -> Review:
    """The review of a whole game, given a study of each of its turns."""
    turns = read_turns(rules, volleys, studies)
    winning = [round(it.before, 4) for it in studies] + [round(it.after, 4) for it in studies[-1:]]
    moves = [review_move(turn, winning[turn.number], winning[turn.number + 1]) for turn in turns]

    accuracy, summary = [], []
    for seat, name in enumerate(names):
        own = [turn for turn in turns if turn.volley.by == seat]
        accuracy.append(accuracy_of(rules, own, _luck_in_searching(rules, own, studies)))
        summary.append(sentences(rules, name, own, accuracy[seat]))

    return Review(
        shots=tuple(shot for turn in turns for shot in turn.shots),
        heat=tuple(_rounded([it.heat[cell.number] for cell in rules.ocean]) for it in studies),
        summary=tuple(summary),
        winning=tuple(winning[:-1]),
        graph=tuple(winning),
        moves=tuple(moves),
        accuracy=tuple(accuracy),
        by_cost=tuple(move.turn for move in sorted(moves, key=lambda move: -move.cost)),
        mistakes=tuple(move.turn for move in moves if move.mistake),
        turning_point=_turning_point(moves),
    )


def _luck_in_searching(rules: Rules, own: Sequence[Turn], studies: Sequence[Study]) -> float:
    at_the_end = infer_closely(rules, [turn.volley for turn in own], Random(0))
    searches = [*(studies[turn.number].search for turn in own), search_before(at_the_end, ())]
    return sum(luck_in_searching(before, after) for before, after in pairwise(searches))


def _turning_point(moves: Sequence[ReviewedMove]) -> int | None:
    # That the last shot decided the game teaches nothing, so it is chosen only if it was the first.
    return max(moves[:-1] or moves, key=lambda move: abs(move.swing)).turn if moves else None


def _rounded(heat: Sequence[float]) -> tuple[float, ...]:
    """To four significant figures, so that only an impossible cell reads 0."""
    return tuple(float(f"{chance:.4g}") for chance in heat)
