"""What a worker process runs.

Everything a worker knows arrives as its arguments: the rules, and part of the public record.
It is given a fleet only once that fleet's game is over. The computer's thinking is imported only
there, which keeps NumPy out of the server itself.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from random import Random

from battleship_server.computer.earlier_game import EarlierGame
from battleship_server.computer.study import Study
from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet
from battleship_shared.review import Review
from battleship_shared.rules import Level, Rules
from battleship_shared.view import HeadStart
from battleship_shared.volley import Volley


def choose_fleet(level: Level, rules: Rules) -> Fleet:
    from battleship_server.computer import levels

    return levels.choose_fleet(level, rules, Random())


def choose_volley(
    level: Level, rules: Rules, own: Sequence[Volley], shots: int, earlier: tuple[EarlierGame, ...]
) -> tuple[Cell, ...]:
    from battleship_server.computer import levels

    return tuple(levels.choose_volley(level, rules, own, shots, Random(), earlier))


def hint(rules: Rules, own: Sequence[Volley], shots: int) -> tuple[Cell, ...]:
    from battleship_server.computer import admiral

    return tuple(admiral.hint(rules, own, shots))


def was_foreseen(size: int, games: tuple[EarlierGame, ...]) -> bool:
    from battleship_server.computer import memory

    return memory.was_foreseen(size, games)


def judge_placing(rules: Rules, fleet: Fleet) -> str:
    from battleship_server.computer import placing

    return placing.judge_placing(rules, fleet)


def study(
    rules: Rules, volleys: Sequence[Volley], start: int, head_start: HeadStart | None
) -> list[Study]:
    from battleship_server.computer import review

    return review.study(rules, volleys, start, head_start)


def forecast(rules: Rules, volleys: Sequence[Volley], head_start: HeadStart | None) -> float:
    from battleship_server.computer.forecast import winning_chances

    [chance] = winning_chances(rules, volleys, len(volleys), head_start)
    return round(chance, 4)


def summarise(
    rules: Rules, names: Sequence[str], volleys: Sequence[Volley], studies: Sequence[Study]
) -> Review:
    from battleship_server.computer import review

    return review.summarise(rules, names, volleys, studies)


def become_worker() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_die_with_server, daemon=True).start()


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
