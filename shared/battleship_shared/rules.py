"""Rule sets, house rules and fleets, as data."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from battleship_shared.cells import SIZE, Cell, ocean
from battleship_shared.errors import Refusal

RulesName = Literal["classic", "1967", "salvo", "advanced-salvo"]
HouseRule = Literal["no_touching", "shoot_again", "russian_fleet", "unnamed_salvo", "small_board"]
ShipNames = Literal["1967", "2002"]
Every = Literal[4, 2, 1]
Level = Literal["cadet", "captain", "admiral"]


@dataclass(frozen=True, slots=True)
class Ship:
    """One of a fleet, wherever it may lie."""

    name: str
    length: int


def _ships(lengths: tuple[int, ...], names: str) -> tuple[Ship, ...]:
    return tuple(map(Ship, names.split(", "), lengths))


SHIPS: dict[ShipNames, tuple[Ship, ...]] = {
    "1967": _ships((5, 4, 3, 3, 2), "Carrier, Battleship, Cruiser, Submarine, Destroyer"),
    "2002": _ships((5, 4, 3, 3, 2), "Carrier, Battleship, Destroyer, Submarine, Patrol Boat"),
}
SMALL_SIZE = 7
RUSSIAN_SHIPS = _ships(
    (4, 3, 3, 2, 2, 2, 1, 1, 1, 1),
    "Battleship, Cruiser, Frigate, Destroyer, Minelayer, Submarine, Gunboat, Launch, Tug, Yawl",
)


@dataclass(frozen=True, slots=True)
class Rules:
    """Everything that decides what is legal and what an answer tells."""

    name: str
    ships: tuple[Ship, ...] = SHIPS["1967"]
    salvo: bool = False
    """One shot for each of your own ships afloat, instead of one a turn."""
    marks_cells: bool = True
    """The answer says which cells hit, not only how many."""
    names_hits: bool = False
    """The answer names the ship on every hit, not only when it sinks."""
    house_rules: tuple[HouseRule, ...] = ()
    size: int = SIZE
    """How many rows the board has, and how many columns."""

    @property
    def ocean(self) -> tuple[Cell, ...]:
        return ocean(self.size)

    @property
    def no_touching(self) -> bool:
        return "no_touching" in self.house_rules

    @property
    def shoot_again(self) -> bool:
        return "shoot_again" in self.house_rules


@dataclass(frozen=True, slots=True)
class Described:
    """What a menu says about a choice."""

    title: str
    help: str


@dataclass(frozen=True, slots=True)
class RuleSet(Described):
    """A row of the table of rule sets."""

    rules: Rules


@dataclass(frozen=True, slots=True)
class Opponent(Described):
    """A level of the computer."""

    difficulty: str


RULE_SETS: dict[RulesName, RuleSet] = {
    "classic": RuleSet(
        "Classic",
        "One shot a turn. A ship is named when it sinks.",
        Rules("classic"),
    ),
    "1967": RuleSet(
        "Named hits",
        "One shot a turn. Every hit names its ship.",
        Rules("1967", names_hits=True),
    ),
    "salvo": RuleSet(
        "Salvo",
        "A shot per ship afloat. Every hit names its ship.",
        Rules("salvo", salvo=True, names_hits=True),
    ),
    "advanced-salvo": RuleSet(
        "Advanced Salvo",
        "A shot per ship afloat. You learn only how many hit.",
        Rules("advanced-salvo", salvo=True, marks_cells=False),
    ),
}

HOUSE_RULES: dict[HouseRule, Described] = {
    "no_touching": Described("No touching", "Ships may not touch, even at a corner."),
    "shoot_again": Described("Shoot again", "A hit keeps the turn."),
    "russian_fleet": Described("Russian fleet", "Ten ships: 4, 3, 3, 2, 2, 2, 1, 1, 1, 1."),
    "unnamed_salvo": Described("Unnamed salvo", "A salvo names a ship only when it sinks."),
    "small_board": Described("Small board", "7 × 7 with three ships: a five-minute game."),
}

SHIP_NAMES: dict[ShipNames, Described] = {
    "1967": Described("Cruiser and Destroyer", "The 1967 names: the smallest ship is a Destroyer."),
    "2002": Described(
        "Destroyer and Patrol Boat", "The 2002 names: the smallest is a Patrol Boat."
    ),
}

HEAD_STARTS: dict[Every, Described] = {
    4: Described("A small head start", "an extra turn after every 4 turns"),
    2: Described("A fair head start", "an extra turn after every 2 turns"),
    1: Described("A big head start", "two turns at a time"),
}

LEVELS: dict[Level, Opponent] = {
    "cadet": Opponent("Cadet", "Easy. A child can win.", "easy"),
    "captain": Opponent("Captain", "Medium. Plays like a good casual player.", "medium"),
    "admiral": Opponent("Admiral", "Hard. Counts the odds, and remembers you.", "hard"),
}


def make_rules(
    name: RulesName, house_rules: Collection[HouseRule] = (), ship_names: ShipNames = "1967"
) -> Rules:
    """A rule set with its options applied. A senseless combination is refused."""
    rules = RULE_SETS[name].rules
    in_force = tuple(rule for rule in HOUSE_RULES if rule in (*rules.house_rules, *house_rules))
    unnamed = "unnamed_salvo" in house_rules
    if "shoot_again" in house_rules and rules.salvo:
        raise Refusal(
            "bad_options", "Shoot again needs one shot a turn: pick Classic or Named hits."
        )
    if unnamed and not (rules.salvo and rules.names_hits):
        raise Refusal("bad_options", "Unnamed salvo hides the names that only Salvo gives.")
    ships = _chosen_ships(rules, "russian_fleet" in house_rules, ship_names)
    if "small_board" in house_rules:
        if ships not in SHIPS.values():
            fleet = "The Russian fleet" if ships == RUSSIAN_SHIPS else "The fleet of these rules"
            raise Refusal("bad_options", f"{fleet} does not fit on the small board.")
        _, battleship, cruiser, _, destroyer = ships
        rules, ships = replace(rules, size=SMALL_SIZE), (battleship, cruiser, destroyer)
    return replace(
        rules,
        ships=ships,
        names_hits=rules.names_hits and not unnamed,
        house_rules=in_force,
    )


def _chosen_ships(rules: Rules, russian: bool, ship_names: ShipNames) -> tuple[Ship, ...]:
    """The rule set's own ships, unless an option asks for others."""
    if ship_names == "1967":
        return RUSSIAN_SHIPS if russian else rules.ships
    if russian:
        raise Refusal("bad_options", "The Russian fleet has its own names.")
    if rules.ships not in SHIPS.values():
        raise Refusal("bad_options", "These rules have a fleet of their own, with its own names.")
    return SHIPS[ship_names]
