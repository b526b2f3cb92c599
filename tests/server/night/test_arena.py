"""The arena: asking for a game, who is paired with whom, and the bell."""

import time
from dataclasses import replace
from statistics import mean

import pytest

from battleship_server.engine.tournaments import ranking
from battleship_server.engine.tournaments.formats import FORMATS
from battleship_server.engine.tournaments.tournament import Pairing, Tournament
from battleship_shared.rules import make_rules
from benchmarks.formats import simulate
from tests.support.players import WATER, play_out, start_battle, start_tournament


async def start_arena(night, *players, duration=1800, **terms):
    code = await start_tournament(players, "arena", duration=duration, **terms)
    await night.passes()
    return code


def opponent(player):
    view = player.view
    return view["players"][1 - view["you"]]["name"] if view and view["phase"] != "over" else None


def pairs(players):
    by_name = {player.name: player for player in players}
    return [(it, by_name[opponent(it)]) for it in players if opponent(it) and it.view["you"] == 0]


async def finish(night, winner, loser, *asking):
    code = winner.view["tournament"]
    await loser.do("resign", game=loser.view["game"])
    for player in asking:
        await player.do("enter", tournament=code)
    await night.passes()


def test_twelve_guests_play_nearly_all_evening_and_meet_many():
    evenings = [simulate(FORMATS["arena"], seed) for seed in range(5)]
    assert mean(it.idle for it in evenings) <= 0.08
    assert mean(it.opponents for it in evenings) >= 5


@pytest.mark.parametrize(
    "terms", [{}, {"duration": 60, "until": time.time() + 3600}, {"until": 1.0}]
)
async def test_an_arena_needs_one_time_limit_that_lies_ahead(night, terms):
    (ada,) = await night.seat("Ada")
    assert await ada.refused("tournament", format="arena", **terms) == "bad_options"


async def test_a_time_of_day_becomes_the_time_left_at_the_start(night):
    (ada,) = await night.seat("Ada")
    code = await start_tournament([ada], "arena", until=time.time() + 3600)
    await night.passes(600)
    assert 2900 < night.bracket(code).time_left <= 3000


async def test_a_result_leads_to_another_game_only_for_those_who_ask(night):
    ada, lin = await night.seat("Ada", "Lin")
    code = await start_arena(night, ada, lin)
    await ada.do("enter", tournament=code)
    await finish(night, ada, lin)
    assert ada.view["actions"][0]["title"] == "Next game"

    await ada.do(**ada.view["actions"][0]["command"])
    await night.passes(500)
    assert ada.view["waiting"]["text"] == "Waiting for someone else to ask for a game."
    await lin.do("enter", tournament=code)
    await night.passes()
    assert opponent(ada) == "Lin"


async def test_two_who_have_just_played_wait_a_minute_for_someone_else(night):
    players = await night.seat(*"ABCD")
    await start_arena(night, *players)
    (a, b), _ = pairs(players)
    await finish(night, a, b, a, b)
    await night.passes(59)
    waiting = (await a.bracket(a.view["tournament"]))["waiting"]
    assert (opponent(a), waiting["time_left"]) == (None, 1)
    await night.passes(1)
    assert opponent(a) == b.name


async def test_those_who_have_met_least_are_paired(night):
    players = await night.seat(*"ABCD")
    await start_arena(night, *players)
    met = set()
    for _ in range(3):
        met |= {frozenset(pair) for pair in pairs(players)}
        for _, loser in pairs(players):
            await loser.do("resign", game=loser.view["game"])
        for player in players:
            await player.do("enter", tournament=player.view["tournament"])
        await night.passes()
    assert len(met) == 6


