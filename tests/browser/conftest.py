"""One Chromium for all of these tests, on a test LAN where this machine allows one.

Only there is the page served from an address that is not a secure context, as at a real party.
"""

from contextlib import AsyncExitStack, nullcontext
from types import SimpleNamespace

import pytest
import pytest_asyncio

from tests.browser.party import Party
from tests.support.chromium import chromium_or_skip
from tests.support.lan import Lan, why_no_lan


@pytest.fixture(scope="session")
def machines():
    """The host's and the phones', or None where everything must be on loopback."""
    if why_no_lan():
        yield None
        return
    lan = Lan()
    yield SimpleNamespace(host=lan.machine(), phones=lan.machine())
    lan.close()


@pytest.fixture
def wifi(machines):
    """The phones' machine, which can be unplugged."""
    if not machines:
        pytest.skip(why_no_lan())
    yield machines.phones
    machines.phones.plug_in()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(machines):
    async with AsyncExitStack() as running:
        with machines.phones.inside() if machines else nullcontext():
            chromium = await running.enter_async_context(chromium_or_skip())
        yield chromium


@pytest.fixture(scope="session")
def spare_phones():
    return []


@pytest_asyncio.fixture(loop_scope="session")
async def party(browser, machines, spare_phones, tmp_path):
    with machines.host.inside() if machines else nullcontext():
        yield (party := Party(browser, tmp_path, machines and machines.host, spare_phones))
        await party.close()
