"""Rules, in words."""

from battleship_client.words import teams
from battleship_shared.cells import ROWS
from battleship_shared.rules import HOUSE_RULES, RULE_SETS, Rules
from battleship_shared.text import listed
from battleship_shared.view import View

_AIM = "Sink the other fleet before yours is sunk."


def title(terms: str) -> str:
    """The rule set's title, which is the first of a game's terms."""
    return terms.partition(", ")[0]


def gist(rules: Rules) -> str:
    if "unnamed_salvo" in rules.house_rules:
        return f"A shot per ship afloat. {HOUSE_RULES['unnamed_salvo'].help}"
    return next(it.help for name, it in RULE_SETS.items() if name == rules.name)


def summary(rules: Rules, terms: str) -> str:
    """A game's terms, with what its rule set means."""
    return f"{terms}: {gist(rules)[:1].lower()}{gist(rules)[1:]}"


def overview() -> list[str]:
    return [
        f"{_AIM} Rows are letters and columns numbers. Ships lie across or down, and may touch.",
        "",
        *(f"{rule_set.title}: {rule_set.help}" for rule_set in RULE_SETS.values()),
        "",
        "House rules, off unless a game turns them on:",
        *(f"{rule.title}: {rule.help}" for rule in HOUSE_RULES.values()),
    ]


def in_full(view: View) -> list[str]:
    rules, clock = view.rules, view.clock
    ships = listed([f"{ship.name} ({ship.length})" for ship in rules.ships])
    touching = "may not touch, even at a corner" if rules.no_touching else "may touch"
    lines = [
        f"{_AIM} Rows are A to {ROWS[rules.size - 1]} and columns 1 to {rules.size}.",
        f"Each fleet is a {ships}. Ships lie across or down, and {touching}.",
        f"{_turn(rules)} {_answer(rules)}",
        "A ship sinks when its last square is hit. You learn its name, but not where it lay.",
    ]
    if view.teams:
        lines += teams.IN_FULL
    elif clock:
        lines.append(
            f"Clock: {listed(clock.terms)}. When it runs out, a random move "
            "is played for you. Three in a row forfeit the game."
        )
    return lines


def _turn(rules: Rules) -> str:
    if rules.salvo:
        return "On your turn, fire at one square for each of your own ships afloat."
    after = "keeps the turn" if rules.shoot_again else "earns no extra shot"
    return f"On your turn, fire at one square. A hit {after}."


def _answer(rules: Rules) -> str:
    if not rules.marks_cells:
        return "You learn how many of them hit, but not which."
    return f"You learn hit or miss{', and which ship was hit' if rules.names_hits else ''}."
