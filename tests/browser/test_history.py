"""Looking back from a phone, taking results away, and being forgotten."""

import json
import re

import pytest

from tests.browser.party import challenge
from tests.support.players import eventually, start_battle, start_tournament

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
    await ada.tap("Use this code", "Standings", "All time")
    await ada.sees(order)
    await ada.tap("Your record")
    await ada.sees("Won 1, lost 0.")
    await ada.tap("Close", "Past nights")
    await ada.page.locator(".sheet").get_by_role("button", name="See").tap()
    await ada.has('.sheet .champion:has-text("Ada")')
    await ada.sees("Ada beat Lin")
    async with ada.page.expect_download() as download:
        await ada.page.locator('.sheet a[href*="ticket="]', has_text="Games").tap()
    assert "Ada" in (await (await download.value).path()).read_text(encoding="utf-8")
    assert re.search(r"\d{4}-\d\d-\d\d", (await download.value).suggested_filename)
    await ada.page.locator(".sheet .row", has_text="Won by Ada").get_by_role("button").tap()
    await ada.has('.podium [data-place="1"] >> text="Ada"')


async def test_forget_me_asks_first_and_leaves_nothing_of_that_player_on_the_device(party):
    phone, lin = await party.phone("Bo"), await party.player("Lin")
    await phone.tap("Bo", "Switch player")
    await phone.sign_in("Zelda")
    token = [it["token"] for it in phone.frames if it["type"] == "welcome"][-1]
    game = await challenge(lin, phone, "Zelda")
    await phone.tap("Lobby", "Zelda", "Erase my name")
    await phone.sees("It cannot be undone.")
    await phone.agree()
    await phone.sees("Play as Bo")
    kept = json.dumps(await phone.page.evaluate("[{ ...localStorage }, history.state]"))
    assert not [it for it in ("Zelda", token, game) if it in kept]


async def test_a_device_that_was_away_finds_itself_signed_out_and_starts_afresh(party):
    host, ada = await party.the_host(), await party.phone("Ada")
    await ada.page.goto("about:blank")
    await host.do("forget", name="Ada")
    await ada.page.goto(f"{party.server.url}/play")
    await ada.has(".welcome .problem")
    assert "Ada" not in json.dumps(await ada.page.evaluate("({ ...localStorage })"))
    await ada.sign_in("Ada")
    first, refused, fresh = [hello["token"] for hello in ada.commands("hello")]
    assert first == refused != fresh


async def test_a_shared_phones_list_loses_whoever_is_forgotten(party):
    host, phone = await party.the_host(), await party.phone("Ada")
    for before, after in (("Ada", "Bo"), ("Bo", "Di")):
        await phone.tap(before, "Switch player")
        await phone.sign_in(after)
    await host.do("forget", name="Ada")
    await phone.page.wait_for_function("() => !JSON.stringify(localStorage).includes('Ada')")

    await phone.tap("Di", "Switch player")
    await phone.sees("Play as Bo")
    await host.do("forget", name="Bo")
    await phone.has('button:has-text("Play as")', 1)
    await phone.tap("Play as Di")
    await phone.has(".lobby")


async def test_lists_on_show_follow_a_result_a_rename_and_a_forgetting(party):
    host, lin, cy = await party.the_host(), await party.player("Lin"), await party.player("Cy")
    await lin.do("resign", game=await start_battle(lin, cy))
    await host.do("new_night")
    ada = await party.phone("Ada", size=(1366, 700))
    await ada.tap("Show finished games", "All time")
    await ada.has('.ranking td:text-is("0")', 2)
    await cy.do("resign", game=await start_battle(lin, cy))
    await ada.has('.pane-watch :text("Lin beat Cy")')
    await ada.has('.ranking td:text-is("0")', 0)

    game = await challenge(lin, ada)
    await lin.do("chat", text="Zany")
    await lin.do("resign", game=game)
    await ada.tap("Lobby", "Show finished games", "All time", "Your record")
    await ada.has('.sheet .name:text-is("Lin")')
    await lin.do("rename", name="Zelda")
    for place in (".sheet", ".ranking", ".pane-watch", ".line"):
        await ada.has(f'{place}:has-text("Zelda") >> nth=0')
    await host.do("forget", name="Zelda")
    await ada.page.wait_for_function("() => !/Zelda|Zany/.test(document.body.textContent)")


async def test_a_list_is_asked_for_again_after_a_reconnect_and_not_at_every_lobby(party):
    ada = await party.phone("Ada")
    await ada.tap("Standings", "Your record")
    await ada.sees("No games yet.")
    party.server.restart()
    await eventually(lambda: len(ada.commands("record")) > 1)
    await (await party.player("Lin")).do("create")
    await ada.has('.row:has-text("Lin") >> nth=1')
    asked = len(ada.commands("record"))
    await (await party.the_host()).do("pause")
    await ada.has(".notice")
    assert len(ada.commands("record")) == asked


async def test_a_forgotten_spectators_chat_and_a_forgotten_opponents_name_leave_the_game(party):
    host, lin, fan = await party.the_host(), await party.player("Lin"), await party.player("Zelda")
    ada = await party.phone("Ada")
    game = await challenge(lin, ada)
    await ada.tap("Chat")
    await fan.do("watch", game=game)
    await fan.do("chat", game=game, text="Zany")
    await ada.has(".sheet .line")
    await host.do("forget", name="Zelda")
    await ada.has(".line", 0)
    await ada.tap("Close")
    await ada.fire("A1")
    await lin.fire("J10")
    await ada.reaches_turn(2)
    await host.do("forget", name="Lin")
    await ada.has('.log:has-text("Lin"), .report:has-text("Lin")', 0)
