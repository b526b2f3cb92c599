"""Frames that no good client would send, and commands that race."""

import asyncio
import json
from random import Random

import pytest

from battleship_server.config import FRAME_BYTES
from tests.support.fuzz import odd_frame
from tests.support.players import FLEET, start_battle


@pytest.fixture
async def battle(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    return ada, lin, await start_battle(ada, lin)


def answers(player):
    return [frame for frame in player.frames if frame["type"] in ("ok", "error")]


@pytest.mark.parametrize(
    ("frame", "text"),
    [(b"\x00\x01", False), (b"\xff\xfe", True), (b"[" * 16000, True), (b'"\\ud800"', True)],
    ids=["binary", "not UTF-8", "deeply nested", "lone surrogate"],
)
async def test_an_unreadable_frame_gets_an_error_and_costs_no_turn(battle, frame, text):
    ada, _, _ = battle
    await ada.socket.send(frame, text=text)
    await ada.fire("A1")
    assert (answers(ada)[-2]["id"], answers(ada)[-2]["code"]) == (None, "bad_message")


@pytest.mark.parametrize("pieces", [1, 8])
async def test_a_huge_frame_closes_only_its_own_socket(battle, pieces):
    ada, lin, _ = battle
    piece = " " * (FRAME_BYTES // pieces + 1)
    await asyncio.gather(lin.socket.send([piece] * pieces), return_exceptions=True)
    await ada.until(lambda: not ada.view["players"][1]["online"])
    await ada.fire("A1")


async def test_commands_out_of_order_are_refused_and_change_nothing(battle):
    ada, lin, game = battle
    assert await lin.refused("fire", game=game, turn=0, cells=["A1"]) == "not_your_turn"
    assert await ada.refused("fire", game=game, turn=1, cells=["A1"]) == "wrong_turn"
    assert await ada.refused("fire", game=game, turn=0, cells=["K1"]) == "bad_cell"
    assert await ada.refused("place", game=game, fleet=FLEET[::-1]) == "wrong_phase"
    assert await ada.refused("hello", protocol=1, name="Twice") == "bad_message"
    await ada.fire("A1")
    assert ada.view["turn"] == 1


async def test_every_fuzzed_frame_gets_one_answer_and_the_game_is_unchanged(battle):
    ada, _, game = battle
    rng, before, view = Random(1), len(answers(ada)), ada.view
    for _ in range(600):
        await ada.socket.send(odd_frame(rng).replace("GAME", game))
    await ada.until(lambda: len(answers(ada)) >= before + 600)
    await ada.do("watch", game=game)
    assert len(answers(ada)) == before + 601
    assert "server_error" not in json.dumps(answers(ada))
    assert ada.view == {**view, "news": []}


async def test_chat_keeps_its_markup_as_text_and_loses_escapes_and_bidi(battle):
    ada, lin, game = battle
    await ada.do("chat", game=game, text="[/x]<b>\x1b[2J\u202e\r\nhi")
    await lin.until(lambda: lin.frames[-1]["type"] == "chat")
    assert lin.frames[-1]["text"] == "[/x]<b>[2J  hi"
    for text in ("", "\x1b", "x" * 301):
        assert await ada.refused("chat", game=game, text=text) == "bad_message"


async def test_two_joins_racing_for_one_seat_have_one_winner(shared_server, arrive):
    ada, *rivals = [await arrive(shared_server) for _ in range(5)]
    game = (await ada.do("create"))["game"]
    replies = await asyncio.gather(*(rival.send("join", game=game) for rival in rivals))
    assert sorted(reply.get("code", "") for reply in replies) == ["", *["game_full"] * 3]


async def test_two_shots_racing_for_one_turn_have_one_winner(battle, shared_server, arrive):
    """One comes from a connection that is just being replaced, and one from its successor."""
    ada, lin, game = battle
    shot = {"game": game, "turn": 0}

    async def from_elsewhere():
        twin = await arrive(shared_server, ada.name, token=ada.hello["token"])
        return await twin.send("fire", **shot, cells=["A3"])

    racing = [from_elsewhere(), *(ada.send("fire", **shot, cells=[c]) for c in ("A1", "A2"))]
    replies = await asyncio.gather(*racing, return_exceptions=True)
    assert [reply["type"] for reply in replies if isinstance(reply, dict)].count("ok") <= 1
    await lin.do("watch", game=game)
    assert len(lin.view["volleys"]) == 1


async def test_two_hellos_racing_for_one_name_have_one_winner(shared_server, arrive):
    racing = (arrive(shared_server, name) for name in ("Racer", "racer", "RACER"))
    outcomes = await asyncio.gather(*racing, return_exceptions=True)
    assert sum("name_taken" in str(outcome) for outcome in outcomes) == 2
