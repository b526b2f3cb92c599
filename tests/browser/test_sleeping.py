"""Phones sleep, networks drop and servers crash. benchmarks/browser.py times the way back."""

import json
import signal

import pytest

from tests.browser.party import challenge
from tests.support.players import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def assert_fired_once(ada, lin, cell):
    await lin.sees(turn=1)
    await lin.fire("J10")
    await ada.reaches_turn(2)
    assert [volley["cells"] for volley in lin.view["volleys"]] == [[cell], ["J10"]]
    assert list(await ada.marks()) == [cell]
    await ada.has(".notice, .toast", 0)


async def test_a_shot_fired_into_dead_wifi_lands_once_and_no_clock_is_guessed(party, wifi):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await challenge(lin, ada, options={"clock": {"turn": 900}})
    wifi.unplug()
    await ada.press_fire("A1")
    await ada.sees("Your clock may be running.")
    await ada.sees("Fires when connected")
    await ada.has(".clock", 0)
    wifi.plug_in()
    await assert_fired_once(ada, lin, "A1")


async def test_a_shot_that_comes_after_the_clocks_leaves_the_warning_in_sight(party):
    lin, held = await party.player("Lin"), []

    def hold_shots(page):
        server = page.connect_to_server()

        def pass_on(frame):
            if json.loads(frame)["type"] == "fire":
                held.append(lambda: server.send(frame))
            else:
                server.send(frame)

        page.on_message(pass_on)

    host, ada = await party.the_host(), await party.phone("Ada", socket=hold_shots)
    await host.do("pause")
    await challenge(lin, ada, options={"clock": {"turn": 1}})
    await ada.press_fire("A1")
    await eventually(lambda: held)
    await host.do("resume")
    await lin.sees(turn=1)
    await host.do("pause")
    held[0]()
    await ada.has('.strip .message:has-text("before your shot got through")')
    await ada.has('.strip .notice:has-text("more in a row")')
    await ada.has(".toast", 0)


async def test_a_locked_phone_is_offline_and_catches_up_even_if_its_socket_died_unheard(
    party, wifi
):
    party.host("--limit", "probe_seconds=2")
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await challenge(lin, ada, first="me")
    async with ada.locked():
        await lin.until(lambda: not lin.view["players"][1]["online"])
    await lin.until(lambda: lin.view["players"][1]["online"])
    async with ada.locked():
        wifi.unplug()
        await lin.fire("J10")
        await lin.until(lambda: not lin.view["players"][1]["online"])
        wifi.plug_in()
    await ada.fire("A1")
    await lin.sees(turn=2)
    assert list(await ada.marks("near")) == ["J10"]


async def test_a_crash_and_a_stop_look_different_and_neither_loses_a_fleet(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await lin.do("create", invite="Ada")
    await lin.place()
    await ada.tap("Accept")
    await ada.has(".placing")
    party.server.kill()
    await ada.sees("No connection")
    await ada.tap("Ready")
    await ada.sees("Sends when connected")
    party.server.start()
    await ada.has(".battle")

    party.server.process.send_signal(signal.SIGTERM)
    await ada.sees("The host has stopped Battleship")
    party.server.process.wait()
    party.server.restart()
    await ada.link_is("online")


async def test_a_shot_whose_frame_or_answer_is_lost_counts_once(party):
    lin, lost = await party.player("Lin"), set()

    def meddle(page):
        server = page.connect_to_server()
        page.on_message(lambda frame: json.loads(frame)["type"] in lost or server.send(frame))
        server.on_message(lambda frame: json.loads(frame)["type"] in lost or page.send(frame))

    ada = await party.phone("Ada", socket=meddle)
    await challenge(lin, ada)

    lost.add("fire")
    await ada.press_fire("A1")
    await ada.sees("Firing…")
    await ada.page.goto("about:blank")
    lost.clear()
    await ada.page.go_back()
    await assert_fired_once(ada, lin, "A1")

    # A view that goes missing leaves a gap in the history, which the next one shows up.
    lost.add("view")
    await ada.press_fire("A2")
    await lin.sees(turn=3)
    await ada.sees("Fire at A2")
    lost.clear()
    await lin.fire("J9")
    await ada.reaches_turn(4)
    assert await ada.marks() == {"A1": "hit", "A2": "hit"}


async def test_a_page_whose_timers_stand_still_answers_the_servers_probe(party):
    sockets, commands = [], []

    def listen(page):
        server = page.connect_to_server()
        page.on_message(lambda frame: commands.append(json.loads(frame)) or server.send(frame))
        sockets.append(page)

    ada = await party.phone("Ada", socket=listen)
    assert commands[0]["probe"] is True
    await ada.page.evaluate("window.setTimeout = window.requestAnimationFrame = () => 0; null")
    commands.clear()
    sockets[-1].send(json.dumps({"type": "probe"}))
    await eventually(lambda: "here" in [command["type"] for command in commands])
