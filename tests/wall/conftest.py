"""Fixtures for the wall, in the event loop that the browser runs in."""

import pytest
import pytest_asyncio

from tests.support.players import arrivals
from tests.support.wall import Wall
from tests.wall.scripted import Script


@pytest_asyncio.fixture(loop_scope="session")
async def arrive():
    async with arrivals() as connect:
        yield connect


@pytest.fixture
def scripted_wall(start_server, windows):
    """Opens a wall whose clock is stopped, and gives it with the script that tells it the night."""

    async def open_wall(**options):
        script, url = Script(), f"{start_server().url}/wall"
        page = await windows.page(url, socket=script.answer, clock="stopped", **options)
        await script.begin(Wall(page))
        return script.wall, script

    return open_wall
