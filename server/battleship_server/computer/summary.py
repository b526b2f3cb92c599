"""One player's game in a few plain sentences."""

from itertools import takewhile

from battleship_server.computer.grades import aim_word, luck_word
from battleship_server.computer.turns import CERTAIN, Turn
from battleship_shared.cells import Cell
from battleship_shared.fleet import berths
from battleship_shared.review import Accuracy, ReviewedShot
from battleship_shared.rules import Rules, Ship
from battleship_shared.text import count, listed

_WORTH_FOLLOWING = 0.25
_LUCK_VERDICTS = {
    "good": "luck helped",
    "even": "luck played little part",
    "bad": "luck was unkind",
}


def sentences(rules: Rules, name: str, turns: list[Turn], accuracy: Accuracy) -> tuple[str, ...]:
    """What there is to say of the player who took these turns."""
    if not turns:
        return (f"{name} fired no shots, so there is nothing to judge.",)

    luck = _luck(name, accuracy)
    if accuracy.skill is None:
        return luck, "The clock ran out on every turn, so there is no aim to judge."

    # What is fired for a player whose clock runs out is not their choice.
    chosen = [turn for turn in turns if turn.chosen]
    return (
        luck,
        _skill(accuracy.skill),
        _wasted(chosen),
        _unfollowed(rules, turns),
        _giveaway(rules, turns),
    )


def _luck(name: str, accuracy: Accuracy) -> str:
    verdict = _LUCK_VERDICTS[luck_word(accuracy.luck)]
    return (
        f"{name} scored {count(accuracy.hits, 'hit')} in {count(accuracy.shots, 'shot')}, "
        f"where the odds promised {accuracy.expected:.1f}: {verdict}."
    )


def _skill(skill: float) -> str:
    return (
        f"The aim was {aim_word(skill)}, with an accuracy of {skill:.0%}: "
        "that is how much of the best chance on offer a move took, on average."
    )


def _wasted(turns: list[Turn]) -> str:
    wasted = [str(cell) for turn in turns for cell in turn.wasted]
    if not wasted:
        return "No shot was wasted on a cell that could not hold a ship."

    named = wasted if len(wasted) <= 5 else [*wasted[:4], f"{len(wasted) - 4} more"]
    where = "a cell" if len(wasted) == 1 else "cells"
    return (
        f"{count(len(wasted), 'shot')} went to {where} that could not hold a ship: {listed(named)}."
    )


def _unfollowed(rules: Rules, turns: list[Turn]) -> str:
    struck: list[Cell] = []
    neglected = []
    for turn in turns:
        leads = [
            (turn.heat[cell.number], cell, hit)
            for cell in turn.ranked
            if turn.heat[cell.number] >= _WORTH_FOLLOWING
            for hit in struck
            if _beside(cell, hit)
        ]
        followed = any(_beside(cell, hit) for cell in turn.volley.cells for _, _, hit in leads)
        if leads and not followed and turn.chosen == len(turn.shots):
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


def _giveaway(rules: Rules, turns: list[Turn]) -> str:
    runs = [
        (ship, _run_up_to(ship, turns[: index + 1]))
        for index, turn in enumerate(turns)
        for ship in rules.ships
        if ship.name in turn.volley.sunk
    ]
    if not runs:
        return "No run of hits went far enough to sink a ship."

    ship, run = max(runs, key=lambda sunk: (len(sunk[1]), sunk[0].length))
    if len(run) < 2:
        return "No run of hits gave a ship away: no sinking had a clear run leading up to it."

    first, last = (max(shots, key=lambda shot: shot.chance) for shots in (run[0], run[-1]))
    opening = f"A run of {sum(map(len, run))} hits"
    if rules.salvo:
        opening += f" in {len(run)} volleys"
    if last.chance < 0.5:
        return f"{opening} sank the {ship.name}, but never gave it away: the end was still a guess."
    return (
        f"{opening} gave the {ship.name} away: {first.cell} {_odds(first.chance)} at the start, "
        f"and {last.cell} {_odds(last.chance)} at the end."
    )


def _run_up_to(ship: Ship, turns: list[Turn]) -> list[list[ReviewedShot]]:
    """For each turn of the unbroken run that ends in its sinking, the sure hits on that ship."""
    sure = _surely_on(ship, turns)
    hits = ([shot for shot in turn.shots if shot.cell in sure] for turn in reversed(turns))
    return list(takewhile(bool, hits))[::-1]


def _surely_on(ship: Ship, turns: list[Turn]) -> set[Cell]:
    """The cells that it covered however it lay, given that the last of these turns sank it."""
    possible = {cell for turn in turns for cell in turn.maybe_on(ship)}
    sinking = set(turns[-1].maybe_on(ship))
    hulls = (set(placement.cells(ship.length)) for placement in berths(ship.length))
    return possible.intersection(*(hull for hull in hulls if hull <= possible and hull & sinking))


def _odds(chance: float) -> str:
    return "was certain" if chance >= CERTAIN else f"stood at {min(chance, 0.99):.0%}"


def _beside(one: Cell, other: Cell) -> bool:
    return abs(one.row - other.row) + abs(one.column - other.column) == 1
