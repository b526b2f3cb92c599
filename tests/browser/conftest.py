"""Fixtures for a party of phones."""

from contextlib import nullcontext

import pytest
import pytest_asyncio

from tests.browser.party import Party
from tests.support.lan import why_no_lan


@pytest.fixture
def wifi(machines):
    """The phones' machine, which can be unplugged."""
    if not machines:
        pytest.skip(why_no_lan())
    yield machines.phones
    machines.phones.plug_in()


@pytest.fixture(scope="session")
def spare_phones():
    return []


@pytest_asyncio.fixture(loop_scope="session")
async def party(browser, machines, spare_phones, tmp_path):
    with machines.host.inside() if machines else nullcontext():
        yield (party := Party(browser, tmp_path, machines and machines.host, spare_phones))
        await party.close()
