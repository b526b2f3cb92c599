"""A stop on purpose is clean, and guests can tell it from a fault."""

import asyncio
import signal
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.patience import PATIENCE
from tests.support.players import eventually, start_battle
from tests.support.server import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


@pytest.mark.parametrize("way", ["SIGINT", "SIGTERM", "SIGHUP", "closed input"])
async def test_every_deliberate_stop_says_goodbye_and_leaves_one_file(start_server, arrive, way):
    server = start_server(kind=Server)
    ada, lin, fan = await arrive(server), await arrive(server), await arrive(server, None)
    await start_battle(ada, lin)

    if way == "closed input":
        server.process.stdin.close()
    else:
        server.process.send_signal(getattr(signal, way))

    assert await asyncio.to_thread(server.process.wait, PATIENCE) == 0
    for guest in (ada, lin, fan):
        await guest.until(lambda guest=guest: guest.socket.close_code)
        assert (guest.frames[-1], guest.socket.close_code) == ({"type": "stopping"}, 1012)
    assert [path.name for path in server.data.glob("battleship.db*")] == ["battleship.db"]


async def test_under_nohup_a_hang_up_stops_nothing(tmp_path, arrive):
    server = Server(tmp_path / "server", prefix=["nohup"]).start()

    def date():
        return httpx.get(f"{server.url}/health", trust_env=False, timeout=PATIENCE).headers["date"]

    try:
        server.process.send_signal(signal.SIGHUP)
        # uvicorn renews the date in the same step in which it looks whether to stop.
        signalled = date()
        await eventually(lambda: date() != signalled)
        await (await arrive(server)).do("create")
    finally:
        server.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_workers_cannot_inherit_the_pipe_that_a_thread_is_reading(shared_server):
    assert Path(f"/proc/{shared_server.process.pid}/fd/0").readlink() == Path("/dev/null")
