"""Tables, quick match, challenges, rematches, spectators and chat."""

import asyncio

from battleship_server.config import WATCHED_GAMES
from tests.support.players import FLEET, start_battle


async def test_a_player_sits_in_one_unfinished_game_at_a_time(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    tables = [(await player.do("create"))["game"] for player in (lin, max_)]
    wishes = [*(ada.send("join", game=game) for game in tables), ada.send("create")]
    codes = [reply.get("code") for reply in await asyncio.gather(*wishes)]
    assert codes == [None, "already_playing", "already_playing"]


async def test_codes_ignore_case_and_avoid_look_alikes(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = (await ada.do("create"))["game"]
    assert (await lin.do("join", game=f" {game.lower()} "))["game"] == game
    assert not set("".join(night.parts.matches.fresh_code() for _ in range(200))) & set("O0I1S5B8")
    assert await lin.refused("join", game="AAAA") == "no_such_game"


async def test_the_creator_picks_who_starts_and_the_default_is_a_coin_toss(night):
    ada, lin = await night.seat("Ada", "Lin")

    async def starter(first):
        await ada.do("resign", game=await start_battle(ada, lin, first=first))
        return night.parts.matches.find(ada.view["game"]).setup.first

    assert [await starter("me"), await starter("opponent")] == [0, 1]
    assert {await starter("random") for _ in range(40)} == {0, 1}


async def test_house_rules_are_shown_before_placing_and_enforced(night):
    ada, lin = await night.seat("Ada", "Lin")
    assert (
        await ada.refused("create", rules="salvo", options={"shoot_again": True}) == "bad_options"
    )
    game = (await ada.do("create", options={"no_touching": True}))["game"]
    await lin.do("join", game=game)
    assert lin.view["rules"]["house_rules"] == ["no_touching"]
    touching = [{"at": f"{row}1", "direction": "across"} for row in "ABCDE"]
    assert await lin.refused("place", game=game, fleet=touching) == "bad_fleet"


async def test_quick_match_pairs_everyone_even_while_a_fleet_is_being_placed(night):
    ada, lin, *others = await night.seat("Ada", "Lin", "Max", "Zoë", "Kim", "Lee")
    game = (await ada.do("quick"))["game"]
    _, joined = await asyncio.gather(ada.place(), lin.do("quick"))
    assert joined["game"] == game
    await asyncio.gather(*(player.do("quick") for player in others))
    assert [player.view["phase"] for player in others] == ["placing"] * 4


async def test_quick_match_passes_over_challenges_other_rules_and_absent_players(night):
    ada, lin, max_, zoe = await night.seat("Ada", "Lin", "Max", "Zoë")
    await ada.do("create", rules="salvo", invite="Lin")
    await lin.do("create", rules="classic")
    await max_.do("create", rules="salvo")
    await max_.drop()
    await zoe.do("quick", rules="salvo")
    assert (zoe.view["phase"], zoe.view["rules"]["name"]) == ("waiting", "salvo")


async def test_a_challenge_keeps_its_seat_for_the_one_invited(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    assert await ada.refused("create", invite="ada") == "bad_options"
    assert await ada.refused("create", invite="Nobody") == "no_such_player"
    game = (await ada.do("create", invite="lin"))["game"]
    assert await max_.refused("join", game=game) == "not_invited"
    assert await max_.refused("decline", game=game) == "not_invited"
    await lin.do("join", game=game)
    assert await lin.refused("decline", game=game) == "wrong_phase"


async def test_a_challenge_can_be_declined_even_while_its_fleet_is_being_placed(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = (await ada.do("create", invite="Lin"))["game"]
    await asyncio.gather(ada.place(), lin.do("decline", game=game))
    assert (ada.view["reason"], ada.view["detail"]) == ("cancelled", "declined")


async def test_two_rematches_asked_at_once_make_one_game(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = await start_battle(ada, lin)
    await ada.do("resign", game=game)
    await asyncio.gather(*(player.do("rematch", game=game) for player in (ada, lin, ada, lin)))
    assert list(night.parts.matches.live) == [ada.views[game]["next"]] == [lin.view["game"]]
    assert (lin.view["you"], lin.view["score"]) == (1, [0, 1])


async def test_a_rematch_does_not_pull_a_player_out_of_their_next_game(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = await start_battle(ada, lin)
    await ada.do("resign", game=game)
    await ada.do("rematch", game=game)
    await ada.do("create")
    assert await lin.refused("rematch", game=game) == "opponent_busy"


async def test_a_spectator_can_arrive_in_mid_game_and_leave_again(night):
    ada, lin, fan = await night.seat("Ada", "Lin", None)
    game = await start_battle(ada, lin)
    await ada.fire("A1")
    await fan.do("watch", game=game)
    await lin.fire("B1")
    assert ([it["cells"] for it in fan.view["volleys"]], fan.view["since"]) == ([["A1"], ["B1"]], 1)
    await fan.do("unwatch", game=game)
    await ada.fire("A2")
    assert fan.view["turn"] == 2


async def test_only_its_players_move_in_a_game(night):
    ada, lin, max_, fan = await night.seat("Ada", "Lin", "Max", None)
    game = await start_battle(ada, lin)
    for command in ("resign", "place", "fire", "claim", "reveal", "rematch", "hint"):
        fields = {"game": game, "fleet": FLEET, "turn": 0, "cells": ["A1"]}
        assert await max_.refused(command, **fields) == "not_your_game"
        assert await fan.refused(command, **fields) == "name_required"


async def test_watching_is_limited_and_never_costs_a_player_news_of_their_own_game(night):
    ada, lin = await night.seat("Ada", "Lin")
    own = await start_battle(ada, lin)
    crowd = await night.seat(*(f"P{number}" for number in range(2 * WATCHED_GAMES + 1)))
    tables = [(await player.do("create"))["game"] for player in crowd]
    for game in tables:
        await ada.do("watch", game=game)
        await ada.do("unwatch", game=game)
    await lin.do("resign", game=own)
    assert ada.views[own]["winner"] == 0
    for game in tables[:WATCHED_GAMES]:
        await ada.do("watch", game=game)
    assert await ada.refused("watch", game=tables[-1]) == "limit_reached"


def heard(player):
    return [frame["text"] for frame in player.frames if frame["type"] == "chat"]


async def test_chat_reaches_its_table_or_the_lobby_and_nobody_else(night):
    ada, lin, max_, fan = await night.seat("Ada", "Lin", "Max", None)
    game = await start_battle(ada, lin)
    await fan.do("watch", game=game)
    await max_.do("lobby", follow=True)
    await ada.do("chat", game=game, text="table")
    await ada.do("chat", text="lobby")
    assert [heard(p) for p in (ada, lin, fan, max_)] == [["table"]] * 3 + [["lobby"]]
    assert await max_.refused("chat", game=game, text="psst") == "not_your_game"
    assert await fan.refused("chat", game=game, text="psst") == "name_required"


async def test_chat_is_there_for_whoever_comes_back_after_a_restart(night):
    ada, lin = await night.seat("Ada", "Lin")
    await ada.do("chat", game=await start_battle(ada, lin), text="table")
    await ada.do("chat", text="lobby")
    lin.frames.clear()
    await night.restart(lin)
    await lin.look()
    assert (lin.heard(lin.view["game"]), lin.heard(None)) == (["Ada: table"], ["Ada: lobby"])


async def test_an_empty_table_closes_when_its_player_goes_to_a_friend(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    alone = (await ada.do("create"))["game"]
    challenge = (await ada.do("create", invite="Max"))["game"]
    theirs = (await lin.do("create"))["game"]
    await ada.do("join", game=theirs)
    assert [ada.views[game]["phase"] for game in (alone, challenge)] == ["over", "over"]
    assert (ada.view["game"], list(night.parts.matches.live)) == (theirs, [theirs])
    assert await ada.refused("create", invite="Max") == "already_playing"
    assert [it["kind"] for it in (await max_.look())["notices"]] == ["challenge_off"]
