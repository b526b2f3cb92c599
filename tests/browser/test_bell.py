"""An arena's end: choosing it, moving it, seeing it come, and what it decides."""

import json
import time

import pytest

from tests.browser.party import fleet_cells
from tests.support.players import CELLS, SHIP_CELLS

pytestmark = pytest.mark.asyncio(loop_scope="session")


def time_of_day(moment):
    return time.strftime("%H:%M", time.gmtime(moment))


def last_minute_is_near(page):
    """A real arena reaches its last games only once nine tenths of it have passed."""

    def pass_on(text):
        frame = json.loads(text)
        if bell := frame.get("bell"):
            bell["near"] = bell["time_left"] < 60
        page.send(json.dumps(frame))

    page.connect_to_server().on_message(pass_on)


async def test_players_and_spectators_see_the_bell_come_and_decide_on_hits(party):
    lin = await party.player("Lin")
    ada, fan = [await party.phone(name, socket=last_minute_is_near) for name in ("Ada", "Fan")]
    terms = {"format": "arena", "duration": 3600, "options": {"clock": {}}}
    code = (await lin.do("tournament", **terms))["tournament"]
    await ada.enter_tournament()
    await lin.do("enter", tournament=code)
    await lin.do("start", tournament=code)
    own = [cell for hull in (await fleet_cells(ada)).values() for cell in hull]
    await ada.tap("Ready")
    await lin.place()
    if (await lin.sees(phase="battle"))["to_move"] == lin.view["you"]:
        await lin.fire(*lin.next_cells([cell for cell in CELLS if cell not in own]))
    await ada.fire(SHIP_CELLS[0])
    await fan.tap("Watch")
    await fan.page.locator(".pane-watch .row").get_by_role("button", name="Watch").tap()
    for phone in (ada, fan):
        await phone.has('.to-the-bell:text-matches("^(60|5\\\\d):")')
        await phone.has(".last-minutes", 0)

    await lin.do("set_end", tournament=code, duration=55)
    await ada.has('.strip .last-minutes:has-text("you 1, Lin 0")')
    await fan.has('.strip .last-minutes:has-text("Most hits wins")')
    for phone in (ada, fan):
        await phone.has('.to-the-bell.last-minutes:text-matches("^0:")')

    await lin.do("finish", tournament=code)
    await ada.sees("Victory")
    await ada.has(".to-the-bell", 0)
    await ada.tap("The arena", "Show all results")
    await ada.sees("More hits when time was up")
    await ada.has('.podium [data-place="1"] >> text="Ada"')


async def test_an_organiser_sets_the_end_and_moves_it_but_not_to_the_present_minute(party):
    ada = await party.phone("Ada", timezone_id="UTC")
    await ada.tap("New tournament")
    await ada.sees("10 min")
    await ada.choose("Until")
    await ada.fill("It ends at", time_of_day(time.time()))
    await ada.tap("Open")
    await ada.sees("That time has already come.")
    end = (time.time() // 60 + 90) * 60
    await ada.fill("It ends at", time_of_day(end))
    await ada.tap("Open")
    await ada.has(".bell")
    [organised] = ada.commands("tournament")
    assert (organised["until"], organised["options"]["clock"]["turn"]) == (end, 45)

    [offer] = [it for it in ada.lobby["tournaments"][0]["actions"] if it["kind"] == "set_end"]
    await ada.tap("Organise", offer["title"])
    await ada.choose("20 min")
    await ada.tap("Set the end")
    await ada.has('.bell >> text="20:00"')
    await ada.has(".sheet", 0)
