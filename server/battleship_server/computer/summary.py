"""One player's game in three plain sentences: their aim, their luck, and a thing to learn."""

from battleship_server.computer.grades import aim_word, is_mistake, luck_word, odds
from battleship_server.computer.turns import Turn
from battleship_shared.cells import Cell
from battleship_shared.review import Accuracy
from battleship_shared.rules import Rules
from battleship_shared.text import count, listed

_WORTH_FOLLOWING = 0.25


def sentences(rules: Rules, name: str, turns: list[Turn], accuracy: Accuracy) -> tuple[str, ...]:
    """What there is to say of the player who took these turns. `name` can be changed to "You"."""
    if not turns:
        return (f"{name} fired no shots, so there is nothing to judge.",)

    luck = _luck(rules, turns, accuracy.luck)
    if (skill := accuracy.skill) is None:
        return f"{name} ran out of time on every turn, so there is no aim to judge.", luck
    aim = f"{name} had {aim_word(skill)} aim, with an aim score of {100 * skill:.0f} out of 100."
    return aim, luck, _lesson(turns)


def _luck(rules: Rules, turns: list[Turn], luck: float) -> str:
    if luck_word(rules, luck) == "average":
        return "Luck played little part."

    verdict, shots = "helped" if luck > 0 else "was unkind", count(round(abs(luck)), "shot")
    if sum(len(turn.volley.sunk) for turn in turns) < len(rules.ships):
        return f"Luck {verdict}: it {'saved' if luck > 0 else 'cost'} about {shots}."
    when = f"about {shots} {'sooner' if luck > 0 else 'later'}"
    return f"Luck {verdict}: the fleet sank {when} than it usually does with such aim."


def _lesson(turns: list[Turn]) -> str:
    """The commoner of two faults. What a clock fired is not the player's fault."""
    wasted = [str(cell) for turn in turns if turn.chosen for cell in turn.wasted]
    neglected = _neglected_leads(turns)
    if len(neglected) > len(wasted):
        chance, cell, hit = max(neglected)
        return (
            f"A hit was not followed up on {count(len(neglected), 'turn')}: "
            f"next to the hit at {hit}, {cell} {odds(chance)}."
        )
    if wasted:
        named = wasted if len(wasted) <= 5 else [*wasted[:4], f"{len(wasted) - 4} more"]
        return f"{count(len(wasted), 'shot')} went where no ship could be: {listed(named)}."
    if mistakes := sum(map(is_mistake, turns)):
        return (
            f"No shot was wasted, but on {count(mistakes, 'turn')} a far likelier square was open."
        )
    return "There was not one mistake."


def _neglected_leads(turns: list[Turn]) -> list[tuple[float, Cell, Cell]]:
    """Each likely cell beside a hit that was passed over for a miss, with its chance and hit."""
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
        is_fault = is_mistake(turn) and not turn.volley.hits and turn.chosen == len(turn.shots)
        if leads and not followed and is_fault:
            lead = max(leads)
            if max(shot.chance for shot in turn.shots) < lead[0] / 2:
                neglected.append(lead)
        struck += turn.struck
    return neglected


def _beside(one: Cell, other: Cell) -> bool:
    return abs(one.row - other.row) + abs(one.column - other.column) == 1
