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
