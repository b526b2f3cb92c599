"""How long players wait for a review, alone and all at once: `python -m benchmarks.reviews`."""

import argparse
import asyncio
import gc
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, islice

from battleship_shared.fleet import Fleet
from battleship_shared.rules import Rules, make_rules
from battleship_shared.volley import Volley
from benchmarks import load, servers
from benchmarks.calibration import duel, duelling_fleet
from benchmarks.grades import at_random
from benchmarks.servers import Running, report
from benchmarks.strength import FIRST_SEED

ROUND = 8
"""The games that end together. Both players of each ask."""
LONG = 185


@dataclass(frozen=True)
class Script:
    """A game to be played again on the server. Seat 0 starts."""

    rules: Rules
    fleets: Sequence[Fleet]
    volleys: Sequence[Volley]


def scripts(rules: Rules, games: int, *, erratic: bool = False, turns: int = 0) -> list[Script]:
    """Games of at least that many turns, between Captains or players who shoot at random."""

    def script(seed: int) -> Script:
        fleets = [duelling_fleet("captain", rules, seat, seed) for seat in (0, 1)]
        aim = [at_random] if erratic else []
        return Script(rules, fleets, duel("captain", rules, seed, *aim))

    every = map(script, count(FIRST_SEED, 2))
    return list(islice((it for it in every if len(it.volleys) >= turns), games))


async def play(server: Running, script: Script, seconds: float) -> list[load.Player]:
    players = [await load.Player.arrive(server) for _ in script.fleets]
    game = (await players[0].ask("create", rules=script.rules.name, first="me"))["game"]
    await players[1].ask("join", game=game)
    for player, fleet in zip(players, script.fleets, strict=True):
        ships = [{"at": str(ship.at), "direction": ship.direction} for ship in fleet]
        await player.ask("place", game=game, fleet=ships)
    for turn, volley in enumerate(script.volleys):
        await asyncio.sleep(seconds / len(script.volleys))
        cells = list(map(str, volley.cells))
        await players[volley.by].ask("fire", game=game, turn=turn, cells=cells)
    return players


async def wait_for_review(player: load.Player) -> float:
    asked = time.perf_counter()
    await player.ask("review", game=player.view["game"])
    return time.perf_counter() - asked


def workers_cpu(server: Running) -> float:
    times = [child.cpu_times() for child in server.process.children()]
    return sum(it.user + it.system for it in times)


async def measure(what: str, games: Sequence[Script], seconds: float, at_most: float) -> None:
    """On a fresh server, so that the wait includes starting any worker that is not yet running."""
    print(f"{what}, {max(len(game.volleys) for game in games)} turns, played in {seconds:g} s")
    with servers.battleship() as server:
        async with load.seated(server, 1) as [bystanders]:
            tables = await asyncio.gather(*(play(server, game, seconds) for game in games))
            players = [player for table in tables for player in table]
            ahead, shots = workers_cpu(server), list[float]()
            waits = asyncio.gather(*map(wait_for_review, players))
            while not waits.done():
                if bystanders.turn == bystanders.TURNS:
                    await bystanders.start()
                shots += await bystanders.time_answers(shots=1, interval=0.02)
            report("  Longest wait", max(await waits), "s", at_most)
            report("  Workers' CPU during play", ahead, "s")
            report("  Workers' CPU during the wait", workers_cpu(server) - ahead, "s")
            report("  A bystander's slowest shot", max(shots) * 1000, "ms", at_most=50)
            for player in players:
                player.socket.transport.abort()


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seconds",
        type=float,
        action="append",
        help="how long a game lasts; default: 60, then 0, which leaves no time to work ahead",
    )
    options = parser.parse_args()

    classic, advanced = make_rules("classic"), make_rules("advanced-salvo")
    long = scripts(classic, ROUND, erratic=True, turns=LONG)
    cases = (
        ("Usual Classic", scripts(classic, 1), 1),
        ("Long Classic", long[:1], 2),
        ("Advanced Salvo", scripts(advanced, 1), 2),
        (f"{2 * ROUND} players of long Classic", long, 5),
        (f"{2 * ROUND} players of Advanced Salvo", scripts(advanced, ROUND, erratic=True), 5),
    )
    # A collection in this process would be timed as the server's delay.
    gc.disable()
    for seconds in options.seconds or (60, 0):
        for what, games, at_most in cases:
            await measure(what, games, seconds, at_most)


if __name__ == "__main__":
    asyncio.run(main())
