"""Standings, and the host's hand in them."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from battleship_server.storage import notices
from battleship_shared.errors import Close, Refusal
from tests.support.players import SHIP_CELLS, WATER, play_out, start_battle, start_tournament


async def scores(player, span="tonight", key="standings"):
    rows = (await player.do("standings", span=span))[key]
    return [(row["name"], row["wins"], row["losses"]) for row in rows]


async def test_standings_count_wins_head_to_head_and_fewest_shots(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    await start_battle(ada, lin)
    await play_out(ada, lin)
    await max_.do("resign", game=await start_battle(lin, max_))
    await ada.do("resign", game=(await ada.do("create"))["game"])
    assert await scores(ada) == [("Ada", 1, 0), ("Lin", 1, 1), ("Max", 0, 1)]
    first, second, _ = (await ada.do("standings"))["standings"]
    assert (first["fewest_shots"], second.get("fewest_shots")) == (17, None)
    assert second["against"] == [
        {"name": "Ada", "wins": 0, "losses": 1},
        {"name": "Max", "wins": 1, "losses": 0},
    ]
    assert [game["winner"] for game in (await ada.do("games"))["games"]] == ["Lin", "Ada"]


async def test_games_against_the_computer_are_kept_apart(night):
    (host,) = await night.seat("Host")
    await host.do("award", game=(await host.do("create", opponent="cadet"))["game"], name="Host")
    assert await scores(host) == []
    assert await scores(host, key="computer_standings") == [
        ("Host", 1, 0),
        ("Cadet (computer)", 0, 1),
    ]


async def test_a_new_night_clears_tonight_and_keeps_all_time(night):
    host, lin = await night.seat("Host", "Lin")
    await host.do("resign", game=await start_battle(host, lin))
    await asyncio.gather(host.do("new_night"), host.do("new_night"))
    assert (await scores(host), len(await scores(host, "all-time"))) == ([], 2)
    assert night.db.rows("SELECT night FROM server") == [(night.db.night,)]


@pytest.mark.parametrize(
    "command", ["remove", "release", "void", "award", "new_night", "pause", "resume", "announce"]
)
async def test_host_controls_are_for_the_host_alone(night, command):
    ada, lin = await night.seat("Ada", "Lin")
    game = await start_battle(ada, lin)
    assert await ada.refused(command, game=game, name="Lin", text="Hi") == "not_host"


async def test_the_host_can_award_or_void_a_game_even_once_it_is_over(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    game = await start_battle(ada, lin)
    assert await host.refused("award", game=game, name="Host") == "no_such_player"
    await host.do("award", game=game, name="lin")
    assert await scores(host) == [("Lin", 1, 0), ("Ada", 0, 1)]
    await host.do("void", game=game)
    await night.restart()
    await ada.connect()
    assert (ada.view["winner"], ada.view["detail"], await scores(ada)) == (None, "voided", [])


async def test_a_voided_tournament_game_is_played_again(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    code = await start_tournament([ada, lin])
    await night.passes()
    await host.do("void", game=ada.view["game"])
    await night.passes()
    assert (ada.view["phase"], len(ada.views)) == ("placing", 2)
    await host.do("award", game=ada.view["game"], name="Lin")
    await night.passes()
    assert night.bracket(code).champion == "Lin"


async def test_a_past_game_names_its_tournament(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await ada.do("resign", game=await start_battle(ada, lin))
    code = await start_tournament([ada, lin])
    await night.passes()
    await host.do("award", game=ada.view["game"], name="Lin")
    assert [game.get("tournament") for game in (await ada.do("games"))["games"]] == [code, None]


async def test_a_removed_player_forfeits_everything_and_stays_out_until_released(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await start_battle(ada, lin)
    code = await start_tournament([ada, lin])
    await host.do("remove", name="lin")
    assert (ada.view["winner"], ada.view["detail"], lin.close_code) == (0, "removed", Close.REMOVED)
    assert night.bracket(code).champion == "Ada"
    with pytest.raises(Refusal, match="removed"):
        await lin.connect()
    await host.do("release", name="Lin")
    await lin.connect()


async def test_releasing_a_player_who_was_not_removed_gives_nothing_away(night):
    _, host = await night.seat("Lin", "Host")
    await host.do("release", name="Lin")
    with pytest.raises(Refusal, match="is taken"):
        await night.seat("Lin")
    on_lin = [it for it in (await host.look())["actions"] if it["command"].get("name") == "Lin"]
    assert [it["kind"] for it in on_lin] == ["forget", "remove"]
    assert on_lin[1]["alternative"]["command"] == {"type": "forget", "name": "Lin"}


async def test_undoing_a_removal_lets_only_the_owner_back(night):
    lin, host = await night.seat("Lin", "Host")
    await host.do("remove", name="Lin")
    await host.do("release", name="Lin")
    with pytest.raises(Refusal, match="is taken"):
        await night.seat("Lin")
    await lin.connect()


async def test_a_removed_player_can_be_let_back_after_a_restart(night):
    _, host = await night.seat("Lin", "Host")
    await host.do("remove", name="Lin")
    await night.restart(host)
    assert "Let Lin back in" in [action["title"] for action in (await host.look())["actions"]]


async def test_a_void_seats_nobody_who_has_been_removed(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    code = await start_tournament([ada, lin])
    await night.passes()
    game = ada.view["game"]
    await ada.do("resign", game=game)
    await night.passes()
    await host.do("remove", name="Lin")
    await host.do("void", game=game)
    await night.passes()
    assert (night.bracket(code).champion, night.parts.matches.seated) == ("Ada", {})


async def test_an_award_that_agrees_with_the_result_changes_nothing(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    code = await start_tournament([ada, lin], "round-robin")
    await night.passes()
    game = (await play_out(ada, lin))["game"]
    await night.passes()

    async def everything():
        await night.restart(ada, host)
        lists = [await host.do("standings"), await host.do("games"), await host.bracket(code)]
        return ada.view, lists

    before = await everything()
    await host.do("award", game=game, name="Ada")
    assert await everything() == before
    assert before[0]["reason"] == "fleet sunk"


async def test_an_award_that_differs_reads_as_a_ruling_and_the_feats_stand(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    game = await start_battle(ada, lin)
    await play_out(ada, lin)
    played = await host.do("standings")

    await host.do("award", game=game, name="Lin")
    ruled = await host.do("standings")
    assert await scores(host) == [("Lin", 1, 0), ("Ada", 0, 1)]
    assert ruled["awards"][:2] == played["awards"][:2]
    assert [row.get("fewest_shots") for row in ruled["standings"]] == [None, 17]
    assert ada.view["ending"] == "The host gave Lin the win."
    assert (await host.do("games"))["games"][0]["title"] == "Lin beat Ada, as the host decided"

    await host.do("void", game=game)
    await host.do("award", game=game, name="Ada")
    assert (await host.do("standings"), ada.view["reason"]) == (played, "fleet sunk")


async def test_nothing_runs_against_a_guest_while_the_host_is_off_the_network(night):
    host, lin = await night.seat("Host", "Lin")
    host.guest.is_local = True
    game = await start_battle(lin, host, options={"clock": {"turn": 30}})
    night.parts.note_network(is_cut_off=True, now=0)
    await lin.drop()
    await night.passes(1000)
    assert (host.view["turn"], host.view["paused"]) == (0, True)
    assert await host.refused("claim", game=game) == "too_soon"
    assert "off the network" in (await host.look())["notices"][-1]["text"]

    # Guests get a moment to reconnect.
    night.parts.note_network(is_cut_off=False, now=5)
    assert host.view["paused"]
    night.parts.note_network(is_cut_off=False, now=15)
    assert (host.view["paused"], host.view["time_left"], host.view["claim_in"]) == (False, 30, 120)


async def test_a_game_on_the_hosts_own_machine_needs_no_network(night):
    (host,) = await night.seat("Host")
    host.guest.is_local = True
    await host.do("create", opponent="cadet", options={"clock": {"placement": 30}})
    night.parts.note_network(is_cut_off=True, now=0)
    assert not night.parts.time.stopped


async def test_a_new_night_clears_the_lobby_chat_from_screens_present_and_returning(night):
    host, lin, ada = await night.seat("Host", "Lin", "Ada")
    await lin.look()
    await lin.do("chat", text="yesterday")
    await host.do("new_night")
    await ada.look()
    assert (lin.heard(None), ada.heard(None)) == ([], [])


async def test_after_a_new_night_an_old_tables_chat_is_for_those_who_played_there(night):
    host, lin, fan, visitor = await night.seat("Host", "Lin", "Fan", None)
    game = await start_battle(host, lin)
    await fan.do("watch", game=game)
    await lin.do("chat", game=game, text="Between us")
    await lin.do("resign", game=game)
    await host.do("new_night")
    await visitor.do("watch", game=game)
    assert [it.heard(game) for it in (lin, fan, visitor)] == [["Lin: Between us"], [], []]


async def test_a_pause_stops_clocks_and_absence_but_not_moves(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    game = await start_battle(ada, lin, options={"clock": {"turn": 300}})
    await lin.drop()
    await night.passes(100)
    await host.do("pause")
    await host.do("pause")
    await night.passes(1000)
    await ada.do("watch", game=game)
    assert (ada.view["paused"], ada.view["time_left"], ada.view["claim_in"]) == (True, 200, 20)
    await ada.fire("A1")

    await host.do("resume")
    assert (ada.view["paused"], ada.view["time_left"], ada.view["claim_in"]) == (False, 300, 20)
    await night.passes(20)
    await host.do("pause")
    assert await ada.refused("claim", game=game) == "too_soon"
    await host.do("resume")
    await ada.do("claim", game=game)


async def test_a_pause_holds_new_pairings_and_outlasts_a_restart(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await host.do("pause")
    await start_tournament([ada, lin])
    await night.restart(ada, lin, host)
    await night.passes(500)
    assert ((await ada.look())["paused"], ada.view) == (True, None)
    await host.do("resume")
    await night.passes()
    assert ((await ada.look())["paused"], ada.view["phase"]) == (False, "placing")


async def test_an_announcement_reaches_everyone_once_and_stays_for_ten_minutes(night, monkeypatch):
    ada, lin, host, wall = await night.seat("Ada", "Lin", "Host", None)
    await start_battle(ada, lin)
    assert await host.refused("announce", text=" \x1b ") == "bad_message"
    await host.do("announce", text="Pizza\x07 is here")
    for player in (ada, lin, host, wall):
        (heard,) = [frame for frame in player.frames if frame["type"] == "chat"]
        assert (heard["text"], heard["announcement"]) == ("Pizza is here", True)

    await night.restart(wall)
    assert (await wall.look())["announcement"] == "Pizza is here"
    later = time.time() + 600
    monkeypatch.setattr(notices, "time", SimpleNamespace(time=lambda: later))
    await night.passes()
    assert (await wall.look())["announcement"] is None


async def test_awards_come_from_the_record_and_follow_a_correction(night):
    ada, lin, max_, host = await night.seat("Ada", "Lin", "Max", "Host")
    walkover = await start_battle(ada, lin)
    await play_out(ada, lin)
    close = await start_battle(max_, lin)
    await asyncio.gather(max_.play_on([WATER[0], *SHIP_CELLS]), lin.play_on(WATER[:2] + SHIP_CELLS))
    await night.restart(host)

    def shown(awards):
        return [(award["kind"], award["name"], award["detail"], award["game"]) for award in awards]

    assert shown((await host.look())["awards"]) == [
        ("fewest-shots", "Ada", "17 shots against Lin", walkover),
        ("longest-run", "Ada", "17 in a row", walkover),
        ("closest-game", "Max", "beat Lin by 2 hits", close),
    ]
    await host.do("void", game=walkover)
    assert {award["name"] for award in (await host.look())["awards"]} == {"Max"}
    await host.do("new_night")
    assert (await host.look())["awards"] == []
    assert len((await host.do("standings", span="all-time"))["awards"]) == 3