async def test_a_computer_plays_the_odd_one_out_and_never_parts_two_people(night, monkeypatch):
    monkeypatch.setattr(type(night.parts.opponents), "attend", lambda *_: None)
    players = await night.seat(*"ABC")
    code = await start_arena(night, *players, computers=["cadet", "cadet"])
    a, b = (player for player in players if "(CPU)" not in opponent(player))
    assert len(night.games_of(code)) == 2
    await finish(night, a, b, a)
    await night.passes(5)
    await b.do("enter", tournament=code)
    await night.passes()
    assert (opponent(a), opponent(b)) == (None, None)
    await night.passes(60)
    assert opponent(a) == b.name


async def test_one_who_is_offline_or_has_withdrawn_is_not_paired_and_keeps_their_wins(night):
    ada, lin = await night.seat("Ada", "Lin")
    code = await start_arena(night, ada, lin)
    await ada.do("withdraw", tournament=code)
    await finish(night, ada, lin, ada)
    await ada.do("withdraw", tournament=code)
    await lin.do("enter", tournament=code)
    await night.passes()
    await lin.drop()
    await ada.do("enter", tournament=code)
    await night.passes(300)
    rows = [(row.name, row.wins, row.state) for row in night.bracket(code).table]
    assert rows == [("Ada", 1, "waiting"), ("Lin", 0, None)]
    assert night.games_of(code) == []


