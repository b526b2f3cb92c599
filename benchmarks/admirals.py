"""How long people wait for an answer while ten Admirals think without a pause."""

import asyncio
import gc

from battleship_shared.rules import RULE_SETS, RulesName
from benchmarks import load, servers
from benchmarks.servers import Running, report, report_answers

ADMIRALS = 10
GAMES = 20


async def spar(server: Running, rules: RulesName, turns: list[str]) -> None:
    """Answer an Admiral's every volley at once, so that it always has another to think about."""
    player = await load.Player.arrive(server)
    while True:
        game = (await player.ask("create", rules=rules, opponent="admiral"))["game"]
        cells = await player.place(game)
        while (view := player.view)["phase"] != "over":
            if view["to_move"] == view["you"]:
                volley = [cells.pop() for _ in range(view["shots"])]
                await player.ask("fire", game=game, turn=view["turn"], cells=volley)
                turns.append(game)
            else:
                await player.read()


async def main() -> None:
    gc.disable()
    turns: list[str] = []
    with servers.battleship("--bot-delay", "0") as server:
        async with load.seated(server, GAMES) as tables, asyncio.TaskGroup() as group:
            rule_sets = (list(RULE_SETS) * ADMIRALS)[:ADMIRALS]
            sparring = [group.create_task(spar(server, rules, turns)) for rules in rule_sets]
            answers = await load.time_answers(tables, shots=150, interval=0.2)
            for task in sparring:
                task.cancel()
    report_answers(answers)
    report("Turns played against the Admirals meanwhile", len(turns), "")


if __name__ == "__main__":
    asyncio.run(main())
