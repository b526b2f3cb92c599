"""Who was winning: the rest of the game raced many times over, from the public record alone.

Each race draws a fleet that fits a player's answers, and reckons when a steady player would sink
each ship in it. No shot is really aimed, which makes a thousand races about as dear as one move.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from battleship_server.computer.berth_tables import HULL, HULL_CELLS, LENGTH, Bools, Floats, Ints
from battleship_server.computer.inference import infer_roughly
from battleship_shared.rules import Rules
from battleship_shared.view import HeadStart
from battleship_shared.volley import Volley

_RACES = 1_000
_PAIRING = np.random.default_rng(0).permutation(_RACES)
"""Both sides draw with one seed, so a shuffle keeps a race from giving both the same luck."""

# These two were chosen on seeds that the benchmark does not use.
_STRAY_SHOTS = 1.2
"""The misses that it takes, on average, to learn which way a newly found ship lies."""
_CONFIDENCE = 0.9
"""What the log-odds are scaled by, since real play varies more than the races do."""


@dataclass(frozen=True, slots=True)
class _Prospects:
    """How the rest of one player's attack goes, in each race."""

    sinkings: Ints
    """Sinking by race, earliest first: how many more shots it takes. A wreck takes none."""
    hits_needed: Ints

    @property
    def shots_needed(self) -> Ints:
        last: Ints = self.sinkings[-1]
        return last

    @property
    def misses(self) -> Ints:
        return self.shots_needed - self.hits_needed


def winning_chances(
    rules: Rules, volleys: Sequence[Volley], start: int = 0, head_start: HeadStart | None = None
) -> list[float]:
    """Seat 0's chance before each volley from `start`, then after the last. Empty without any."""
    if not volleys:
        return []

    fired = [[volley for volley in volleys[:start] if volley.by == seat] for seat in (0, 1)]
    prospects = [_prospects(rules, own) for own in fired]
    paces = [1.0, 1.0]
    if head_start:
        paces[head_start.seat] += 1 / head_start.every
    chances = []
    for volley in volleys[start:]:
        chances.append(_chance_of_seat_0(rules, prospects, paces, to_move=volley.by))
        fired[volley.by].append(volley)
        prospects[volley.by] = _prospects(rules, fired[volley.by])

    last = volleys[-1]
    to_move = last.by if rules.shoot_again and last.hits else 1 - last.by
    return [*chances, _chance_of_seat_0(rules, prospects, paces, to_move)]


def _chance_of_seat_0(
    rules: Rules, prospects: Sequence[_Prospects], paces: Sequence[float], to_move: int
) -> float:
    """`paces` is each seat's turns in a round, on average."""
    for seat, attack in enumerate(prospects):
        if not attack.shots_needed.any():
            return float(seat == 0)

    first, second = prospects[to_move], prospects[1 - to_move]
    lead = paces[to_move] / paces[1 - to_move]
    if rules.salvo:
        share = _race_of_salvos(
            first.sinkings / paces[to_move], second.sinkings[:, _PAIRING] / paces[1 - to_move]
        )
    elif rules.shoot_again:
        share = _race_of_turns(first.misses / lead, second.misses)
    else:
        share = _race_of_turns(first.shots_needed / lead, second.shots_needed)

    # One more race for each side, because a game that is not over is never certain.
    odds: float = ((share * _RACES + 1) / ((1 - share) * _RACES + 1)) ** _CONFIDENCE
    return (odds if to_move == 0 else 1) / (odds + 1)


def _race_of_turns(first: Floats, second: Ints) -> float:
    """The first player's share of all pairings of the turns that each needs. A tie is theirs."""
    no_slower = np.searchsorted(np.sort(first), np.sort(second), side="right")
    return float(no_slower.mean() / len(first))


def _race_of_salvos(first: Floats, second: Floats) -> float:
    """The first player's share of the races, where each sinking costs its victim a shot a turn."""
    first_fired, second_fired = np.zeros((2, _RACES), np.int64)
    while True:
        first_shots = (second > second_fired).sum(axis=0)
        first_fired += first_shots
        second_shots = (first > first_fired).sum(axis=0)
        second_fired += second_shots
        if not (first_shots * second_shots).any():
            return float((second_shots == 0).mean())


def _prospects(rules: Rules, volleys: Sequence[Volley]) -> _Prospects:
    """The races of the player who fired these volleys."""
    # The same seeds on every turn, so that the chance moves with the game and not with the dice.
    belief = infer_roughly(rules, volleys, Random(0))
    generator = np.random.default_rng(0)
    fleets = belief.draw(_RACES, generator)

    called = belief.clues.called
    chances = belief.berth_chances().sum(axis=0)
    wounds = (HULL @ called).astype(np.int64)
    unfound = wounds == 0

    # Ship by race: the search that finds the ship, then the shots that finish it off.
    search = _shots_to_find(chances * unfound)[fleets]
    doubt = np.where(unfound, LENGTH > 1, _doubt(chances * ~unfound, called))[fleets]
    strays = doubt * generator.uniform(0, 2 * _STRAY_SHOTS, fleets.shape)
    finish = (LENGTH - wounds - unfound)[fleets] + strays

    # One search serves all the ships, and it pauses while each one that it finds is sunk.
    order = np.lexsort((finish, search), axis=0)
    search, finish = (np.take_along_axis(shots, order, axis=0) for shots in (search, finish))
    return _Prospects(
        sinkings=np.rint(search + finish.cumsum(axis=0)).astype(np.int64),
        hits_needed=(LENGTH - wounds)[fleets].sum(axis=0),
    )


def _shots_to_find(chances: Floats) -> Ints:
    """For each berth, the shot that would first strike it in a search that keeps on missing.

    Each shot goes to the likeliest cell, with short ships counting for more.
    """
    berths = np.flatnonzero(chances)
    cells = np.ascontiguousarray(HULL[berths].T)
    worths = (chances / LENGTH)[berths].astype(np.float32)
    survived = np.zeros(len(berths), np.int64)
    while worths.any():
        survived += worths > 0
        worths *= 1 - cells[(cells @ worths).argmax()]

    shots = np.zeros(len(HULL), np.int64)
    shots[berths] = survived
    return shots


def _doubt(chances: Floats, called: Bools) -> Floats:
    """For each berth of a wounded ship, the chance that its least likely cell is a miss."""
    heat = np.where(called, 1, chances @ HULL)
    doubt: Floats = np.maximum(1 - heat[HULL_CELLS].min(axis=1), 0)
    return doubt
