"""Fixtures for real servers and the players on them."""

import gc
import itertools
import os
import signal

import psutil
import pytest

from tests.support import fence
from tests.support.players import arrivals
from tests.support.quick_programs import QuickPrograms
from tests.support.server import QuickServer

pytest_plugins = ["tests.support.browser_fixtures"]

# As in the server's workers. On a busy machine, NumPy's spare threads cost fifty times the work.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# No server of a test talks to the desktop that it runs on.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
fence.put_up()
# With a whole suite in memory, frequent collections are slow.
gc.set_threshold(200_000)
# A script's background job ignores Ctrl+C, and so would the programs that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Likewise a hang-up, under nohup. A handler that does nothing is not handed down.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


def pytest_collection_modifyitems(items):
    """The long tests go first, so that no worker ends on one. Those that wait and those that work
    take turns, which keeps every core busy.
    """
    folders = "evenings", "e2e", "browser", "faults", "wall", "ssh", "install"
    places = {folder: itertools.count() for folder in folders}
    last = itertools.repeat(len(items))
    items.sort(key=lambda item: next(places.get(item.path.parent.name, last)))


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish():
    """Otherwise pytest, and then Python, search all that the tests have left, again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads the user's settings, and none browses the real network."""
    for name in [name for name in os.environ if name.startswith("BATTLESHIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("BATTLESHIP_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BATTLESHIP_NO_DISCOVERY", "1")
    return tmp_path / "home"


@pytest.fixture
def start_server(tmp_path):
    """Start a server of this test's own, with any extra options."""
    servers = []

    def start(*options, data=None, kind=QuickServer):
        servers.append(kind(data or tmp_path / f"server{len(servers)}", *options))
        return servers[-1].start()

    yield start
    for server in servers:
        server.kill()
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def sleeping_server(tmp_path_factory):
    server = QuickServer(tmp_path_factory.mktemp("shared") / "server").start()
    yield server
    server.kill()
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def shared_server(sleeping_server):
    """For tests that neither kill the server nor care who else has played on it.

    Between them it sleeps, or it would spend the whole run watching over their abandoned games.
    """
    process = psutil.Process(sleeping_server.process.pid)
    process.resume()
    yield sleeping_server
    process.suspend()


@pytest.fixture
async def arrive():
    async with arrivals() as connect:
        yield connect


@pytest.fixture
async def programs(tmp_path):
    """Runs the real commands."""
    yield (started := QuickPrograms(tmp_path))
    await started.close()
