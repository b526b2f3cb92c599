"""Clocks, claims and abandoned tables."""

from types import SimpleNamespace

import pytest

from battleship_server.night import running_time
from tests.support.players import CELLS, FLEET, start_battle, start_tournament

TURN_CLOCK = {"clock": {"turn": 30}}


async def test_running_out_of_time_fires_a_legal_volley(night):
    ada, lin = await night.seat("Ada", "Lin")
    await start_battle(ada, lin, "salvo", options=TURN_CLOCK)
    await night.passes(29)
    assert lin.view["turn"] == 0
    await night.passes(1)
    (volley,) = lin.view["volleys"]
    assert (volley["by"], len(set(volley["cells"])), volley["timed_out"]) == (0, 5, True)
    assert lin.view["time_left"] == 30


async def test_three_time_outs_forfeit_but_only_in_a_row(night):
    ada, lin = await night.seat("Ada", "Lin")
    await start_battle(ada, lin, options=TURN_CLOCK)
    for awake in (False, False, True, False, False):
        await (ada.fire(*ada.next_cells(CELLS)) if awake else night.passes(30))
        await lin.fire(*lin.next_cells(CELLS))
    await night.passes(30)
    assert (lin.view["winner"], lin.view["reason"], lin.view["detail"]) == (1, "forfeit", "clock")


async def news(player, kind):
    return [it["text"] for it in (await player.look())["notices"] if it["kind"] == kind]


async def test_whoever_runs_out_of_time_is_told_how_near_they_are_to_a_forfeit(night):
    ada, lin = await night.seat("Ada", "Lin")
    await start_battle(ada, lin, options=TURN_CLOCK)
    for left in (2, 1):
        await night.passes(30)
        warning = f"You ran out of time. {left} more in a row and you lose the game."
        assert (await news(ada, "fired"), await news(lin, "fired")) == ([warning], [])
        await lin.fire(*lin.next_cells(CELLS))
    await night.passes(30)
    assert [it["kind"] for it in (await ada.look())["notices"]] == ["ended"]


@pytest.mark.parametrize("clock", [{"placement": 60, "turn": 30}, None])
async def test_what_is_sent_at_the_last_moment_is_news_if_a_clock_is_running(night, clock):
    ada, lin = await night.seat("Ada", "Lin")
    game = (await ada.do("create", rules="salvo", first="me", options={"clock": clock}))["game"]
    await lin.do("join", game=game)
    await lin.place()
    await ada.do("place", game=game, fleet=FLEET, mend=True)
    heard = await news(ada, "placed")
    await ada.do("fire", game=game, turn=0, cells=CELLS[:4], fill=True)
    added = ada.view["volleys"][0]["cells"][-1]
    told = [
        "Time was up, so your ships stay where they were.",
        f"Time was nearly up, so {added} was picked at random.",
    ]
    assert heard + await news(ada, "fired") == (told if clock else [])


async def test_news_of_the_clock_is_sent_though_a_shot_changes_nothing_else_in_the_lobby(night):
    ada, lin = await night.seat("Ada", "Lin")
    await start_battle(ada, lin, options=TURN_CLOCK)
    await ada.look()
    await night.seat("Max")
    night.parts.background.start(night.parts.lobby.run())
    await ada.until(lambda: len(ada.lobby["players"]) == 3)
    await night.passes(30)
    await ada.until(lambda: "fired" in [it["kind"] for it in ada.lobby["notices"]])


