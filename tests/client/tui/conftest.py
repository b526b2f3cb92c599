import pytest


@pytest.fixture(autouse=True)
def colour_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    for name in ("NO_COLOR", "COLORFGBG", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("battleship_client.terminal.is_unicode", lambda: True)


@pytest.fixture(autouse=True)
def instant_eyes(monkeypatch):
    """A test sees a new screen at once, so its keys are never stray unless it says so."""
    monkeypatch.setattr("battleship_client.tui.shell.stray_keys.NOTICING_SECONDS", 0)


@pytest.fixture(autouse=True)
def quick_search(monkeypatch):
    """No test here announces a server, so the first screen need not wait for one."""
    monkeypatch.setattr("battleship_client.discovery._SEARCH_SECONDS", 0)


@pytest.fixture
async def lin(shared_server, arrive):
    return await arrive(shared_server)
