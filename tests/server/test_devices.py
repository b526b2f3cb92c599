"""A device becomes a host by a link, and a guest who has lost their token gets their name back."""

import asyncio
import json
import re
import subprocess
import sys

import pytest

from tests.support.players import FLEET, Player, start_battle


@pytest.fixture
async def host(start_server, arrive):
    server = start_server()
    return await arrive(server, None, host_key=server.host_key)


async def answer_to(server, name, **hello):
    player = Player(server, name, **hello)
    answer = await player.connect()
    await player.drop()
    return answer


def asked(player):
    return [it for it in (player.lobby or {}).get("notices", []) if it["kind"] == "reclaim"]


async def test_a_host_link_makes_one_device_a_host_until_it_is_revoked(host, arrive):
    server, link = host.server, (await host.do("host_link"))["link"]
    await arrive(server, "Taken")
    assert (await answer_to(server, "Taken", host_link=link))["code"] == "name_taken"
    phone = await arrive(server, "Ada", host_link=link.lower())
    assert (await answer_to(server, "Lin", host_link=link))["code"] == "bad_link"
    laptop = await arrive(server, None, link=(await phone.do("link"))["link"])
    assert await laptop.refused("pause") == await laptop.refused("host_link") == "not_host"

    server.restart()
    assert (await phone.connect())["host"]
    await phone.do("lobby", follow=True)
    assert server.host_key not in json.dumps(phone.frames)
    (revoke,) = [it for it in phone.lobby["actions"] if it["kind"] == "revoke"]
    await phone.do(**revoke["command"])
    assert await phone.refused("pause") == "not_host"


@pytest.mark.parametrize("how", ["revoke", "remove"])
async def test_a_host_link_is_good_only_while_the_device_that_made_it_is_a_host(host, arrive, how):
    phone = await arrive(host.server, "Ada", host_link=(await host.do("host_link"))["link"])
    spare = (await phone.do("host_link"))["link"]
    await host.do("lobby", follow=True)
    await host.do(**next(it for it in host.lobby["actions"] if it["kind"] == how)["command"])
    assert (await answer_to(host.server, "Eve", host_link=spare))["code"] == "bad_link"


@pytest.mark.parametrize("way", ["host_link", "link", "asking"])
async def test_a_refused_hello_changes_nothing(host, arrive, way):
    ada = await arrive(host.server, "Ada")
    codes = {
        "host_link": (await host.do("host_link"))["link"],
        "link": (await ada.do("link"))["link"],
    }
    hello = {"reclaim": True, "token": "t" * 32} | {it: codes[it] for it in codes if it == way}
    database = host.server.data / "battleship.db"
    before = database.read_bytes()
    refused = await answer_to(host.server, "Ada", take_seat=False, **hello)
    assert (refused["code"], database.read_bytes() == before) == ("playing_elsewhere", True)
    assert (await answer_to(host.server, None, token=hello["token"]))["name"] is None


async def test_guesses_at_a_host_link_are_rationed(host):
    guesses = [answer_to(host.server, "Eve", host_link=f"GUESS{n}") for n in range(30)]
    assert {it["code"] for it in await asyncio.gather(*guesses)} == {"bad_link", "rate_limited"}


async def test_the_command_prints_a_link_beside_a_running_server(host):
    server = host.server
    command = [sys.executable, "-m", "battleship_server", "--data", server.data, "--host-link"]
    printed = await asyncio.to_thread(subprocess.check_output, command, text=True)
    link = re.search(rf"{server.url}/play\?host=(\w+)", printed)[1]
    assert (await answer_to(server, "Ada", host_link=link))["host"]
    server.kill()
    assert "No server is running" in subprocess.run(command, capture_output=True, text=True).stderr


@pytest.mark.parametrize("by_the_owner", [False, True])
async def test_an_admitted_guest_gets_their_seat_and_the_old_device_still_works(
    host, arrive, by_the_owner
):
    ada, lin = await arrive(host.server, "Ada"), await arrive(host.server, "Lin")
    await start_battle(ada, lin)
    phone = Player(host.server, "ada", reclaim=True)
    word = (await phone.connect())["word"]
    await phone.socket.send('{"type":"lobby","id":1}')
    for told in (host, ada):
        await told.until(lambda told=told: asked(told))
    assert await lin.refused("admit", word=word) == "no_such_word"
    assert [frame["type"] for frame in phone.frames] == ["waiting"]

    await (ada if by_the_owner else host).do("admit", word=word.lower())
    await phone.sees(fleet=FLEET)
    await ada.until(lambda: "new_device" in [it["kind"] for it in ada.lobby["notices"]])
    await phone.do("lobby", follow=True)
    assert "new_device" not in [it["kind"] for it in phone.lobby["notices"]]
    assert (await ada.connect())["name"] == "Ada"
    await phone.drop()


async def test_a_request_is_refused_or_withdrawn_and_requests_are_capped(host, arrive):
    await arrive(host.server, "Ada")
    one, other = (Player(host.server, "Ada", reclaim=True) for _ in range(2))
    word = (await one.connect())["word"]
    await other.connect()
    assert (await answer_to(host.server, "Ada", reclaim=True))["code"] == "limit_reached"
    await host.do("refuse", word=word)
    await one.until(lambda: one.frames[-1].get("code") == "not_admitted")
    await other.drop()
    await host.until(lambda: not asked(host))
    assert (await answer_to(host.server, "Ada", token=one.hello["token"]))["code"] == "name_taken"


async def test_a_request_needs_the_password_and_lapses(start_server, arrive):
    server = start_server("--password", "sesame", "--limit", "reclaim_seconds=0")
    await arrive(server, "Ada", password="sesame")
    wrong = await answer_to(server, "Ada", reclaim=True, password="wrong")
    late = Player(server, "Ada", reclaim=True, password="sesame")
    await late.connect()
    await late.socket.wait_closed()
    assert (wrong["code"], late.frames[-1]["code"]) == ("wrong_password", "not_admitted")


async def test_a_device_can_ask_not_to_take_the_seat_from_another(host, arrive):
    phone = await arrive(host.server, "Ada", take_seat=False)
    assert (await phone.connect())["type"] == "welcome"
    laptop = await arrive(host.server, None, link=(await phone.do("link"))["link"])
    assert (await phone.connect())["code"] == "playing_elsewhere"
    await laptop.do("create")
