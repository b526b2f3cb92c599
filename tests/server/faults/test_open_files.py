"""A crowd, at a server that the system allows only 256 open files."""

import asyncio
import json
import signal
import sys

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from tests.server.net.test_connection import until_heard
from tests.support.patience import PATIENCE
from tests.support.players import start_battle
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


async def ask_for_a_socket(port):
    incoming, line = await asyncio.open_connection("127.0.0.1", port)
    line.write(ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}/ws")).connect().serialize())
    return incoming, line


async def test_a_crowd_past_the_cap_is_told_that_the_server_is_full(cramped, arrive):
    for _ in range(144):
        await arrive(cramped, None)

    # A full server drops whoever is slow to ask, so it is held still until they all have.
    cramped.process.send_signal(signal.SIGSTOP)
    crowd = [await ask_for_a_socket(cramped.port) for _ in range(120)]
    cramped.process.send_signal(signal.SIGCONT)

    async def hear_why(incoming, line):
        await incoming.readuntil(b'"code":"limit_reached"')
        line.close()

    await asyncio.wait_for(asyncio.gather(*(hear_why(*fan) for fan in crowd)), PATIENCE)


async def test_a_crowd_that_says_nothing_keeps_no_player_out(cramped, arrive):
    ada, lin = await arrive(cramped), await arrive(cramped)
    await start_battle(ada, lin)
    await ada.drop()

    crowd = [await asyncio.open_connection("127.0.0.1", cramped.port) for _ in range(400)]
    assert (await until_heard(ada))["type"] == "welcome"
    await ada.fire("A1")
    for _, line in crowd:
        line.close()
