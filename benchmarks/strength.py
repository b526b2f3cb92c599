"""How many turns the computer needs to sink seeded fleets: `python -m benchmarks.strength`."""

import argparse
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

from battleship_server.computer.levels import choose_fleet, choose_volley
from battleship_server.engine.answers import Waters, answer
from battleship_shared.cells import OCEAN, SIZE
from battleship_shared.fleet import Berth, Fleet, berths, mask_of, random_fleet
from battleship_shared.rules import HouseRule, Level, Rules, RulesName, make_rules
from battleship_shared.volley import Volley

FIRST_SEED = 1_000_000
"""Seeds from here up are for reporting. Tune on lower ones."""

_EDGE = mask_of(cell for cell in OCEAN if {0, SIZE - 1} & set(cell))


def _drawn_from(rules: Rules, rng: Random, liked: Callable[[Berth], bool]) -> Fleet:
    choices = [list(filter(liked, berths(ship.length).values())) for ship in rules.ships]
    while True:
        fleet = [rng.choice(options) for options in choices]
        if not any(one.hull & other.hull for one, other in combinations(fleet, 2)):
            return tuple(berth.placement for berth in fleet)


def _clumped(rules: Rules, rng: Random) -> Fleet:
    """Every ship after the first touches an earlier one."""
    fleet, hulls, halos = [], 0, 0
    for ship in rules.ships:
        free = [berth for berth in berths(ship.length).values() if not berth.hull & hulls]
        berth = rng.choice([berth for berth in free if berth.hull & halos] or free)
        fleet.append(berth.placement)
        hulls, halos = hulls | berth.hull, halos | berth.halo
    return tuple(fleet)


def _no_touching(rules: Rules) -> Rules:
    return replace(rules, house_rules=("no_touching",))


PLACINGS: dict[str, Callable[[Rules, Random], Fleet]] = {
    "uniform": random_fleet,
    "along-edge": lambda rules, rng: _drawn_from(rules, rng, lambda b: not b.hull & ~_EDGE),
    "touching-edge": lambda rules, rng: _drawn_from(rules, rng, lambda b: bool(b.hull & _EDGE)),
    "clumped": _clumped,
    "never-touching": lambda rules, rng: random_fleet(_no_touching(rules), rng),
    "admiral's": lambda rules, rng: choose_fleet("admiral", rules, rng),
}


@dataclass(frozen=True, slots=True)
class Trial:
    level: Level
    rules: RulesName
    games: int
    placing: str = "uniform"
    house_rules: tuple[HouseRule, ...] = ()


_RUSSIAN: tuple[HouseRule, ...] = ("no_touching", "russian_fleet")
_GAMES: dict[RulesName, int] = {"classic": 5000, "1967": 5000, "salvo": 500, "advanced-salvo": 500}
_CASUAL: tuple[Level, ...] = ("cadet", "captain")

SUITES = {
    "admiral": [Trial("admiral", rules, games) for rules, games in _GAMES.items()],
    "casual": [Trial(level, rules, 500) for level in _CASUAL for rules in _GAMES],
    "placings": [Trial("admiral", "classic", 1000, p) for p in PLACINGS if p != "uniform"],
    "house": [
        Trial("admiral", "classic", 100, house_rules=("russian_fleet",)),
        Trial("admiral", "classic", 100, house_rules=_RUSSIAN),
        Trial("admiral", "salvo", 100, house_rules=("unnamed_salvo",)),
        Trial("admiral", "salvo", 100, house_rules=(*_RUSSIAN, "unnamed_salvo")),
        Trial("admiral", "advanced-salvo", 100, house_rules=("russian_fleet",)),
        Trial("admiral", "advanced-salvo", 100, house_rules=_RUSSIAN),
    ],
}


def play(trial: Trial, seed: int) -> list[float]:
    """The CPU seconds of each turn. Nobody fires back, so every salvo is a full one."""
    rules = make_rules(trial.rules, trial.house_rules)
    # Separate streams, so that the shooter's dice know nothing of the fleet.
    waters = Waters.of(rules, PLACINGS[trial.placing](rules, Random(f"fleet {seed}")))
    rng = Random(f"shots {seed}")
    shots = len(rules.ships) if rules.salvo else 1
    volleys: list[Volley] = []
    seconds = []
    while waters.afloat:
        start = time.process_time()
        cells = choose_volley(trial.level, rules, volleys, shots, rng)
        seconds.append(time.process_time() - start)
        waters, volley = answer(rules, waters, 0, cells)
        volleys.append(volley)
    return seconds


def report(trial: Trial, seeds: range) -> str:
    games = [play(trial, seed) for seed in seeds]
    turns = [len(game) for game in games]
    error = statistics.stdev(turns) / len(turns) ** 0.5
    seconds = sorted(turn for game in games for turn in game)
    return (
        f"| {trial.level} | {', '.join((trial.rules, *trial.house_rules))} | {trial.placing} "
        f"| {len(games)} | {statistics.mean(turns):.2f} ± {error:.2f} "
        f"| {seconds[len(seconds) * 99 // 100] * 1000:.0f} | {seconds[-1] * 1000:.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", choices=SUITES, action="append", help="default: all of them")
    parser.add_argument("--games", type=int, help="games a row, instead of the full count")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    if options.games is not None and options.games < 2:
        parser.error("A standard error needs at least 2 games.")
    print(
        "| Level | Rules | Fleets | Games | Turns | p99 ms | Worst ms |", "|---" * 7 + "|", sep="\n"
    )
    for suite in options.suite or SUITES:
        for trial in SUITES[suite]:
            last = options.first_seed + (options.games or trial.games)
            print(report(trial, range(options.first_seed, last)), flush=True)


if __name__ == "__main__":
    main()
