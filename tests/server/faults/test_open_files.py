"""A server that is started with only 256 open files, as on a Mac."""

import asyncio
import sys
from contextlib import contextmanager

import pytest

from tests.support.players import start_battle
from tests.support.server import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")


@contextmanager
def started_after(ulimit, tmp_path):
    server = Server(tmp_path / "server", prefix=["sh", "-c", f'{ulimit} && exec "$@"', "sh"])
    try:
        yield server.start()
    finally:
        server.kill()
    assert server.log == ""


async def test_a_shells_limit_is_raised_for_a_whole_room(tmp_path, arrive):
    with started_after("ulimit -Sn 256", tmp_path) as server:
        fans = [await arrive(server, None) for _ in range(260)]
        await fans[-1].do("here")


async def test_a_silent_crowd_never_takes_the_files_that_saving_needs(tmp_path, arrive):
    with started_after("ulimit -n 256", tmp_path) as server:
        ada, lin = await arrive(server), await arrive(server)
        await start_battle(ada, lin)
        crowd = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(300)]
        assert await crowd[-1][0].read() == b""
        await ada.fire("A1")
        for _, line in crowd:
            line.close()
