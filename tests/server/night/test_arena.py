"""The arena: asking for a game, who is paired with whom, and the bell."""

import time
from statistics import mean
from types import SimpleNamespace

import pytest

from battleship_server.config import ENTRANTS
from battleship_server.engine.moves import Friendly
from battleship_server.engine.tournaments import steps
from battleship_server.engine.tournaments.formats import FORMATS
from battleship_server.night.tournaments import tournaments
from benchmarks.formats import simulate
from tests.support.players import SHIP_CELLS, WATER, play_out, start_battle, start_tournament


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
    await night.restart()
    players = await night.seat(*"ABC")
    code = await start_arena(night, *players, computers=["cadet", "cadet"])
    a, b = (player for player in players if "(computer)" not in opponent(player))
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
    assert "last 5 minutes" in (await ada.look())["notices"][-1]["text"]
    await night.passes(299)
    assert (night.bracket(code).over, night.bracket(code).champion) == (True, None)
    assert await ada.refused("enter", tournament=code) == "wrong_phase"


async def score(one, other, hits):
    """Begin their Classic battle, and have each fire twice with that many hits."""
    for player in (one, other):
        await player.place()
    cells = {it: SHIP_CELLS[:count] + WATER for it, count in zip((one, other), hits, strict=True)}
    for _ in range(4):
        shooter = one if one.view["to_move"] == one.view["you"] else other
        await shooter.fire(*shooter.next_cells(cells[shooter]))


@pytest.mark.parametrize("by_the_bell", [True, False])
async def test_the_end_gives_each_battle_to_whoever_has_more_hits(night, by_the_bell):
    host, *players = await night.seat("Host", *"ABCDEF")
    code = await start_arena(night, *players, duration=60, rules="classic")
    (a, b), (c, d), (e, _) = pairs(players)
    await score(a, b, (1, 2))
    await score(c, d, (1, 1))
    await (night.passes(60) if by_the_bell else host.do("finish", tournament=code))

    await night.restart(host, a, b, c, e)
    assert [it.view["ending"] for it in (b, c, e)] == [
        "You win: time was up, and the hits were 2 to 1.",
        "Time was up with the hits level, so nobody wins.",
        "Time was up before the battle began, so nobody wins.",
    ]
    ended, tonight = night.bracket(code), await host.do("standings")
    assert ended.podium == ((b.name,), (a.name,))
    assert sorted(it.outcome for it in ended.pairings) == ["bell", "cancelled", "cancelled"]
    assert [(row["name"], row["wins"]) for row in tonight["standings"]] == [
        (b.name, 1),
        (a.name, 0),
    ]
    assert (tonight["awards"], night.parts.matches.live) == ([], {})

    await host.do("award", game=a.view["game"], name=a.name)
    assert night.bracket(code).champion == a.name


async def test_a_stored_friendly_still_plays_on_outside_its_arena(night):
    ada, lin = await night.seat("Ada", "Lin")
    code = await start_arena(night, ada, lin)
    (match,), arena = night.games_of(code), night.parts.tournaments.find(code)
    friendly = arena.with_pairing(0, arena.pairings[0]._replace(outcome="friendly"))
    night.parts.tournaments.save(
        steps.close(friendly), night.parts.matches.moving(match, Friendly())
    )
    await night.restart(ada, lin)
    assert (ada.view["bell"], (await play_out(ada, lin))["reason"]) == (None, "fleet sunk")
    assert night.bracket(code).pairings[0].text.endswith("it was not over in time.")


@pytest.mark.parametrize(("duration", "last"), [(1800, 120), (600, 60)])
async def test_pairing_stops_before_the_bell_and_everyone_is_told(night, duration, last):
    *players, late = await night.seat(*"ABCD", "Late")
    code = await start_arena(night, *players, duration=duration, rules="classic")
    (a, b), (c, d) = pairs(players)
    await score(c, d, (0, 2))
    await finish(night, a, b, a)
    await night.passes(duration - last - 1)
    assert (a.view["waiting"]["why"], c.view["bell"]["near"]) == ("opponent", False)

    await night.passes(1)
    await night.passes()
    assert (a.view["waiting"]["why"], a.view["waiting"]["time_left"]) == ("last games", last)
    assert "enter" not in [it["kind"] for it in a.view["actions"] + (await late.look())["actions"]]
    assert await b.refused("enter", tournament=code) == "wrong_phase"
    assert [it["kind"] for it in (await a.look())["notices"]] == ["last_games"]
    assert (await a.bracket(code))["yours"].endswith("no more games will start.")
    bell = d.view["bell"]
    assert (bell["near"], bell["time_left"], sorted(bell["hits"])) == (True, last, [0, 2])
    assert bell["text"] == f"Hits: you 2, {c.name} 0. Most hits wins when time is up."


