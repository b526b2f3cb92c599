"""What a board may claim from the public record."""

from dataclasses import replace
from random import Random

from battleship_client.model.marks import mark_waters
from battleship_client.model.record import Record
from battleship_server.engine.answers import Waters, answer
from battleship_server.engine.wrecks import proven_wrecks
from battleship_shared.cells import OCEAN, parse_cell, parse_cells
from battleship_shared.fleet import Placement, random_fleet, ship_cells
from battleship_shared.rules import make_rules
from battleship_shared.view import View
from tests.support.variants import every_variant


def marked(rules, fleet, calls):
    waters, volleys = Waters.of(rules, fleet), []
    for cells in calls:
        waters, volley = answer(rules, waters, 0, cells)
        volleys.append(volley)
        if volley.sunk:
            volleys[-1] = replace(volley, wrecks=proven_wrecks(rules, volleys))
    view = View(
        game="KQXT", phase="battle", rules=rules, players=(), you=None, fleet=None, turn=0,
        to_move=0, shots=1, winner=None, reason=None, revealed=(None, None), score=(0, 0),
        rematch=(False, False), since=0, volleys=tuple(volleys),
    )  # fmt: skip
    return mark_waters(Record(view), 1)


@every_variant
def test_a_chart_never_says_what_is_not_so(rules):
    rng = Random(7)
    for _ in range(2):
        fleet, order = random_fleet(rules, rng), rng.sample(OCEAN, rng.randrange(60, 100))
        step, truth = 5 if rules.salvo else 1, ship_cells(rules, fleet)
        marks = marked(rules, fleet, [order[at : at + step] for at in range(0, len(order), step)])
        assert marks.keys() == set(order)
        for cell, square in marks.items():
            assert (square.kind == "called") == (not rules.marks_cells)
            assert square.kind == "called" or (square.kind == "miss") == (cell not in truth)
            if square.kind == "sunk":
                assert not square.hull or square.hull.length == rules.ships[truth[cell]].length
                assert square.ship == rules.ships[truth[cell]].name
                assert all(c in marks for c, ship in truth.items() if ship == truth[cell])


def test_a_wreck_is_marked_only_as_far_as_the_answers_prove():
    rules = make_rules("classic")
    fleet = tuple(Placement(parse_cell(at), "across") for at in ("E1", "G1", "A3", "I1", "A1"))

    def sunk(typed):
        marks = marked(rules, fleet, [[cell] for cell in parse_cells(typed)])
        return {str(cell) for cell, square in marks.items() if square.kind == "sunk"}

    def has_a_hull(typed):
        return any(
            it.hull for it in marked(rules, fleet, [[c] for c in parse_cells(typed)]).values()
        )

    assert has_a_hull("a1 a2")
    assert not has_a_hull("a1 a3 a2")
    assert sunk("a1 a2") == {"A1", "A2"}
    assert sunk("a1 a3 a2") == {"A2"}
    assert sunk("a1 a3 a2 a4 a5") == {"A1", "A2", "A3", "A4", "A5"}
