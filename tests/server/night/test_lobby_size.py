"""However crowded the night, the lobby's frame is one that every guest can take."""

import json
from dataclasses import replace

from battleship_server.config import ENTRANTS, Limits
from battleship_server.engine import brackets
from battleship_server.night.feeds import lobby_budget
from battleship_shared.lobby import Bracket, HeadToHead, Standing
from battleship_shared.rules import make_rules
from tests.support.players import start_tournament

MIB = 1024 * 1024


def long_name(number):
    return f"{number:04}" + "🚢" * 16


def round_robin(code, size):
    bracket = Bracket(code, "round-robin", make_rules("salvo"), None, "Host")
    return brackets.draw(bracket, [long_name(number) for number in range(size)])


def test_the_budgets_add_up_to_less_than_a_mebibyte():
    budgets = [value for name, value in vars(lobby_budget).items() if name.endswith("_BYTES")]
    assert sum(budgets) + lobby_budget.STANDINGS_BYTES < MIB - 10_000


def test_at_the_limits_every_running_tournament_is_listed_before_any_finished_one():
    largest = round_robin("", ENTRANTS)
    running = [replace(largest, tournament=f"R{n}") for n in range(int(Limits().tournaments))]
    finished = [replace(largest, tournament=f"F{n}", champion="Ada") for n in range(50)]
    kept = lobby_budget.fitted_tournaments(running + finished)
    assert [b.tournament for b in kept[: len(running)]] == [b.tournament for b in running]
    assert len(kept) < len(running + finished)
    assert {bracket.omitted_pairings for bracket in kept} == {len(largest.pairings)}


def test_a_round_robin_at_party_size_goes_whole():
    party = round_robin("PRTY", 32)
    assert lobby_budget.fitted_tournaments([party]) == (party,)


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
