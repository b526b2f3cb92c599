"""Every game that can be played on a board of two rows, against what the rules say."""

from functools import reduce
from itertools import combinations, product

import pytest

from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Fire, Place, Sit
from battleship_shared.cells import OCEAN, Cell
from battleship_shared.errors import Refusal
from battleship_shared.fleet import Placement, check_fleet, ship_cells
from battleship_shared.rules import Rules, Ship
from battleship_shared.view import HeadStart

SHIPS = Ship("Destroyer", 2), Ship("Launch", 1)


def legal_fleets(rules):
    """Of all that could be sent for a board one larger."""
    placements = [
        Placement(Cell(*at), way)
        for at in product(range(3), repeat=2)
        for way in ("across", "down")
    ]
    fleets = []
    for fleet in product(placements, repeat=len(SHIPS)):
        try:
            check_fleet(rules, fleet)
        except Refusal:
            continue
        fleets.append(fleet)
    return fleets


def explore(game, hulls, called, owed, seen):
    """`owed` is the seats of the turns to come, worked out apart from the engine."""
    (seat, is_extra), afloat = (
        owed[0],
        [sum(bool(h - called[1 - s]) for h in hulls[s]) for s in (0, 1)],
    )
    if 0 in afloat:
        assert game.ending.winner == afloat.index(0) ^ 1
        return
    if (state := (*called, len(owed))) in seen:
        return
    seen.add(state)
    left = sorted({*game.rules.ocean} - called[seat])
    shots = min(afloat[seat] if game.rules.salvo else 1, len(left))
    assert (game.to_move, game.shots, game.is_extra_turn) == (seat, shots, is_extra)
    with pytest.raises(Refusal, match="off the board"):
        play(game, Fire(seat, len(game.volleys), (OCEAN[2], *left[: shots - 1])))

    for cells in combinations(left, shots):
        after = play(game, Fire(seat, len(game.volleys), cells))
        now = tuple(it | {*cells} if s == seat else it for s, it in enumerate(called))
        struck = [
            (ship.name, hull)
            for ship, hull in zip(SHIPS, hulls[1 - seat], strict=True)
            if hull & {*cells}
        ]
        hits = sum(len(hull & {*cells}) for _, hull in struck)
        volley = after.volleys[-1]
        assert (volley.hits, volley.extra) == (hits, is_extra)
        assert volley.sunk == tuple(name for name, hull in struck if hull <= now[seat])
        explore(after, hulls, now, owed if game.rules.shoot_again and hits else owed[1:], seen)


@pytest.mark.parametrize("head_start", [None, HeadStart(0, 1), HeadStart(1, 2)])
@pytest.mark.parametrize("kind", [{}, {"salvo": True}, {"house_rules": ("shoot_again",)}])
def test_every_game_on_a_tiny_board_follows_the_rules(kind, head_start):
    rules = Rules("classic", SHIPS, size=2, **kind)
    fleets = legal_fleets(rules)
    assert len(fleets) == 16

    owed = []
    for number, seat in product(range(1, 9), (0, 1)):
        has_extra = head_start and head_start.seat == seat and number % head_start.every == 0
        owed += [(seat, False), (seat, True)] if has_extra else [(seat, False)]
    # Each fleet takes each seat once. What one board answers does not depend on the other's fleet.
    for pair in zip(fleets, reversed(fleets), strict=True):
        opening = [Sit(1), Sit(2), Place(0, pair[0]), Place(1, pair[1])]
        game = reduce(play, opening, Game(rules, 0, head_start=head_start))
        owners = [ship_cells(rules, fleet) for fleet in pair]
        hulls = [
            [{c for c, it in cells.items() if it == ship} for ship in (0, 1)] for cells in owners
        ]
        explore(game, hulls, (frozenset(), frozenset()), owed, set())
