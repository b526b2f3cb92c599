"""However crowded the night, the lobby's frame is one that every guest can take."""

import json
from dataclasses import replace

from battleship_server.config import ENTRANTS, Limits
from battleship_server.night.frames import lobby_budget
from battleship_shared.lobby import HeadToHead, Standing
from tests.support.players import start_tournament

MIB = 1024 * 1024


def long_name(number):
    return f"{number:04}" + "🚢" * 16


def test_the_budgets_add_up_to_less_than_a_mebibyte():
    budgets = [value for name, value in vars(lobby_budget).items() if name.endswith("_BYTES")]
    assert sum(budgets) + lobby_budget.STANDINGS_BYTES < MIB - 10_000


async def test_at_the_limits_every_running_tournament_is_listed_before_any_finished_one(night):
    host, *crowd = await night.seat("Host", *map(long_name, range(ENTRANTS)))
    largest = night.parts.tournaments.find(await start_tournament(crowd, "round-robin"))
    running = [replace(largest, code=f"R{n}") for n in range(int(Limits().tournaments))]
    finished = [replace(largest, code=f"F{n}", podium=((2,),)) for n in range(50)]
    night.parts.tournaments.current = {it.code: it for it in running + finished}
    kept = (await host.look())["tournaments"]
    assert [it["tournament"] for it in kept[: len(running)]] == [it.code for it in running]
    assert len(kept) < len(running + finished)
    assert {it["omitted_pairings"] for it in kept} == {len(largest.pairings)}


async def test_a_round_robin_at_party_size_goes_whole(night):
    party = await night.seat(*map(long_name, range(32)))
    await start_tournament(party, "round-robin")
    assert len((await party[0].look())["tournaments"][0]["pairings"]) == 496


def test_crowded_standings_lose_their_head_to_heads_before_any_player():
    against = tuple(HeadToHead(long_name(number), 1, 0) for number in range(ENTRANTS))
    rows = [Standing(long_name(number), 1, 0, against) for number in range(ENTRANTS)]
    assert lobby_budget.fitted_standings(rows) == tuple(replace(row, against=()) for row in rows)
    assert lobby_budget.fitted_standings(rows[:2]) == tuple(rows[:2])


async def test_a_crowded_lobby_counts_what_it_leaves_out_and_keeps_the_challenges(night):
    ada, lin, *crowd = await night.seat("Ada", "Lin", *map(long_name, range(400)))
    code = await start_tournament(crowd[:ENTRANTS], "round-robin")
    await night.passes()
    for player in crowd[ENTRANTS:]:
        await player.do("create", options={"russian_fleet": True})
    await ada.do("create", invite="Lin")

    lobby = await lin.look()
    assert len(json.dumps(lobby["tables"], ensure_ascii=False, separators=",:").encode()) < 120_002
    assert 0 < lobby["omitted"]["tables"] == len(crowd) - ENTRANTS + 1 - len(lobby["tables"])
    assert lobby["tables"][-1]["invited"] == "Lin"
    (outline,) = lobby["tournaments"]
    assert (len(outline["pairings"]), outline["omitted_pairings"]) == (32, 2016 - 32)
    assert len((await lin.bracket(code))["pairings"]) == 2016
