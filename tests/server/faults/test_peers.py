"""Peers that stop reading, reset the connection or flood."""

import asyncio
import json
import sys
from contextlib import suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.patience import PATIENCE
from tests.support.players import Player, eventually, play_out, start_battle

# Whole WebSocket frames, masked with zeros.
FLOODS = {
    "commands": b"\x81\x82\0\0\0\0{}",
    "pings": b"\x89\x80\0\0\0\0",
    "pongs": b"\x8a\x80\0\0\0\0",
    "fragments": b"\x00\x80\0\0\0\0",
}
FIRST_FRAGMENT = b"\x01\x80\0\0\0\0"


async def stall(player, opponent, watches):
    """Stop reading, and ask for some 17 kB that many times."""
    game = await start_battle(player, opponent)
    for _ in range(50):
        await opponent.do("chat", game=game, text="x" * 300)
    player.socket.transport.pause_reading()
    with suppress(ConnectionClosed):
        for type in ["watch"] * watches + ["chat"]:
            await player.socket.send(
                json.dumps({"type": type, "id": 0, "game": game, "text": "last"})
            )


def heard_the_last(player):
    return any(frame.get("text") == "last" for frame in player.frames)


async def play_beside(server, arrive):
    one, other = await arrive(server), await arrive(server)
    await start_battle(one, other, "salvo")
    return (await play_out(one, other))["reason"]


async def test_a_player_who_stops_reading_is_dropped_before_frames_pile_up(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    await stall(ada, lin, watches=800)
    assert await play_beside(shared_server, arrive) == "fleet sunk"
    await lin.until(lambda: not lin.view["players"][0]["online"])
    assert not heard_the_last(lin)
    await ada.drop()
    await ada.connect()
    await ada.fire("A1")


@pytest.mark.parametrize("kind", FLOODS)
async def test_a_flood_is_cut_off_and_leaves_nothing_behind(shared_server, arrive, kind):
    memory = psutil.Process(shared_server.process.pid).memory_info
    flooder, before = await arrive(shared_server, None), memory().rss
    line = flooder.socket.transport
    line.pause_reading()
    line.write(FIRST_FRAGMENT * (kind == "fragments") + FLOODS[kind] * 2_000_000)
    assert await play_beside(shared_server, arrive) == "fleet sunk"
    await eventually(line.is_closing)
    assert memory().rss - before < 30 * 2**20


async def test_a_reset_in_mid_command_troubles_nobody(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    game = await start_battle(ada, lin)
    for _ in range(20):
        fan = await arrive(shared_server, None)
        fan.socket.transport.pause_reading()
        await fan.socket.send(json.dumps({"type": "watch", "id": 1, "game": game}))
        await fan.drop()
    assert (await play_out(ada, lin))["winner"] == 0
    assert not shared_server.log


@pytest.mark.skipif(sys.platform == "win32", reason="terminate() is a kill on Windows")
async def test_stalled_peers_and_a_thinking_computer_do_not_hold_up_shutdown(start_server, arrive):
    server = start_server()
    ada, lin, max_ = [await arrive(server) for _ in range(3)]
    _, silent = await asyncio.open_connection("127.0.0.1", server.port)
    await stall(ada, lin, watches=100)
    await lin.until(lambda: heard_the_last(lin))
    await max_.do("create", opponent="admiral")
    server.process.terminate()
    assert await asyncio.to_thread(server.process.wait, PATIENCE) == 0
    await lin.socket.wait_closed()
    assert (lin.socket.close_code, server.log) == (1012, "")
    silent.close()


async def test_connections_that_come_and_go_leave_no_memory_behind(shared_server):
    memory = psutil.Process(shared_server.process.pid).memory_info
    before = memory().rss
    for _ in range(400):
        fan = Player(shared_server)
        await fan.connect()
        await fan.drop()
    assert memory().rss - before < 5 * 2**20
