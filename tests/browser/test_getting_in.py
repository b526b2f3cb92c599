"""From a QR code to a seat."""

import re

import pytest

from tests.browser.party import challenge
from tests.support.players import SHIP_CELLS, WATER

pytestmark = pytest.mark.asyncio(loop_scope="session")

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
REFUSE_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


async def test_a_name_and_one_tap_find_a_game_and_a_tables_code_joins_it(party, machines):
    ada = await party.phone()
    assert await ada.page.evaluate("isSecureContext") == (machines is None)
    await ada.sign_in("Ada", "Find a game")
    async with ada.page.expect_response(re.compile("api/qr")) as picture:
        await ada.tap("Ready")
    await ada.has(".qr img")
    game = await ada.page.locator(".game").get_attribute("data-game")
    assert (await picture.value).url.endswith(f"?game={game}")

    lin = await party.phone(query=f"?game={game.lower()}")
    await lin.sees("Join the game")
    await lin.page.reload()
    await lin.sign_in("Lin", "Join the game")
    await lin.tap("Ready")
    await ada.has(".battle")

    late = await party.phone(query=f"?game={game}")
    await late.sign_in("Cy", "Join the game")
    await late.has(".watching")
    await late.has(".board .ship", 0)


async def test_the_page_is_light_asks_only_its_own_server_and_keeps_its_files(party):
    phone, requests = await party.blank_phone(), []
    phone.page.on("requestfinished", requests.append)
    await phone.page.goto(f"{party.server.url}/play")
    await phone.sign_in("Ada")
    await phone.sees("Here now")
    assert all(request.url.startswith(party.server.url) for request in requests)
    sizes = [await request.sizes() for request in requests]
    sent = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    assert 20_000 < sent < 200_000

    await phone.page.reload()
    await phone.sees("Here now")
    loaded = await phone.page.evaluate(
        "performance.getEntriesByType('resource').map((it) => [it.name, it.transferSize])"
    )
    assert {size for url, size in loaded if url.endswith((".js", ".css"))} == {0}


async def test_a_link_code_moves_a_seat_in_both_directions(party):
    laptop, lin = await party.player("Ada"), await party.player("Lin")
    game = (await laptop.do("create"))["game"]
    await lin.do("join", game=game)
    link = (await laptop.do("link"))["link"]

    typed = await party.phone()
    await typed.fill("Your name", "ada")
    await typed.tap("Find a game")
    await typed.sees("That's me")
    await typed.tap("I have a code")
    await typed.fill("Code", "QQQQQQ")
    await typed.tap("Use this code")
    await typed.has(".problem")
    await typed.fill("Code", f"{party.server.url}/play?link={link.lower()}")
    await typed.tap("Use this code")
    await typed.has(f'.placing[data-game="{game}"]')

    await typed.tap("Menu", "Move to another device")
    link = await typed.page.locator(".link-code").inner_text()
    scanned = await party.phone(query=f"?link={link}")
    await scanned.has(f'.placing[data-game="{game}"]')
    assert link not in scanned.page.url
    await scanned.page.goto(f"{party.server.url}/play?link={link}")
    await scanned.sees("is wrong, used or too old.")
    await scanned.has(".placing")

    # Had it come back by itself, the visit above would have lost the seat again by now.
    await typed.link_is("replaced")
    await typed.tap("Play here")
    await typed.has(".placing")
    await scanned.sees("You are playing in another tab")
    assert [frame["type"] for frame in typed.frames].count("welcome") == 2


async def test_with_storage_refused_a_game_is_played_and_survives_a_reload(party):
    lin = await party.player("Lin")
    ada = await party.phone("Ada", script=REFUSE_STORAGE)
    await challenge(lin, ada)
    await ada.touch("A1")
    await ada.sees("Fire at A1")
    await ada.page.reload()
    await ada.tap("Fire at A1")
    assert (await lin.sees(turn=1))["volleys"][0]["cells"] == ["A1"]


async def test_a_phone_is_told_when_a_scanned_link_makes_it_someone_else(party):
    phone, lin = await party.phone("Ada"), await party.player("Lin")
    await phone.page.goto(f"{party.server.url}/play?link={(await lin.do('link'))['link']}")
    await phone.sees("You are now Lin. To be Ada again")


async def test_the_front_page_and_the_game_ask_for_the_password_once_between_them(party):
    party.host("--password", "pâté ⚓")
    ada = await party.blank_phone()
    await ada.page.goto(party.server.url)
    await ada.fill("Password", "pate")
    await ada.tap("Come in")
    await ada.sees("That is not the password")
    await ada.fill("Password", "pâté ⚓")
    await ada.tap("Come in")
    await ada.page.get_by_role("link", name="Play in this browser").tap()
    await ada.sign_in("Ada")
    await ada.tap("Invite a friend")
    await ada.page.wait_for_function("() => document.querySelector('.qr img')?.naturalWidth")
    await ada.page.goto(party.server.url)
    await ada.sees("Play in a terminal")


async def test_a_shared_phone_keeps_each_players_seat_and_notes_through_a_rename(party):
    phone, lin = await party.phone("Ada"), await party.player("Lin")
    await challenge(lin, phone, rules="advanced-salvo")
    await phone.fire(*SHIP_CELLS[:2], *WATER[:3])
    await phone.tap("Notes")
    await phone.touch(WATER[0])
    await phone.tap("Menu", "Change my name")
    await phone.fill("New name", f"Isla {SCOTLAND}")
    await phone.tap("Rename", "Lobby", "Isla", "Switch player")
    await phone.sign_in("Bo", "Find a game")
    await phone.tap("Lobby", "Bo", "Switch player")
    await phone.sees(f"Play as Isla {SCOTLAND}")
    # Pasted, with the direction marks that some programs put round what is copied.
    await phone.sign_in(f"\u202aisla {SCOTLAND}\u202c")
    await phone.has(f'.cells [value="{WATER[0]}"][aria-label$="noted as a hit"]')
    await lin.do("chat", game=lin.view["game"], text=f"Go {SCOTLAND}")
    await phone.has(f'.line span:text-is("Go {SCOTLAND}")')

    await (await party.the_host()).do("remove", name=f"Isla {SCOTLAND}")
    await phone.sees("The host has removed you")


async def test_a_player_alone_at_a_table_can_challenge_with_a_small_board_and_a_head_start(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await ada.tap("Find a game")
    await ada.has(".placing")
    await ada.tap("Lobby", "Challenge Lin")
    await ada.page.get_by_text("House rules and clocks").tap()
    await ada.choose("Russian fleet", "Small board")
    await ada.page.get_by_text("Head start", exact=True).tap()
    await ada.choose("For them", "A big head start")
    await ada.sees("They get two turns at a time.")
    await ada.tap("Send the challenge")
    await ada.has(".placing")
    await lin.do("join", game=await ada.page.locator(".game").get_attribute("data-game"))
    assert lin.view["rules"]["house_rules"] == ["small_board"]
    assert lin.view["head_start"] == {"seat": lin.view["you"], "every": 1}
