"""Fixtures for a test LAN and real terminals."""

import shutil

import pytest

from tests.support.lan import Lan, why_no_lan
from tests.support.terminals import Terminal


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