async def test_the_placement_clock_starts_with_the_second_player_and_places_for_latecomers(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = (await ada.do("create", options={"clock": {"placement": 60}}))["game"]
    await ada.place()
    await ada.do("unready", game=game)
    await night.passes(100)
    await lin.do("join", game=game)
    await night.passes(59)
    assert lin.view["phase"] == "placing"
    await night.passes(1)
    assert (lin.view["phase"], len(lin.view["fleet"]), ada.view["fleet"]) == ("battle", 5, FLEET)


async def test_a_restart_keeps_a_time_out_as_it_fell_and_gives_the_turn_back_whole(night):
    ada, lin = await night.seat("Ada", "Lin")
    await start_battle(ada, lin, options=TURN_CLOCK)
    await night.passes(30)
    await night.passes(29)
    volleys = lin.view["volleys"]
    await night.restart()
    await lin.connect()
    assert (lin.view["volleys"], lin.view["time_left"], lin.view["claim_in"]) == (volleys, 30, 120)


async def test_all_time_stops_while_nothing_can_be_saved(night):
    ada, lin = await night.seat("Ada", "Lin")
    code = await start_tournament([ada, lin], "arena", "classic", duration=600, options=TURN_CLOCK)
    await night.passes()
    await ada.place()
    await lin.place()
    await night.passes(10)
    with night.full_disk():
        assert await ada.refused("resign", game=ada.view["game"]) == "storage_failed"
        for seconds in (0, 1000):
            await night.passes(seconds)
        assert (lin.view["paused"], len(await news(lin, "paused"))) == (True, 1)
    await night.passes()
    assert (lin.view["paused"], lin.view["time_left"], lin.view["turn"]) == (False, 20, 0)
    assert night.bracket(code).time_left == 590


def test_a_closed_lid_does_not_count_as_time_passing(monkeypatch):
    readings = iter([0, 0.5, 3600, 3600.25])
    monkeypatch.setattr(running_time, "time", SimpleNamespace(monotonic=readings.__next__))
    time = running_time.RunningTime()
    assert [time.now() for _ in range(3)] == [0.5, 1.5, 1.75]


async def test_a_win_can_be_claimed_after_two_unbroken_minutes_of_absence(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = await start_battle(ada, lin)
    for _ in range(2):
        await lin.connect()
        assert await ada.refused("claim", game=game) == "too_soon"
        await lin.drop()
        assert (ada.view["players"][1]["online"], ada.view["claim_in"]) == (False, 120)
        await night.passes(119)
        assert await ada.refused("claim", game=game) == "too_soon"
    await night.passes(1)
    await ada.do("claim", game=game)
    await ada.do("claim", game=game)
    assert (ada.view["winner"], ada.view["detail"]) == (0, "claimed")


async def test_absence_clears_a_table_that_never_started_but_never_a_battle(night):
    ada, lin, max_, zoe = await night.seat("Ada", "Lin", "Max", "Zoë")
    battle = await start_battle(ada, lin)
    await max_.do("create")
    attended = (await zoe.do("create"))["game"]
    await max_.do("tournament", format="knockout")
    for player in (ada, lin, max_):
        await player.drop()
    await night.passes(599)
    assert (len(night.parts.matches.live), len(night.parts.tournaments.current)) == (3, 1)
    await night.passes(1)
    assert (set(night.parts.matches.live), night.parts.tournaments.current) == (
        {battle, attended},
        {},
    )
    await max_.connect()
    assert max_.view["detail"] == "abandoned"


async def test_an_unstarted_tournament_stays_while_any_of_its_people_is_here(night):
    ada, lin = await night.seat("Ada", "Lin")
    code = (await ada.do("tournament", format="knockout"))["tournament"]
    await ada.do("enter", tournament=code, computer="cadet")
    await lin.do("enter", tournament=code)
    for player, is_kept in ((ada, True), (lin, False)):
        await player.drop()
        await night.passes(600)
        assert (code in night.parts.tournaments.current) == is_kept


async def test_the_clocks_warning_lasts_until_the_player_next_fires(night):
    ada, lin = await night.seat("Ada", "Lin")
    await start_battle(ada, lin, options=TURN_CLOCK)
    await night.passes(30)
    await lin.fire("A1")
    assert await news(ada, "fired")
    await ada.fire(*ada.next_cells(CELLS))
    assert await news(ada, "fired") == []
