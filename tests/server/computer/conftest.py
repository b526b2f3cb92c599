import pytest

from battleship_server.computer import inference


@pytest.fixture
def little_effort(monkeypatch):
    """Rougher heat maps, for tests that review whole games."""
    monkeypatch.setattr(inference, "_REVIEW_EFFORT", 1_000)
