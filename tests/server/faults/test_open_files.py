"""A crowd, at a server that the system allows only 256 open files."""

import asyncio
import json
import sys

import pytest

from tests.support.players import Player, start_battle
from tests.support.server import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")


@pytest.fixture
def cramped(tmp_path):
    prefix = ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh"]
    server = Server(tmp_path / "server", "--limit", "hello_seconds=600", prefix=prefix).start()
    yield server
    warning = json.loads(server.process.stdout.readline())["warning"]
    server.kill()
    assert "allows 256 open files, so the server takes 144 connections" in warning
    assert server.log.count("\n") == 1, server.log


async def test_a_crowd_past_the_cap_is_told_that_the_server_is_full(cramped):
    crowd = [Player(cramped) for _ in range(300)]
    replies = [await fan.connect() for fan in crowd[:140]]
    replies += await asyncio.gather(*(fan.connect() for fan in crowd[140:]))
    kinds = [reply.get("code", "welcome") for reply in replies]
    assert set(kinds) == {"welcome", "limit_reached"}
    assert 140 <= kinds.count("welcome") <= 144
    await asyncio.gather(*(fan.drop() for fan in crowd))


async def test_a_crowd_that_says_nothing_keeps_no_player_out(cramped, arrive):
    ada, lin = await arrive(cramped), await arrive(cramped)
    await start_battle(ada, lin)
    await ada.drop()

    crowd = [await asyncio.open_connection("127.0.0.1", cramped.port) for _ in range(400)]
    assert (await ada.connect())["type"] == "welcome"
    await ada.fire("A1")
    for _, line in crowd:
        line.close()
