"""Organising and hosting from phones alone."""

import re
import subprocess
import sys

import pytest

from tests.support.players import FLEET, eventually, start_battle

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def hosts_phone(party, name="Host"):
    laptop = await party.player(None, host_key=party.server.host_key)
    phone = await party.phone(query=f"?host={(await laptop.do('host_link'))['link']}")
    await phone.sign_in(name, "Become a host")
    return phone


async def test_a_tournament_is_run_from_phones_through_a_pause_a_lost_name_and_a_correction(party):
    command = [sys.executable, "-m", "battleship_server", "--data", party.server.data]
    printed = subprocess.check_output([*command, "--host-link"], text=True)
    host = await party.phone(query=re.search(r"/play(\?host=\w+)", printed)[1])
    await host.sign_in("Host", "Become a host")
    await host.tap("New tournament")
    await host.choose("Round robin", "Small board")
    await host.tap("Open")
    await host.sees("Nobody has entered yet.")

    ada, lin = await party.phone(), await party.player("Lin")
    await lin.do("enter", tournament=host.page.url.rpartition("/")[2])
    await ada.sign_in("Ada", "Find a game")
    await ada.page.locator(".starters > :first-child", has_text="Enter the round robin").tap()
    await ada.sees("You are in. Host will start it.")
    await host.tap("Start")
    await host.agree()
    await ada.tap("Ready")
    await lin.place(FLEET[:3])
    await ada.has(".battle")

    await host.tap("Lobby", "Host controls", "Pause all clocks")
    await ada.sees("The host has stopped the clocks.")
    await ada.page.evaluate("localStorage.clear()")
    await ada.page.goto(f"{party.server.url}/play")
    await ada.fill("Your name", "ada")
    await ada.tap("Find a game", "That's me")
    word = await ada.page.locator(".word").inner_text()
    await ada.page.reload()
    await ada.has(f'.word:text-is("{word}")')
    await host.tap("Close", "Let them in")
    await host.sees(f"Does it show {word}?")
    await host.agree()
    await ada.has(".battle")
    await host.tap("Host controls", "Start the clocks again")

    await ada.tap("Menu", "Resign")
    await ada.agree()
    await ada.sees("Defeat")
    await host.tap("Games and results", "Change Lin beat Ada", "Give")
    await host.sees("Lin won it.")
    assert not host.commands("award")
    await host.agree()
    await ada.tap("The round robin")
    await ada.has('.podium [data-place="1"] >> text="Ada"')
    await ada.sees("You finished 1st of 2")


async def test_an_arena_counts_down_says_who_waits_and_ends_with_a_shared_podium(party):
    ada = await party.phone("Ada")
    await ada.tap("New tournament")
    await ada.choose("30 min", "Off")
    await ada.tap("Open")
    await ada.has('.bell >> text="30:00"')
    [organised] = ada.commands("tournament")
    assert (organised["format"], organised["options"]["clock"]) == ("arena", {})
    code = ada.page.url.rpartition("/")[2]
    await ada.page.locator(".page").get_by_role("button", name="Enter the arena").tap()
    await ada.tap("Start")
    await ada.agree()
    await ada.has('.ranking .own [data-state="waiting"]')
    await ada.has(".bell >> text=/^29:/")
    await ada.sees("Play the computer meanwhile")
    await ada.tap("Stop waiting")
    await ada.has(".ranking .own", 0)

    for pair in (("Bo", "Cy"), ("Di", "Ed")):
        players = [await party.player(name) for name in pair]
        for player in players:
            await player.do("enter", tournament=code)
        game = (await players[1].sees(phase="placing"))["game"]
        await ada.has('.ranking [data-state="playing"]', 2)
        await ada.sees("Being played")
        await players[1].do("resign", game=game)
    await ada.tap("Organise", "Finish now")
    await ada.agree()
    await ada.has('.podium [data-place="1"] .name', 2)
    await ada.has('.podium [data-place="2"], .bell', 0)
    table = [it for it in ada.frames if it["type"] == "lobby"][-1]["tournaments"][0]["table"]
    await ada.sees(table[0]["tiebreak"])
    await ada.tap("Play a final")
    await ada.agree()
    await ada.has('h1:text-is("Final")')
    await ada.has(".row .person", 2)


async def test_a_double_tap_on_withdraw_does_not_enter_again(party):
    lin, ada = await party.player("Lin"), await party.phone("Ada")
    await lin.do("tournament", format="knockout")
    await ada.enter_tournament()
    await ada.button("Withdraw").tap(trial=True)
    # The second half comes once the button has changed, but bears the time of a double tap.
    await ada.page.evaluate("""async () => {
      const find = (words) => [...document.querySelectorAll(".page button")]
        .find((button) => button.textContent.startsWith(words));
      const [first, second] = [new MouseEvent("click"), new MouseEvent("click")];
      find("Withdraw").dispatchEvent(first);
      while (!find("Enter")) await new Promise(requestAnimationFrame);
      find("Enter").dispatchEvent(second);
    }""")
    await ada.tap("Lobby", "Standings", "Your record")
    await ada.has(".sheet")
    assert (len(ada.commands("enter")), len(ada.commands("withdraw"))) == (1, 1)


async def test_an_organiser_changes_the_field(party):
    ada, bo, lin = await party.phone("Ada"), await party.player("Bo"), await party.player("Lin")
    await ada.tap("New tournament")
    await ada.choose("Knockout")
    await ada.tap("Open", "Organise", "Add Cadet")
    await lin.do("enter", tournament=ada.page.url.rpartition("/")[2])
    await ada.tap("Close", "Start")
    await ada.agree()
    await ada.has(".rounds")
    await ada.tap("Organise")
    for name in ("Lin", "Bo"):
        await ada.page.locator(".sheet").get_by_role("button", name=name, exact=True).tap()
    await ada.agree()
    await bo.sees(phase="placing")
    await ada.tap("Organise", "Call it off")
    await ada.agree()
    await ada.sees("Called off")


async def test_a_host_announces_removes_and_revokes(party):
    host, ada, lin = await hosts_phone(party), await party.player("Ada"), await party.player("Lin")
    await host.tap("Host controls", "Announce")
    await host.fill("For every screen", "Pizza!")
    await host.tap("Send")
    await host.sees("Host: Pizza!")
    game = await start_battle(ada, lin)
    await host.tap("Host controls", "Games and results", "Show on the TV")
    await eventually(lambda: (host.lobby["featured"] or {}).get("pinned"))
    assert host.lobby["featured"]["game"] == game
    await host.has(".toast")
    await host.tap("Close", "Host controls", "People", "Ada", "Remove Ada")
    await host.agree()
    await ada.until(lambda: ada.socket.close_code == 4002)
    await host.tap("Host controls", "People", "Lin", "Remove Lin", "Remove, and erase")
    await lin.until(lambda: lin.frames[-1].get("code") == "forgotten")

    await host.tap("Host controls", "Phones that can host", "Make a phone a host")
    link = await host.page.locator(".sheet code").inner_text()
    bo = await party.phone()
    await bo.tap("I have a code")
    await bo.fill("Code", f"Open this: {link} ")
    await bo.tap("Use this code")
    await bo.sign_in("Bo", "Become a host")
    await bo.sees("Host controls")
    await host.tap("Close", "Host controls", "Phones that can host", "Stop Bo's phone hosting")
    await host.agree()
    await bo.has('button:text("Host controls")', 0)

    await bo.page.goto(link)
    await bo.sees("That host link is wrong, used or too old.")
    await bo.has(".lobby")