async def test_practice_lasts_until_the_player_is_called_and_a_friendly_is_waited_for(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    code = await start_arena(night, ada)
    practice = (await ada.do("create", opponent="cadet"))["game"]
    friendly = await start_battle(lin, max_)
    await lin.do("enter", tournament=code)
    await night.passes()
    assert (await lin.bracket(code))["waiting"]["why"] == "playing"
    await max_.do("resign", game=friendly)
    await night.passes()
    assert (ada.views[practice]["detail"], opponent(ada)) == ("called away", "Lin")


async def test_the_time_stops_in_a_pause_and_while_the_server_is_down(night):
    ada, host = await night.seat("Ada", "Host")
    code = await start_arena(night, ada, duration=600)
    await night.passes(100)
    await host.do("pause")
    await night.passes(1000)
    await host.do("resume")
    await night.restart(ada)
    assert (night.bracket(code).time_left, night.bracket(code).queue) == (500, ("Ada",))
    await night.passes(201)
    assert "ends in 5 minutes" in (await ada.look())["notices"][-1]["text"]
    await night.passes(299)
    assert (night.bracket(code).over, night.bracket(code).champion) == (True, None)
    assert await ada.refused("enter", tournament=code) == "wrong_phase"


@pytest.mark.parametrize("by_the_bell", [True, False])
async def test_games_under_way_at_the_end_count_in_the_standings_only(night, by_the_bell):
    host, *players = await night.seat("Host", *"ABCD")
    code = await start_arena(night, *players, duration=60)
    (a, b), (c, d) = pairs(players)
    await finish(night, a, b)
    await (night.passes(60) if by_the_bell else host.do("finish", tournament=code))
    ended = night.bracket(code)
    assert (ended.champion, ended.podium[0], c.view["phase"]) == (a.name, (a.name,), "placing")

    await night.restart(host, c, d)
    await play_out(c, d)
    await host.do("award", game=c.view["game"], name=d.name)
    await night.passes()
    assert night.bracket(code).table == ended.table
    assert {row.name for row in night.standings if row.wins} == {a.name, d.name}
    await c.do("rematch", game=c.view["game"])


async def test_the_podium_agrees_with_the_table(night):
    ada, lin, late = await night.seat("Ada", "Lin", "Late")
    code = await start_arena(night, ada, lin)
    await finish(night, ada, lin, late)
    await ada.do("finish", tournament=code)
    assert night.bracket(code).podium == (("Ada",), ("Late",), ("Lin",))


async def test_a_voided_arena_game_is_not_played_again(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    code = await start_arena(night, ada, lin)
    await host.do("void", game=ada.view["game"])
    await night.passes()
    assert (night.games_of(code), ada.view["actions"][0]["kind"]) == ([], "enter")


async def test_a_round_robin_can_be_finished_and_a_knockout_cannot(night):
    players = await night.seat(*"ABCD")
    code = await start_tournament(players, "round-robin")
    await night.passes()
    for winner, loser in (games := pairs(players)):
        await finish(night, winner, loser)
    assert await players[1].refused("finish", tournament=code) == "not_organiser"
    await players[0].do("finish", tournament=code)
    ended = night.bracket(code)
    assert set(ended.podium[0]) == {winner.name for winner, _ in games}
    assert [(row.place, row.tiebreak) for row in ended.table] == [
        (place, "Nothing between them") for place in (1, 1, 3, 3)
    ]
    (tonight,) = (await players[0].do("nights"))["nights"]
    assert tonight["title"] == f"Champions: {' and '.join(ended.podium[0])}"
    knockout = await start_tournament(players)
    assert await players[0].refused("finish", tournament=knockout) == "not_allowed"


async def test_entering_is_the_first_thing_offered_to_a_newcomer(night):
    ada, late = await night.seat("Ada", "Late")
    code = await start_arena(night, ada)
    lobby = await late.look()
    assert lobby["actions"][0]["command"] == {"type": "enter", "tournament": code}
    assert lobby["formats"][0]["name"] == "arena"


async def test_an_entrant_who_does_nothing_is_named_and_then_loses_on_the_clock(night):
    ada, lin = await night.seat("Ada", "Lin")
    code = await start_tournament([ada, lin], options={})
    await night.passes()
    await ada.place()
    await night.passes(30)
    (wait,) = night.bracket(code).waits
    assert (wait.name, wait.why, wait.time_left) == ("Lin", "idle", 90)
    while not night.bracket(code).over:
        if ada.view["to_move"] == ada.view["you"]:
            await ada.fire(*ada.next_cells(WATER))
        await night.passes(45)
    assert (night.bracket(code).champion, ada.view["detail"]) == ("Ada", "clock")


async def test_one_who_has_gone_home_costs_the_room_two_minutes_once(night):
    *present, gone = await night.seat(*"ABCD")
    code = await start_tournament([*present, gone], "round-robin")
    await gone.drop()
    await night.passes()
    await night.passes(120)
    while not night.bracket(code).over:
        (match,) = night.games_of(code)
        loser = next(it for it in present if it.name in night.names(match.game))
        await loser.do("resign", game=match.code)
        await night.passes()
    assert night.bracket(code).table[-1].losses == 3


@pytest.mark.parametrize(
    ("format", "is_finished", "is_replayed"),
    [("arena", False, False), ("round-robin", False, True), ("round-robin", True, False)],
)
async def test_a_void_promises_a_replay_only_where_there_is_one(
    night, format, is_finished, is_replayed
):
    host, *players = await night.seat("Host", *"ABC")
    terms = {"duration": 600} if format == "arena" else {}
    code = await start_tournament(players, format, **terms)
    await night.passes()
    await finish(night, *pairs(players)[0])
    if is_finished:
        await host.do("finish", tournament=code)
    (game,) = (await host.do("games"))["games"]
    (void,) = (it for it in game["actions"] if it["kind"] == "void")
    assert ("It is played again." in void["warning"]) == is_replayed


def test_head_to_head_counts_only_games_between_those_level_on_losses_too():
    # 1 and 2 both end 2-1, and 1 won their game. 3 has as many wins, but lost twice to 2.
    results = [(1, 2), (1, 4), (4, 1), (2, 3), (2, 3), (3, 4), (3, 4)]
    pairings = tuple(Pairing(1, pair, winner=pair[0], outcome="played") for pair in results)
    arena = Tournament("CODE", FORMATS["arena"], make_rules("classic"), None, 1, (1, 2, 3, 4))
    first, second, *_ = ranking.table(replace(arena, pairings=pairings))
    assert (first.player, first.tiebreak) == (1, "Won head to head")
    assert (second.player, second.tiebreak) == (2, "Lost head to head")
