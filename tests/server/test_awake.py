"""The host's machine stays awake while anyone is connected."""

import threading
from types import SimpleNamespace

import pytest
import wakepy

from battleship_server.awake import StayAwake
from tests.support.players import eventually
from tests.support.server import Server

STAND_IN = """
import contextlib, pathlib, types

@contextlib.contextmanager
def running(on_fail):
    (held := pathlib.Path(__file__).with_name("held")).touch()
    yield
    held.unlink()

keep = types.SimpleNamespace(running=running)
"""


async def test_a_server_asks_from_its_first_guest_until_its_last_has_gone(
    start_server, arrive, tmp_path, monkeypatch
):
    (tmp_path / "wakepy.py").write_text(STAND_IN)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    server, held = start_server(kind=Server), tmp_path / "held"
    assert not held.exists()
    spectator = await arrive(server, None)
    await eventually(held.exists)
    await spectator.drop()
    await eventually(lambda: not held.exists())


async def test_wakepy_holds_one_request_for_as_long_as_it_is_wanted():
    awake = StayAwake(warns=True)
    for _ in range(2):
        awake.want(True)
        awake.want(True)
        await eventually(lambda: [mode.active for mode in wakepy.global_modes()] == [True])
        awake.want(False)
        await eventually(lambda: not wakepy.global_modes())


@pytest.mark.parametrize("warns", [True, False])
async def test_a_host_hears_once_that_there_is_nobody_to_ask(monkeypatch, caplog, recwarn, warns):
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    awake, before = StayAwake(warns=warns), set(threading.enumerate())
    for _ in range(2):
        awake.want(True)
        await eventually(lambda: set(threading.enumerate()) <= before)
        awake.want(False)
    assert (len(caplog.records), caplog.text.count("stay awake"), recwarn.list) == (
        warns,
        warns,
        [],
    )


async def test_on_windows_the_screen_is_held_too(monkeypatch):
    monkeypatch.setattr("battleship_server.awake.sys", SimpleNamespace(platform="win32"))
    (awake := StayAwake(warns=False)).want(True)
    await eventually(lambda: [mode.name for mode in wakepy.global_modes()] == ["keep.presenting"])
    awake.want(False)
    await eventually(lambda: not wakepy.global_modes())
