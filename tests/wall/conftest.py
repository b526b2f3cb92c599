"""One Chromium for all of these tests, which therefore share one event loop."""

import pytest_asyncio

from tests.support.chromium import chromium_or_skip
from tests.support.players import arrivals
from tests.support.wall import Windows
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


@pytest_asyncio.fixture(loop_scope="session")
async def scripted(shared_server, windows):
    """A wall with a fake clock, and the script that tells it about the night."""
    script = Script()
    script.wall = await windows.wall(shared_server, socket=script.answer, fake_clock=True)
    return script.wall, script
