"""Fixtures for a test LAN, real terminals and a real browser."""

import shutil

import pytest

from tests.browser.phones import Phone
from tests.support.chromium import chromium_or_skip
from tests.support.lan import Lan, why_no_lan
from tests.support.terminals import Terminal
from tests.support.wall import Windows


@pytest.fixture
def lan():
    if reason := why_no_lan():
        pytest.skip(reason)
    yield (network := Lan())
    network.close()


@pytest.fixture
def terminal(tmp_path):
    """Run `battleship` in a terminal of its own."""
    if not shutil.which("tmux"):
        pytest.skip("tmux is not installed")
    opened = []

    def open_terminal(*arguments, home="home", **options):
        opened.append(Terminal.client(tmp_path / home, *arguments, **options))
        return opened[-1]

    yield open_terminal
    for each in opened:
        each.close()
    assert not [log.read_text() for log in tmp_path.glob("*/fault.log")]


@pytest.fixture
async def chromium():
    async with chromium_or_skip() as browser:
        yield browser


@pytest.fixture
async def windows(chromium):
    yield (opened := Windows(chromium))
    await opened.close()


@pytest.fixture
async def phone(chromium):
    """Scan the code on a phone of its own, type a name and tap that button."""
    phones = []

    async def scan(server, name, *button):
        phones.append(guest := await Phone.switch_on(chromium))
        await guest.silence()
        await guest.skip_guards()
        await guest.page.goto(f"{server.url}/play")
        await guest.sign_in(name, *button)
        return guest

    yield scan
    assert not [fault for guest in phones for fault in guest.faults]
