"""Where sunk ships are proven to lie, from the answers alone."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from battleship_shared.cells import Cell
from battleship_shared.fleet import Berth, berths, mask_of
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley, Wreck


def proven_wrecks(rules: Rules, volleys: Sequence[Volley]) -> tuple[Wreck, ...]:
    """One for each ship that one shooter's volleys have sunk, in the order that they sank."""
    sinkings = [(name, turn) for turn, volley in enumerate(volleys) for name in volley.sunk]
    places = [_places(rules, name, volleys[: turn + 1]) for name, turn in sinkings]
    # One wreck's certain cells rule out another's places, so go round once for each.
    for _ in places:
        for index, own in enumerate(places):
            taken = sum(_certain(other) for other in places if other is not own)
            places[index] = [berth for berth in own if not berth.hull & taken]
    return tuple(
        Wreck(
            name,
            tuple(cell for cell in rules.ocean if certain >> cell.number & 1),
            next((berth.placement for berth in own if berth.hull == certain), None),
        )
        for (name, _), own, certain in zip(sinkings, places, map(_certain, places), strict=True)
    )


def _places(rules: Rules, name: str, volleys: Sequence[Volley]) -> list[Berth]:
    """A wreck lies wholly on hits, one of which is in the last volley, which sank it."""
    hits = [mask_of(_hits_on(name, volley)) for volley in volleys]
    every_hit = sum(hits)
    lengths = {ship.length for ship in rules.ships if ship.name == name}
    possible = (berth for length in lengths for berth in berths(length, rules.size).values())
    return [berth for berth in possible if berth.hull & hits[-1] and not berth.hull & ~every_hit]


def _hits_on(name: str, volley: Volley) -> list[Cell]:
    """The cells of the volley that are known to have hit, and may have hit that ship."""
    answers, wanted = (volley.ships, name) if volley.ships else (volley.marks or (), "hit")
    return [cell for cell, answer in zip(volley.cells, answers, strict=False) if answer == wanted]


def _certain(places: list[Berth]) -> int:
    return reduce(and_, (berth.hull for berth in places)) if places else 0
