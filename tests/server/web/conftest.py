"""The browser's fixtures."""

import pytest

from tests.server.web.scripted import Script
from tests.support.browser import open_page, open_wall

__all__ = ["open_page", "open_wall"]


@pytest.fixture
async def scripted(shared_server, open_wall):
    """A wall with a fake clock, and the script that tells it about the night."""
    script = Script()
    script.wall = await open_wall(
        shared_server, socket=script.answer, fake_clock=True, reduced_motion="reduce"
    )
    return script.wall, script
