"""What a player's answers prove outright: where each ship may lie, and which hits need a ship."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from battleship_server.computer.berth_tables import (
    CELLS,
    HULL,
    HULL_CELLS,
    LENGTH,
    RING,
    Bools,
    Floats,
    Ints,
    beyond,
    fits,
    marked,
)
from battleship_shared.cells import Cell
from battleship_shared.rules import Rules
from battleship_shared.volley import Volley

_FEW_BERTHS = 24


@dataclass(frozen=True, slots=True)
class Clues:
    """A fleet fits the record if its berths are allowed, fit together and meet every tally.

    A tally is a set of cells and the number of hits among them that no ship is known to own:
    one marked hit, or a whole volley that was only counted.
    """

    called: Bools
    """With the cells beyond a small board, which are as good as misses."""
    struck: Bools
    """The cells known to be hits."""
    allowed: Bools
    """Ship by berth: true where the ship may lie."""
    fits: Floats
    """Berth by berth: 1 where two ships may lie there together."""
    unsettled: list[int]
    """The ships with more than one berth left. The tallies count only their hits."""
    tallies: Ints
    shares: Ints
    """Berth by tally: how many of its hits a ship there would take."""


def read_clues(rules: Rules, volleys: Sequence[Volley]) -> Clues:
    """The clues in one player's own volleys."""
    called_at = np.full(CELLS, len(volleys))
    for turn, volley in enumerate(volleys):
        called_at[[cell.number for cell in volley.cells]] = turn
    called = (called_at < len(volleys)) | beyond(rules.size)

    groups, hits = _hit_groups(volleys)
    missed = called & ~groups.any(axis=0)
    shares = (groups @ HULL.T).T.astype(np.int64)

    allowed = _by_sinkings(rules, volleys, called_at) & (HULL @ missed == 0)
    owned = np.zeros(len(groups), np.bool_)
    if rules.names_hits:
        named, twins = _named_hits(rules, volleys), _have_twins(rules)
        allowed &= _by_names(named, twins, called)
        # A name that only one ship has says who owns the hit. Twins must still share theirs out.
        owned = groups @ named[~twins].any(axis=0) > 0
    if rules.no_touching:
        allowed &= (groups.sum(axis=1) - (groups @ RING.T).T >= hits).all(axis=1)

    together = fits(rules.no_touching)
    tallies = _narrow(allowed, together, shares, hits)
    unmet = (tallies > 0) & ~owned
    return Clues(
        called=called,
        struck=groups[groups.sum(axis=1) == hits].sum(axis=0) > 0,
        allowed=allowed,
        fits=together,
        unsettled=np.flatnonzero(allowed.sum(axis=1) > 1).tolist(),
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


def _by_sinkings(rules: Rules, volleys: Sequence[Volley], called_at: Ints) -> Bools:
    """A ship sinks in the very volley that calls its last cell, and one afloat has a cell left."""
    # Nothing tells twins apart, so the first of them in the fleet is taken to have sunk first.
    sinkings = defaultdict[str, deque[int]](deque)
    for turn, volley in enumerate(volleys):
        for name in volley.sunk:
            sinkings[name].append(turn)
    never = len(volleys)
    sunk_at = [sinkings[s.name].popleft() if sinkings[s.name] else never for s in rules.ships]

    right_length = np.array([ship.length for ship in rules.ships])[:, None] == LENGTH
    right_turn = np.array(sunk_at)[:, None] == called_at[HULL_CELLS].max(axis=1)
    allowed: Bools = right_length & right_turn
    return allowed


def _named_hits(rules: Rules, volleys: Sequence[Volley]) -> Bools:
    """Ship by cell: true where the answer gave that ship's name."""
    cells_of = defaultdict[str | None, list[Cell]](list)
    for volley in volleys:
        for cell, name in zip(volley.cells, volley.ships or (), strict=False):
            cells_of[name].append(cell)
    return np.array([marked(cells_of[ship.name]) for ship in rules.ships])


def _have_twins(rules: Rules) -> Bools:
    """For each ship, whether another has its name."""
    names = [ship.name for ship in rules.ships]
    return np.array([names.count(name) > 1 for name in names])


def _by_names(named: Bools, twins: Bools, called: Bools) -> Bools:
    """A ship covers no called cell but those that named it: all of them, unless it has a twin."""
    covered = named @ HULL.T
    covers_no_other = covered == HULL @ called
    covers_all = covered == named.sum(axis=1, keepdims=True)
    allowed: Bools = covers_no_other & (covers_all | twins[:, None])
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
            if np.count_nonzero(berths) <= _FEW_BERTHS:
                room = together[berths].any(axis=0)
                allowed[:ship] &= room
                allowed[ship + 1 :] &= room

        if np.count_nonzero(allowed) == before:
            return tallies
