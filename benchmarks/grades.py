"""How the review grades each level's play, and how long it takes: `python -m benchmarks.grades`."""

import argparse
import time
from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import fmean

from battleship_server.computer.review import study, summarise
from battleship_shared.cells import OCEAN, Cell
from battleship_shared.review import GRADES, Review
from battleship_shared.rules import RULE_SETS, Level, Rules, make_rules
from battleship_shared.volley import Volley
from benchmarks.calibration import duel
from benchmarks.strength import FIRST_SEED


def at_random(
    _level: Level, _rules: Rules, volleys: Sequence[Volley], shots: int, rng: Random
) -> list[Cell]:
    called = {cell for volley in volleys for cell in volley.cells}
    return rng.sample([cell for cell in OCEAN if cell not in called], shots)


def review(rules: Rules, volleys: Sequence[Volley]) -> Review:
    return summarise(rules, ("Ann", "Bob"), volleys, study(rules, volleys))


def report(rules: Rules, player: str, games: Sequence[Sequence[Volley]]) -> str:
    start = time.process_time()
    reviews = [review(rules, game) for game in games]
    seconds = (time.process_time() - start) / len(games)

    grades = Counter(move.grade for each in reviews for move in each.moves)
    shares = " | ".join(f"{grades[grade] / grades.total():.0%}" for grade in GRADES)
    skill = fmean(seat.skill or 0 for each in reviews for seat in each.accuracy)
    return f"| `{rules.name}` | {player} | {shares} | {skill:.0%} | {seconds:.1f} s |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rules", choices=RULE_SETS, action="append", help="default: classic and salvo"
    )
    parser.add_argument("--games", type=int, default=10, help="games a row")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("Play at least 1 game.")

    seeds = range(FIRST_SEED, FIRST_SEED + options.games)
    print("| Rules | Players | Best | Sound | Weak | Wasted | Accuracy | A review |")
    print("|---" * 8 + "|")
    for rules in map(make_rules, options.rules or ("classic", "salvo")):
        players = {
            "Admiral": [duel("admiral", rules, seed) for seed in seeds],
            "Captain": [duel("captain", rules, seed) for seed in seeds],
            "Random": [duel("cadet", rules, seed, at_random) for seed in seeds],
        }
        for player, games in players.items():
            print(report(rules, player, games), flush=True)


if __name__ == "__main__":
    main()
