"""Admiral against a player's habits, and a cunning stranger: `python -m benchmarks.memory`."""

import argparse
import time
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean, stdev

from battleship_server.computer.earlier_game import EarlierGame
from battleship_server.computer.levels import choose_volley
from battleship_server.computer.memory import was_foreseen
from battleship_server.engine.answers import Waters, answer
from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet, Placement, random_fleet
from battleship_shared.rules import HOUSE_RULES, RULE_SETS, Rules, make_rules
from battleship_shared.volley import Volley
from benchmarks.strength import FIRST_SEED, PLACINGS

CANDIDATES, FIRST_LOOK, SHORTLIST, SECOND_LOOK = 200, 3, 12, 15

Player = Callable[[Rules, Random], Sequence[Fleet]]
"""Gives the fleets of one player's games, in order. The last is the one that is measured."""

seconds: list[float] = []


def sink(
    rules: Rules, fleet: Fleet, rng: Random, earlier: tuple[EarlierGame, ...] = ()
) -> EarlierGame:
    """Nobody fires back, so every salvo is a full one."""
    waters, volleys = Waters.of(rules, fleet), list[Volley]()
    while waters.afloat:
        began, shots = time.process_time(), len(rules.ships) if rules.salvo else 1
        cells = choose_volley("admiral", rules, volleys, shots, rng, earlier)
        seconds.append(time.process_time() - began)
        waters, volley = answer(rules, waters, 0, cells)
        volleys.append(volley)
    return EarlierGame(rules, tuple(volleys))


def turned(rules: Rules, fleet: Fleet, way: int) -> Fleet:
    """The fleet mirrored or turned in one of eight ways, of which 0 changes nothing."""

    def moved(cell: Cell) -> Cell:
        row, column = cell[::-1] if way & 4 else cell
        last = rules.size - 1
        return Cell(last - row if way & 2 else row, last - column if way & 1 else column)

    ships = zip(rules.ships, fleet, strict=True)
    hulls = [sorted(map(moved, placement.cells(ship.length))) for ship, placement in ships]
    return tuple(Placement(it[0], "across" if it[0].row == it[-1].row else "down") for it in hulls)


def with_a_turn(rules: Rules, rng: Random) -> list[Fleet]:
    return [fleet := random_fleet(rules, rng), turned(rules, fleet, rng.randrange(1, 8))]


def keeping_a_ship(rules: Rules, rng: Random) -> list[Fleet]:
    fleets, ship = [random_fleet(rules, rng)], rng.randrange(len(rules.ships))
    while len(fleets) < 5:
        if (fleet := random_fleet(rules, rng))[ship] == fleets[0][ship]:
            fleets.append(fleet)
    return fleets


def placing(way: str, games: int) -> Player:
    return lambda rules, rng: [PLACINGS[way](rules, rng) for _ in range(games)]


PLAYERS: dict[str, Player] = {
    "same": lambda rules, rng: [random_fleet(rules, rng)] * 2,
    "turned": with_a_turn,
    "new": placing("uniform", 2),
    "fifth-new": placing("uniform", 5),
    "fifth-on-edge": placing("touching-edge", 5),
    "fifth-keeping-a-ship": keeping_a_ship,
}


def series(rules: Rules, player: Player, seed: int) -> tuple[int, bool]:
    """The last game's turns, and whether its result would say that Admiral remembered."""
    games: tuple[EarlierGame, ...] = ()
    for fleet in player(rules, Random(f"fleet {seed}")):
        games += (sink(rules, fleet, Random(f"shots {seed} {len(games)}"), games),)
    return len(games[-1].volleys), was_foreseen(rules.size, games)


def hardest(rules: Rules, seeds: range) -> list[int]:
    """The turns for the hardest of 200 random fleets, on seeds that had no part in choosing it."""

    def turns(fleet: Fleet, look: str, games: int) -> list[int]:
        dice = (Random(f"{look} {fleet} {game}") for game in range(games))
        return [len(sink(rules, fleet, rng).volleys) for rng in dice]

    fleets = [random_fleet(rules, Random(f"fleet {seeds[0] + it}")) for it in range(CANDIDATES)]
    fleets.sort(key=lambda fleet: sum(turns(fleet, "first", FIRST_LOOK)))
    best = max(fleets[-SHORTLIST:], key=lambda fleet: sum(turns(fleet, "second", SECOND_LOOK)))
    return turns(best, "fresh", len(seeds))


def with_error(turns: Sequence[int]) -> str:
    return f"{fmean(turns):.1f} ± {stdev(turns) / len(turns) ** 0.5:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--row", choices=[*PLAYERS, "hardest"], action="append")
    parser.add_argument("--rules", choices=RULE_SETS, default="classic")
    parser.add_argument("--house", choices=HOUSE_RULES, action="append", default=[])
    parser.add_argument("--games", type=int, default=200, help="games a row")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    if options.games < 2:
        parser.error("A standard error needs at least 2 games.")

    rules = make_rules(options.rules, options.house)
    seeds = range(options.first_seed, options.first_seed + options.games)
    for row in options.row or [*PLAYERS, "hardest"]:
        if row == "hardest":
            print(f"{row:<22}{with_error(hardest(rules, seeds))} turns")
        else:
            turns, told = zip(*(series(rules, PLAYERS[row], seed) for seed in seeds), strict=True)
            print(f"{row:<22}{with_error(turns)} turns, {fmean(told):.0%} remembered", flush=True)
    print(f"A move's p99: {sorted(seconds)[len(seconds) * 99 // 100] * 1000:.0f} ms")


if __name__ == "__main__":
    main()
