"""One Chromium for a worker's tests, which therefore run in the session's event loop.

Where it can be, it is on a test LAN. Only there is a page served from an address that is not a
secure context, as at a real party.
"""

from contextlib import AsyncExitStack, nullcontext
from types import SimpleNamespace

import pytest
import pytest_asyncio

from tests.support.chromium import chromium_or_skip
from tests.support.lan import Lan, why_no_lan
from tests.support.wall import Windows


@pytest.fixture(scope="session")
def machines():
    """The host's and the phones', or None where everything must be on loopback."""
    if why_no_lan():
        yield None
        return
    lan = Lan()
    yield SimpleNamespace(host=lan.machine(), phones=lan.machine())
    lan.close()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(machines):
    async with AsyncExitStack() as running:
        with machines.phones.inside() if machines else nullcontext():
            chromium = await running.enter_async_context(chromium_or_skip())
        yield chromium


@pytest_asyncio.fixture(loop_scope="session")
async def windows(browser, machines):
    """The test runs on the browser's machine, so that a server on loopback is in its reach."""
    with machines.phones.inside() if machines else nullcontext():
        yield (opened := Windows(browser))
        await opened.close()
