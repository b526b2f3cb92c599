"""Fixtures for a whole evening's guests, in the event loop that the browser runs in."""

import pytest_asyncio

from tests.browser.phones import Phone
from tests.support.quick_programs import QuickPrograms
from tests.wall.conftest import arrive as arrive


@pytest_asyncio.fixture(loop_scope="session")
async def programs(tmp_path):
    yield (started := QuickPrograms(tmp_path))
    await started.close()


@pytest_asyncio.fixture(loop_scope="session")
async def phone(browser):
    """Scan the code on a phone of its own, type a name and tap that button."""
    phones = []

    async def scan(server, name, *button):
        phones.append(guest := await Phone.switch_on(browser))
        await guest.silence()
        await guest.skip_guards()
        await guest.page.goto(f"{server.url}/play")
        await guest.sign_in(name, *button)
        return guest

    yield scan
    for guest in phones:
        await guest.page.context.close()
    assert not [fault for guest in phones for fault in guest.faults]
