"""Whether luck averages zero, and explains a quick win: `python -m benchmarks.luck`."""

import argparse
from random import Random
from statistics import correlation, fmean, linear_regression, stdev

from battleship_server.computer.levels import choose_volley
from battleship_server.computer.review import study, summarise
from battleship_server.engine.answers import Waters, answer
from battleship_shared.fleet import random_fleet
from battleship_shared.rules import HOUSE_RULES, LEVELS, RULE_SETS, Level, Rules, make_rules
from battleship_shared.volley import Volley
from benchmarks.strength import FIRST_SEED


def luck_of(level: Level, rules: Rules, seed: int) -> tuple[int, float]:
    """The shots in which that level sinks a random fleet, and the luck that a review gives it."""
    waters = Waters.of(rules, random_fleet(rules, Random(f"fleet {seed}")))
    rng, volleys = Random(f"shots {seed}"), list[Volley]()
    while waters.afloat:
        cells = choose_volley(level, rules, volleys, len(rules.ships) if rules.salvo else 1, rng)
        waters, volley = answer(rules, waters, 0, cells)
        volleys.append(volley)
    accuracy = summarise(rules, ("Ann", "Bob"), volleys, study(rules, volleys)).accuracy[0]
    return accuracy.shots, accuracy.luck


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=LEVELS, action="append", help="default: all")
    parser.add_argument("--rules", choices=RULE_SETS, default="classic")
    parser.add_argument("--house", choices=HOUSE_RULES, action="append", default=[])
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args()
    if options.games < 4:
        parser.error("Play at least 4 games.")

    rules, seeds = make_rules(options.rules, options.house), range(options.games)
    print(
        "| Level | Mean luck | Correlation with shots | Shots saved for each | Quickest quarter |"
    )
    for level in options.level or LEVELS:
        games = sorted(luck_of(level, rules, FIRST_SEED + seed) for seed in seeds)
        shots, luck = zip(*games, strict=True)
        quickest = luck[: len(luck) // 4]
        print(
            f"| {level} | {fmean(luck):+.1f} ± {stdev(luck) / len(luck) ** 0.5:.1f} "
            f"| {correlation(luck, shots):.2f} | {-linear_regression(luck, shots).slope:.2f} "
            f"| {fmean(quickest):+.1f}, and {fmean(it > 0 for it in quickest):.0%} above zero |",
            flush=True,
        )


if __name__ == "__main__":
    main()
