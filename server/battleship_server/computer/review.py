"""The review of a finished game, put together from its public record."""

from collections.abc import Sequence

from battleship_server.computer.forecast import winning_chances
from battleship_server.computer.grades import accuracy_of, review_move
from battleship_server.computer.summary import sentences
from battleship_server.computer.turns import read_turns
from battleship_shared.review import Review
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley


def summarise(
    rules: Rules, names: Sequence[str], volleys: Sequence[Volley], heat: Sequence[Sequence[float]]
) -> Review:
    """The review of a whole game. `heat` has the shooter's chances before each volley."""
    turns = read_turns(volleys, heat)
    winning = [round(chance, 4) for chance in winning_chances(rules, volleys)]
    moves = [review_move(turn, winning[turn.number], winning[turn.number + 1]) for turn in turns]

    accuracy, summary = [], []
    for seat, name in enumerate(names):
        own = [turn for turn in turns if turn.volley.by == seat]
        accuracy.append(accuracy_of(own))
        summary.append(sentences(rules, name, own, accuracy[seat]))

    return Review(
        shots=tuple(shot for turn in turns for shot in turn.shots),
        heat=tuple(tuple(chances) for chances in heat),
        summary=tuple(summary),
        winning=tuple(winning[:-1]),
        graph=tuple(winning),
        moves=tuple(moves),
        accuracy=tuple(accuracy),
        by_cost=tuple(move.turn for move in sorted(moves, key=lambda move: -move.cost)),
        mistakes=tuple(move.turn for move in moves if move.mistake),
        turning_point=max(moves, key=lambda move: abs(move.swing)).turn if moves else None,
    )
