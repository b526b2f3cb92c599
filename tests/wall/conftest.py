"""One Chromium for all of these tests, which therefore share one event loop."""

import pytest
import pytest_asyncio

from tests.support.chromium import chromium_or_skip
from tests.support.players import arrivals
from tests.support.wall import Wall, Windows
from tests.wall.scripted import Script


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    async with chromium_or_skip() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def windows(chromium):
    yield (opened := Windows(chromium))
    await opened.close()


@pytest_asyncio.fixture(loop_scope="session")
async def arrive():
    async with arrivals() as connect:
        yield connect


@pytest.fixture
def scripted_wall(shared_server, windows):
    """Opens a wall whose clock is stopped, and gives it with the script that tells it the night."""

    async def open_wall(**options):
        script, url = Script(), f"{shared_server.url}/wall"
        page = await windows.page(url, socket=script.answer, clock="stopped", **options)
        await script.begin(Wall(page))
        return script.wall, script

    return open_wall
