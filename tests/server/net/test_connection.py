"""Hellos, rate limits and the cap on connections."""

import asyncio
import json
from contextlib import aclosing, suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidMessage

from battleship_server.config import CHAT_BURST, COMMAND_BURST
from tests.support.patience import PATIENCE
from tests.support.players import Player, start_battle


async def until_heard(player):
    """Connect, and again if a busy machine made this player too slow for a short deadline."""
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(ConnectionError, InvalidMessage):
                if (reply := await player.connect()).get("code") != "limit_reached":
                    return reply


@pytest.mark.parametrize(
    ("first", "code"),
    [
        ('{"type":"lobby","id":1}', "bad_message"),
        (b"\x00", "bad_message"),
        ('{"type":"hello","protocol":true}', "bad_message"),
        ('{"type":"hello","protocol":2,"name":{}}', "bad_protocol"),
        ('{"type":"hello","protocol":1,"name":"\\u001b[2J"}', "bad_name"),
    ],
)
async def test_a_bad_first_frame_is_told_why_and_closed(shared_server, first, code):
    async with connect(shared_server.socket_url, proxy=None, open_timeout=PATIENCE) as socket:
        await socket.send(first)
        assert json.loads(await socket.recv())["code"] == code
        await socket.wait_closed()
    assert socket.close_code == 1008


async def test_the_senders_view_comes_before_the_ok(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    await start_battle(ada, lin)
    await ada.fire("A1")
    view, ok = ada.frames[-2:]
    assert (view["since"], len(view["volleys"]), ok["type"]) == (0, 1, "ok")


async def test_past_the_rate_limit_commands_are_refused_for_that_guest_only(guarded_server, arrive):
    ada, lin = [await arrive(guarded_server, password="sésame") for _ in range(2)]
    flood = (ada.send("lobby", follow=False) for _ in range(2 * COMMAND_BURST))
    codes = [reply.get("code") for reply in await asyncio.gather(*flood)]
    assert set(codes[:COMMAND_BURST]) == {None}
    assert "rate_limited" in codes
    await lin.do("lobby", follow=False)


async def test_chat_has_a_tighter_limit_that_does_not_hold_up_play(guarded_server, arrive):
    ada = await arrive(guarded_server, password="sésame")
    replies = await asyncio.gather(*(ada.send("chat", text="hi") for _ in range(15 * CHAT_BURST)))
    codes = [reply.get("code") for reply in replies]
    assert set(codes[:CHAT_BURST]) == {None}
    assert "rate_limited" in codes
    await ada.do("create")


async def test_a_full_server_says_so_and_still_admits_its_host(start_server, arrive):
    server = start_server("--limit", "connections=2")
    ada, lin = await arrive(server), await arrive(server)
    late = Player(server, "Late")
    assert (await late.connect())["code"] == "limit_reached"
    host = Player(server, "Host", host_key=server.host_key)
    assert (await until_heard(host))["host"]
    await start_battle(ada, lin)
    await host.drop()
    await lin.drop()
    await ada.until(lambda: not ada.view["players"][1]["online"])
    assert (await until_heard(late))["type"] == "welcome"
    await late.drop()


async def test_a_connection_that_says_nothing_is_let_go(start_server):
    server = start_server("--limit", "hello_seconds=1")
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    # This tries again if the handshake itself misses the deadline.
    async with aclosing(aiter(connect(server.socket_url, proxy=None))) as tries:
        socket = await anext(tries)
        assert "No hello" in json.loads(await socket.recv())["message"]
    assert await reader.read() == b""
    writer.close()
