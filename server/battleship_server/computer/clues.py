"""What a player's answers prove outright: where each ship may lie, and which hits need a ship."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from battleship_server.computer.chart import (
    CELLS,
    HULL,
    HULL_CELLS,
    LENGTH,
    RING,
    Bools,
    Floats,
    Ints,
    fits,
)
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley


@dataclass(frozen=True, slots=True)
class Clues:
    """A fleet fits the record if its berths are allowed, fit together and meet every tally.

    A tally is a set of cells and the number of hits among them that no ship is known to own:
    one marked hit, or a whole volley that was only counted.
    """

    called: Bools
    struck: Bools
    """The cells known to be hits."""
    allowed: Bools
    """Ship by berth."""
    fits: Floats
    loose: list[int]
    """The ships with more than one berth left. The tallies count only their hits."""
    tallies: Ints
    shares: Ints
    """Berth by tally: how many of its hits a ship there would take."""


def read_clues(rules: Rules, volleys: Sequence[Volley]) -> Clues:
    """The clues in one player's own volleys."""
    turns = np.full(CELLS, len(volleys))
    for turn, volley in enumerate(volleys):
        turns[[cell.number for cell in volley.cells]] = turn
    called = turns < len(volleys)
    groups, hits = _hit_groups(volleys)
    missed = called & ~groups.any(axis=0)
    shares = (HULL @ groups.T).astype(np.int64)

    allowed = _by_sinkings(rules, volleys, turns) & (HULL @ missed == 0)
    if rules.names_hits:
        allowed &= _by_names(rules, volleys, called)
    if rules.no_touching:
        allowed &= (groups.sum(axis=1) - RING @ groups.T >= hits).all(axis=1)
    together = fits(rules.no_touching)
    tallies = _narrow(allowed, together, shares, hits)

    # A named hit is its ship's own business, and `allowed` has already seen to it.
    unmet = (tallies > 0) & (not rules.names_hits)
    return Clues(
        called=called,
        struck=groups[groups.sum(axis=1) == hits].sum(axis=0) > 0,
        allowed=allowed,
        fits=together,
        loose=np.flatnonzero(allowed.sum(axis=1) > 1).tolist(),
        tallies=tallies[unmet],
        shares=shares[:, unmet],
    )


def _hit_groups(volleys: Sequence[Volley]) -> tuple[Floats, Ints]:
    """The smallest sets of cells whose hits were counted, and those counts."""
    found = []
    for volley in volleys:
        if volley.marks is not None:
            marks = zip(volley.cells, volley.marks, strict=True)
            found += [([cell.number], 1) for cell, mark in marks if mark == "hit"]
        elif volley.hits:
            found.append(([cell.number for cell in volley.cells], volley.hits))
    groups = np.zeros((len(found), CELLS), np.float32)
    for group, (cells, _) in zip(groups, found, strict=True):
        group[cells] = 1
    return groups, np.array([hits for _, hits in found], np.int64)


def _by_sinkings(rules: Rules, volleys: Sequence[Volley], turns: Ints) -> Bools:
    """A ship sinks in the very volley that calls its last cell, and one afloat has a cell left."""
    sinkings = {name: turn for turn, volley in enumerate(volleys) for name in volley.sunk}
    sunk_at = np.array([[sinkings.get(ship.name, len(volleys))] for ship in rules.ships])
    lengths = np.array([[ship.length] for ship in rules.ships])
    allowed: Bools = (lengths == LENGTH) & (sunk_at == turns[HULL_CELLS].max(axis=1))
    return allowed


def _by_names(rules: Rules, volleys: Sequence[Volley], called: Bools) -> Bools:
    """A ship covers the hits that named it, and no other called cell."""
    index = {ship.name: number for number, ship in enumerate(rules.ships)}
    named = np.zeros((len(index), CELLS), np.float32)
    for volley in volleys:
        for cell, name in zip(volley.cells, volley.ships or (), strict=False):
            if name:
                named[index[name], cell.number] = 1
    hits = named.sum(axis=1, keepdims=True)
    allowed: Bools = (named @ HULL.T == hits) & (HULL @ called == hits)
    return allowed


def _narrow(allowed: Bools, together: Floats, shares: Ints, hits: Ints) -> Ints:
    """Strike out berths that leave another ship no room or take more hits than are going.

    Returns the hits that are not taken by ships down to their last berth.
    """
    while True:
        before = np.count_nonzero(allowed)
        settled = allowed.sum(axis=1) == 1
        tallies: Ints = hits - shares[allowed[settled].argmax(axis=1)].sum(axis=0)
        allowed[~settled] &= (shares <= tallies).all(axis=1)
        for ship, berths in enumerate(allowed):
            # A ship with many berths can nearly always step aside, so it is not worth asking.
            if np.count_nonzero(berths) <= 24:
                room = together[berths].any(axis=0)
                allowed[:ship] &= room
                allowed[ship + 1 :] &= room
        if np.count_nonzero(allowed) == before:
            return tallies
