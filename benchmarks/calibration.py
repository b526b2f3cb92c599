"""Whether the review's chance of winning comes true: `python -m benchmarks.calibration`."""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random

import numpy as np

from battleship_server.computer.berth_tables import Floats
from battleship_server.computer.forecast import winning_chances
from battleship_server.computer.levels import choose_fleet, choose_volley
from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Fire, Place, Sit
from battleship_shared.cells import Cell
from battleship_shared.errors import Refusal
from battleship_shared.fleet import Fleet
from battleship_shared.rules import HOUSE_RULES, LEVELS, RULE_SETS, Level, Rules, make_rules
from battleship_shared.volley import Volley
from benchmarks.strength import FIRST_SEED

Aim = Callable[[Level, Rules, Sequence[Volley], int, Random], list[Cell]]

TOLERANCE = 0.05
"""How far the forecasts in a fifth of the range may be from their outcome."""


@dataclass(frozen=True, slots=True)
class Fifth:
    """The turns whose forecast fell in one fifth of the range."""

    index: int
    turns: int
    forecast: float
    outcome: float


@dataclass(frozen=True, slots=True)
class Calibration:
    fifths: list[Fifth]
    brier: float
    hits_brier: float
    """The Brier score of the forecast from hit counts."""

    @property
    def worst_gap(self) -> float:
        return max(abs(fifth.forecast - fifth.outcome) for fifth in self.fifths)

    @property
    def passed(self) -> bool:
        return self.worst_gap <= TOLERANCE and self.brier < self.hits_brier


def duelling_fleet(level: Level, rules: Rules, seat: int, seed: int) -> Fleet:
    return choose_fleet(level, rules, Random(f"fleet {seat} {seed}"))


def duel(level: Level, rules: Rules, seed: int, aim: Aim = choose_volley) -> tuple[Volley, ...]:
    """A whole game between two computers of one level. The seed's parity says who starts."""
    game = Game(rules, to_move=seed % 2)
    for seat in (0, 1):
        fleet = duelling_fleet(level, rules, seat, seed)
        game = play(play(game, Sit(seat + 1)), Place(seat, fleet))

    rng = Random(f"shots {seed}")
    while game.phase == "battle":
        own = [volley for volley in game.volleys if volley.by == game.to_move]
        cells = aim(level, rules, own, game.shots, rng)
        game = play(game, Fire(game.to_move, len(game.volleys), tuple(cells)))
    return game.volleys


def calibrate(rules: Rules, games: Sequence[Sequence[Volley]]) -> Calibration:
    """Set the forecast before every turn of these games against who won."""
    forecasts = np.concatenate([winning_chances(rules, game)[:-1] for game in games])
    outcomes = np.array([game[-1].by == 0 for game in games for _ in game], np.float64)

    fifth_of = np.minimum(forecasts * 5, 4).astype(int)
    fifths = [
        Fifth(index, int(within.sum()), forecasts[within].mean(), outcomes[within].mean())
        for index in range(5)
        if (within := fifth_of == index).any()
    ]
    from_hits = _forecast_from_hits(rules, games, outcomes)
    return Calibration(fifths, _brier(forecasts, outcomes), _brier(from_hits, outcomes))


def _forecast_from_hits(
    rules: Rules, games: Sequence[Sequence[Volley]], outcomes: Floats
) -> Floats:
    """The rival: a logistic regression on both hit counts and on who is to move.

    It is fitted to the very games that it is scored on, which can only flatter it.
    """
    cells = sum(ship.length for ship in rules.ships)
    ours, theirs = (cells - _hits_before(games, seat) for seat in (0, 1))
    to_move = np.array([1 - 2 * volley.by for game in games for volley in game])
    leads = ((theirs - ours) / cells, np.log(theirs / ours), to_move)
    left = (ours + theirs) / (2 * cells)
    terms = np.column_stack([lead * left**power for lead in leads for power in range(3)])

    # Newton's method, with a slight pull towards zero so that a few games cannot derail it.
    weights, pull = np.zeros(terms.shape[1]), 1e-3
    for _ in range(25):
        fitted: Floats = (1 + np.tanh(terms @ weights / 2)) / 2
        curvature = terms.T * (fitted * (1 - fitted)) @ terms + pull * np.eye(len(weights))
        weights += np.linalg.solve(curvature, terms.T @ (outcomes - fitted) - pull * weights)
    return fitted


def _hits_before(games: Sequence[Sequence[Volley]], seat: int) -> Floats:
    """That seat's hits before each turn of each game."""
    scored = ([volley.hits * (volley.by == seat) for volley in game[:-1]] for game in games)
    return np.array([total for hits in scored for total in accumulate(hits, initial=0)], np.float64)


def _brier(forecasts: Floats, outcomes: Floats) -> float:
    return float(np.mean((forecasts - outcomes) ** 2))


def report(calibration: Calibration) -> str:
    rows = [
        f"| {20 * fifth.index}–{20 * fifth.index + 20}% | {fifth.turns:,} "
        f"| {fifth.forecast:.1%} | {fifth.outcome:.1%} |"
        for fifth in calibration.fifths
    ]
    verdict = (
        f"Worst gap {100 * calibration.worst_gap:.1f} points. Brier score {calibration.brier:.4f}, "
        f"and {calibration.hits_brier:.4f} from hit counts: "
        f"{'passed' if calibration.passed else 'FAILED'}."
    )
    return "\n".join(["| Range | Turns | Forecast | Won |", "|---" * 4 + "|", *rows, verdict])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rules", choices=RULE_SETS, action="append", help="default: classic and salvo"
    )
    parser.add_argument("--house", choices=HOUSE_RULES, action="append", default=[])
    parser.add_argument("--level", choices=LEVELS, default="admiral")
    parser.add_argument("--games", type=int, default=1_000)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("Play at least 1 game.")
    try:
        every = [make_rules(name, options.house) for name in options.rules or ("classic", "salvo")]
    except Refusal as refusal:
        parser.error(str(refusal))

    seeds = range(options.first_seed, options.first_seed + options.games)
    passed = True
    for rules in every:
        calibration = calibrate(rules, [duel(options.level, rules, seed) for seed in seeds])
        title = ", ".join((rules.name, *rules.house_rules, options.level, f"{len(seeds):,} games"))
        print(title, report(calibration), sep="\n", end="\n\n", flush=True)
        passed &= calibration.passed
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
