"""Records of play for the computer's tests, refereed by the real engine."""

from dataclasses import replace

from battleship_server.computer.review import study, summarise
from battleship_server.engine.answers import Waters, answer
from battleship_shared.cells import parse_cell, parse_cells
from battleship_shared.fleet import Placement
from battleship_shared.rules import RULE_SETS, Ship, make_rules
from tests.support.variants import VARIANTS

TWINS = (Ship("Dreadnought", 6), *[Ship("Cruiser", 3)] * 2, *[Ship("Destroyer", 2)] * 3)

BUILT_IN_RULES = VARIANTS
TWIN_RULES = [
    replace(rules, ships=TWINS)
    for rules in BUILT_IN_RULES
    if rules.house_rules in ((), ("unnamed_salvo",))
]
EVERY_RULES = BUILT_IN_RULES + TWIN_RULES
# For what plays whole games: each kind of answer, each house rule, and the most crowded board.
SOME_RULES = [
    *map(make_rules, RULE_SETS),
    make_rules("1967", ["small_board", "no_touching"]),
    make_rules("salvo", ["unnamed_salvo", "russian_fleet"]),
    make_rules("advanced-salvo", ["russian_fleet", "no_touching"]),
    replace(make_rules("salvo"), ships=TWINS),
]


def label(rules):
    twins = ["twins"] if rules.ships == TWINS else []
    return "+".join((rules.name, *rules.house_rules, *twins))


def fleet_of(text):
    """`A1 across, B1 down`, in fleet order."""
    return tuple(Placement(parse_cell(at), way) for at, way in map(str.split, text.split(",")))


def record(rules, fleet, calls, by=0):
    """The volleys that these calls get. A call is a list of cells, or text such as `A1 B2`."""
    waters, volleys = Waters.of(rules, fleet), []
    for call in calls:
        cells = parse_cells(call) if isinstance(call, str) else call
        waters, volley = answer(rules, waters, by, cells)
        volleys.append(volley)
    return volleys


def random_record(rules, fleet, rng, by=0):
    """A whole game of shots at random, as from a player whose clock always runs out."""
    cells, waters, volleys = rng.sample(rules.ocean, len(rules.ocean)), Waters.of(rules, fleet), []
    while waters.afloat:
        shots = rng.randint(1, len(rules.ships)) if rules.salvo else 1
        waters, volley = answer(rules, waters, by, cells[:shots])
        volleys.append(volley)
        del cells[:shots]
    return volleys


def review_of(rules, volleys, names=("Ann", "Bob")):
    return summarise(rules, names, volleys, study(rules, volleys))
