"""Tokens and passwords go only to the server that they are for, and none is ever lost."""

import json
import re
from pathlib import Path

import pytest

from tests.browser.party import challenge
from tests.support.players import start_battle

pytestmark = pytest.mark.asyncio(loop_scope="session")

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = json.loads((FIXTURES / "browser-storage-1.json").read_text(encoding="utf-8"))
PASSWORD = json.loads(RELEASED["battleship.password"])
TOKENS = {player["name"]: player["token"] for player in json.loads(RELEASED["battleship.players"])}


def hand_over(party, successor=None):
    """Give the address to a new server, or back to an earlier one. Returns the one that had it."""
    earlier = party.server
    earlier.kill()
    if successor:
        party.server = successor.start()
    else:
        party.host("--port", earlier.port)
    return earlier


def overhear(phone):
    """Gives the phone's frames and HTTP credentials from now on."""
    phone.sent.clear()
    requests = []
    phone.page.on("request", lambda request: requests.append(request))
    return lambda: phone.sent + [it.url for it in requests if "authorization" in it.headers]


async def regulars_phone(party):
    """A server that knows Ada and Bo, and their phone as the first release left it."""
    party.host("--password", PASSWORD)
    for name, token in TOKENS.items():
        await (await party.player(name, token=token, password=PASSWORD)).drop()
    storage = [{"name": key, "value": value} for key, value in RELEASED.items()]
    origin = {"origin": party.server.url, "localStorage": storage}
    return await party.blank_phone(storage_state={"origins": [origin]})


async def test_another_server_at_the_same_address_is_sent_nothing(party):
    party.host("--password", "sesame")
    ada, lin = await party.phone(), await party.player("Lin", password="sesame")
    await ada.fill("Your name", "Ada")
    await ada.fill("Password", "Sesame")
    await ada.tap("Go to the lobby")
    await ada.sees("That is not the password")
    await ada.fill("Your name", "Lin")
    await ada.fill("Password", "sesame")
    await ada.tap("Go to the lobby", "That's me")
    await lin.do("refuse", word=await ada.page.locator(".word").inner_text())
    await ada.has(".problem")
    await ada.has('[name="password"]', 0)
    await ada.sign_in("Ada")
    await challenge(lin, ada)
    token = ada.commands("hello")[-1]["token"]
    party.server.kill()
    await ada.link_is("offline")
    await ada.press_fire("A1")
    await ada.tap("Lobby", "Invite a friend")
    await ada.has(".qr")
    await ada.has(".qr img", 0)

    overheard = overhear(ada)
    own = hand_over(party)
    await ada.fill("Your name", "Ada")
    assert overheard() == []
    await ada.sign_in("Ada")
    await ada.sees("Here now")
    assert not [it for it in (token, "sesame", "A1") if it in json.dumps(overheard())]

    hand_over(party, own)
    await ada.has('.far [data-mark][data-cell="A1"]')


async def test_the_first_releases_storage_opens_whole_after_one_question(party):
    phone = await regulars_phone(party)
    overheard = overhear(phone)
    await phone.page.goto(f"{party.server.url}/play")
    await phone.has('[name="password"]')
    assert overheard() == []
    await phone.tap("Yes, continue as Ada")
    await phone.link_is("online")

    await phone.page.reload()
    await phone.tap("New game")
    await phone.has('.choice:has(:checked) >> text="Advanced Salvo"')
    await phone.tap("Close", "Ada")
    await phone.sees("Sound and vibration: off")
    await phone.tap("Switch player")
    await phone.sign_in("bo")
    await phone.has(".lobby")
    assert [it["name"] for it in phone.frames if it["type"] == "welcome"][-1] == "Bo"
    await phone.tap("Bo", "Switch player", "Play as Ada")
    await phone.has(".lobby")
    assert RELEASED.items() <= (await phone.page.evaluate("({ ...localStorage })")).items()


async def test_the_first_releases_seat_outlasts_a_strangers_server_and_a_wrong_answer(party):
    phone = await regulars_phone(party)
    own, overheard = hand_over(party), overhear(phone)
    await phone.page.goto(f"{party.server.url}/play")
    await phone.sign_in("Ada")
    await phone.sees("Here now")
    said = json.dumps(overheard(), ensure_ascii=False)
    assert not [it for it in (*TOKENS.values(), PASSWORD, "/api/") if it in said]

    await phone.tap("Ada", "Switch player", "Yes, continue as Ada")
    await phone.has(".problem")
    hand_over(party, own)
    await phone.page.reload()
    await phone.fill("Your name", "Ada")
    await phone.fill("Password", PASSWORD)
    assert await phone.button("Yes").count() == 0
    await phone.tap("Go to the lobby", "Yes, continue as Ada")
    await phone.has(".lobby")


async def test_storage_kept_by_server_opens_whole_with_each_players_ships_notes_and_aim(party):
    party.host("--password", PASSWORD)
    frozen = (FIXTURES / "browser-storage-2.json").read_text(encoding="utf-8")
    [identity] = set(re.findall(r"battleship\.(\w{32})\.", frozen))
    saved = json.loads(json.loads(frozen)[f"battleship.{identity}.players"])
    ada, bo = [await party.player(it["name"], token=it["token"], password=PASSWORD) for it in saved]
    lin = await party.player("Lin", password=PASSWORD)
    game = await start_battle(ada, lin, "advanced-salvo")
    for player in (ada, bo):
        await player.drop()

    # The frozen storage names a server and a game of its own.
    frozen = frozen.replace(identity, lin.frames[0]["identity"])
    frozen = frozen.replace(saved[0]["seat"]["owner"], f"{game}/0")
    storage = [{"name": key, "value": value} for key, value in json.loads(frozen).items()]
    origin = {"origin": party.server.url, "localStorage": storage}
    phone = await party.phone(storage_state={"origins": [origin]})
    await phone.tap("Bo")
    await phone.sees("Sound and vibration: off")
    await phone.tap("Switch player", "Play as Ada")
    await phone.has('.guess, [value="C3"][aria-pressed="true"]', 3)
