"""What waits for the line and what does not, a socket that never opens, and an upgrade."""

import pytest

from tests.browser.party import challenge

pytestmark = pytest.mark.asyncio(loop_scope="session")

NO_SOCKET_OPENS = """window.closedEarly = 0;
window.sockets = [];
window.WebSocket = class {
  static CONNECTING = 0;
  readyState = 0;
  constructor() { sockets.push(this); }
  close() { if (this.readyState === 0) closedEarly++; }
};"""


async def test_a_withdraw_tapped_offline_is_refused_and_never_sent(party):
    lin, ada = await party.player("Lin"), await party.phone("Ada")
    await lin.do("tournament", format="knockout")
    await ada.enter_tournament()
    party.server.kill()
    await ada.link_is("offline")
    await ada.tap("Withdraw")
    await ada.sees("that was not sent")
    party.server.start()
    await ada.link_is("online")
    await ada.tap("Lobby", "Standings", "Your record")
    await ada.has(".sheet")
    assert "withdraw" not in [frame["type"] for frame in ada.sent]


async def test_a_socket_that_hangs_is_closed_and_the_page_says_why_it_has_none(party):
    ada = await party.blank_phone()
    await ada.page.add_init_script(NO_SOCKET_OPENS)
    await ada.page.clock.install()
    await ada.page.goto(f"{party.server.url}/play")
    await ada.fill("Your name", "Ada")
    await ada.tap("Find a game")
    async with ada.page.expect_response("**/why-no-socket?*") as why:
        for tried in (1, 2):
            await ada.page.wait_for_function(f"() => sockets.length === {tried}")
            await ada.page.clock.fast_forward(8000)
    await ada.sees((await (await why.value).json())["message"])
    assert await ada.page.evaluate("closedEarly") == 2


async def test_a_phone_that_reconnects_leaves_the_seat_with_the_other_device(party):
    laptop = await party.player("Ada")
    ada = await party.phone(query=f"?link={(await laptop.do('link'))['link']}")
    await ada.has(".lobby")
    await ada.page.goto("about:blank")
    await laptop.connect()
    await ada.page.goto(f"{party.server.url}/play")
    await ada.link_is("replaced")
    await laptop.do("record")
    await ada.tap("Play here")
    await ada.has(".lobby")


async def test_a_tab_left_open_across_an_upgrade_reloads_and_loses_no_shot(party):
    lin, ada = await party.player("Lin"), await party.phone("Ada")
    await challenge(lin, ada)
    await ada.page.evaluate("document.documentElement.dataset.version = 'older'")
    party.server.kill()
    await ada.link_is("offline")
    await ada.press_fire("A1")
    await ada.sees("Fires when connected")
    party.server.start()
    await ada.has('html[data-version="older"]', 0)
    await ada.reaches_turn(1)
