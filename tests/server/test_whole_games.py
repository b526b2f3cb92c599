"""Whole games over real sockets."""

import pytest

from tests.support.players import FLEET, play_out, start_battle


@pytest.mark.parametrize("rules", ["classic", "1967", "salvo", "advanced-salvo"])
async def test_a_game_is_won_and_its_rematch_swaps_the_starter(shared_server, arrive, rules):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    game = await start_battle(ada, lin, rules)
    end = await play_out(ada, lin)
    assert (end["winner"], end["reason"], end["score"]) == (0, "fleet sunk", [1, 0])

    await ada.do("rematch", game=game)
    await lin.do("rematch", game=game)
    again = await ada.sees(phase="placing")
    assert again["game"] != game
    await ada.place()
    await lin.place()
    assert (lin.view["to_move"], lin.view["score"]) == (1, [1, 0])


async def test_a_game_against_the_computer_ends_with_its_fleet_shown(shared_server, arrive):
    ada = await arrive(shared_server)
    game = (await ada.do("create", rules="salvo", opponent="cadet"))["game"]
    end = await ada.play_on()
    await ada.until(lambda: ada.view["revealed"][1])
    assert ada.view["revealed"][0] is None
    assert ada.view["fleet"] == FLEET
    review = await ada.do("review", game=game)
    assert len(review["shots"]) == sum(len(volley["cells"]) for volley in end["volleys"])


async def test_the_computer_plays_and_reviews_a_small_board_and_head_start(shared_server, arrive):
    ada = await arrive(shared_server)
    terms = {"options": {"small_board": True}, "head_start": {"player": "opponent", "every": 1}}
    game = (await ada.do("create", opponent="admiral", **terms))["game"]
    await ada.place(FLEET[:3])
    end = await ada.play_on([f"{row}{column}" for row in "ABCDEFG" for column in range(1, 8)])
    assert any(volley["extra"] for volley in end["volleys"])
    heat = (await ada.do("review", game=game))["heat"]
    assert [len(turn) for turn in heat] == [49] * end["turn"]
    assert sum(heat[0]) == pytest.approx(9, abs=0.05)
    assert heat[0][0] == pytest.approx(heat[0][48], abs=0.01)