async def test_two_who_have_just_played_do_not_wait_for_someone_new_past_the_last_games(night):
    players = await night.seat(*"ABCD")
    await start_arena(night, *players)
    (a, b), _ = pairs(players)
    await night.passes(1800 - 150)
    await finish(night, a, b, a, b)
    assert opponent(a) == b.name


async def test_the_organiser_moves_the_end_either_way(night):
    ada, lin, late = await night.seat("Ada", "Lin", "Late")
    code = await start_arena(night, ada, lin)
    await night.passes(1200)
    assert await lin.refused("set_end", tournament=code, duration=60) == "not_organiser"
    for terms in ({}, {"until": time.time() - 30}, {"until": time.time() + 90, "duration": 90}):
        assert await ada.refused("set_end", tournament=code, **terms) == "bad_options"

    await ada.do("set_end", tournament=code, duration=60)
    assert (lin.view["bell"]["time_left"], lin.view["bell"]["near"]) == (60, True)
    await ada.do("set_end", tournament=code, duration=600)
    told = [it["text"] for it in (await late.look())["notices"]]
    assert "The end has moved: the arena now ends within 10 minutes." in told
    await ada.do("set_end", tournament=code, until=time.time() + 3600)
    await late.do("enter", tournament=code)
    await night.restart(ada, lin)
    await night.passes(3000)
    assert 500 < night.bracket(code).time_left <= 600
    assert not lin.view["bell"]["near"]


async def test_an_arena_whose_end_has_passed_takes_no_entry_until_it_is_moved(night, monkeypatch):
    (ada,) = await night.seat("Ada")
    code = (await ada.do("tournament", format="arena", until=time.time() + 60))["tournament"]
    monkeypatch.setattr(tournaments, "time", SimpleNamespace(time=lambda: time.time() + 61))
    await night.passes()
    assert await ada.refused("enter", tournament=code) == "wrong_phase"
    assert "has passed" in night.bracket(code).status
    await ada.do("set_end", tournament=code, duration=600)
    await ada.do("start", tournament=code)
    assert night.bracket(code).time_left == 600


async def test_someone_who_never_played_comes_last_and_is_not_on_the_podium(night):
    ada, lin, late = await night.seat("Ada", "Lin", "Late")
    code = await start_arena(night, ada, lin)
    await finish(night, ada, lin, late)
    await ada.do("finish", tournament=code)
    ended = night.bracket(code)
    assert [row.name for row in ended.table] == ["Ada", "Lin", "Late"]
    assert ended.podium == (("Ada",), ("Lin",))


@pytest.mark.parametrize("how", ["withdraw", "drop"])
async def test_those_who_leave_without_playing_do_not_fill_an_arena(night, how):
    ada, late, *crowd = await night.seat("Ada", "Late", *map(str, range(ENTRANTS - 1)))
    code = await start_arena(night, ada)
    for guest in crowd:
        await guest.do("enter", tournament=code)
        await (guest.drop() if how == "drop" else guest.do("withdraw", tournament=code))
    await late.do("enter", tournament=code)
    assert night.bracket(code).entrants == ("Ada", "Late")


async def test_a_new_night_waits_for_the_arena_to_end(night):
    host, lin = await night.seat("Host", "Lin")
    await start_arena(night, host, lin)
    assert "Finish it first" in (await host.send("new_night"))["message"]
    (offered,) = (it for it in (await host.look())["actions"] if it["kind"] == "new_night")
    await host.do(**offered["command"])
    await host.do("new_night")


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
    for rows in (ended.table, night.standings):
        assert [row.place for row in rows] == [1, 1, 3, 3]
        assert rows[0].tiebreak == f"Level with {rows[1].name}"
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


async def test_nobody_is_waited_for_once_the_bell_has_gone(night):
    ada, lin = await night.seat("Ada", "Lin")
    await start_arena(night, ada, lin, duration=100, options={"clock": {"turn": 600}})
    await night.passes(90)
    assert (await ada.look())["tournaments"][0]["waits"]
    await night.passes(10)
    changes = []
    night.parts.waits.listeners.append(lambda: changes.append("the lobby is sent again"))
    await night.passes(1)
    assert changes
    assert "wait" not in [it["kind"] for it in (await ada.look())["notices"]]
