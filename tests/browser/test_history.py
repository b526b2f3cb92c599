"""Looking back from a phone, taking results away, and being forgotten."""

import json

import pytest

from tests.browser.party import challenge
from tests.support.players import start_tournament

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_past_night_opens_with_its_champion_and_its_files_behind_a_password(party):
    party.host("--password", "sesame")
    host = await party.the_host()
    laptop, lin = [await party.player(name, password="sesame") for name in ("Ada", "Lin")]
    await start_tournament([laptop, lin])
    await lin.do("resign", game=(await lin.sees(phase="placing"))["game"])
    await host.do("lobby", follow=True)
    await host.until(lambda: host.lobby["tournaments"][0]["champion"])
    await host.do("new_night")
    order = (await host.do("standings", span="all-time"))["ranked_by"]

    ada = await party.phone(query=f"?link={(await laptop.do('link'))['link']}")
    await ada.fill("Password", "sesame")
    await ada.tap("Take my seat", "Standings", "All time")
    await ada.sees(order)
    await ada.tap("Your record")
    await ada.sees("You won 1, and lost 0.")
    await ada.tap("Close", "Past nights")
    await ada.page.locator(".sheet").get_by_role("button", name="See").tap()
    await ada.sees("Ada beat Lin")
    async with ada.page.expect_download() as download:
        await ada.page.locator('.sheet a[href*="ticket="]', has_text="Games (CSV)").tap()
    assert "Ada" in (await (await download.value).path()).read_text(encoding="utf-8")
    await ada.page.locator(".sheet .row", has_text="Won by Ada").get_by_role("button").tap()
    await ada.has('.podium [data-place="1"] >> text="Ada"')


async def test_forget_me_asks_first_and_leaves_nothing_of_that_player_on_the_device(party):
    party.host()
    phone, lin = await party.phone("Bo"), await party.player("Lin")
    await phone.tap("Bo", "Switch player")
    await phone.sign_in("Zelda")
    token = [it["token"] for it in phone.frames if it["type"] == "welcome"][-1]
    game = await challenge(lin, phone, "Zelda")
    await phone.tap("Lobby", "Zelda", "Forget me")
    await phone.sees("It cannot be undone.")
    await phone.agree()
    await phone.sees("Play as Bo")
    kept = json.dumps(await phone.page.evaluate("[{ ...localStorage }, history.state]"))
    assert not [it for it in ("Zelda", token, game) if it in kept]


async def test_a_device_that_was_away_does_not_bring_a_forgotten_name_back(party):
    party.host()
    host, ada = await party.the_host(), await party.phone("Ada")
    await ada.page.goto("about:blank")
    await host.do("forget", name="Ada")
    await ada.page.goto(f"{party.server.url}/play")
    await ada.sees("That name is gone from this device.")
    await party.player("Ada")
