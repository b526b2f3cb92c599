"""A battle is felt: the other side's shots, a low clock, and messages that go when they should."""

import pytest

from tests.browser.party import challenge, fleet_cells
from tests.browser.phones import LASTING_MOMENTS
from tests.support.players import SHIP_CELLS

pytestmark = pytest.mark.asyncio(loop_scope="session")

BUZZES = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(String(pattern));"
CELLS_BOX = "() => JSON.stringify(document.querySelector('.cells').getBoundingClientRect())"


async def test_incoming_fire_has_its_moment_is_all_told_and_is_not_replayed(party):
    lin = await party.player("Lin")
    script = BUZZES + LASTING_MOMENTS
    ada = await party.phone("Ada", script=script, reduced_motion="no-preference")
    await lin.do("create", invite="Ada", first="opponent", options={"shoot_again": True})
    await lin.place()
    await ada.tap("Accept")
    fleet = await fleet_cells(ada)
    await ada.tap("Ready")
    await ada.has(".battle[data-my-turn]")
    place = await ada.page.evaluate(CELLS_BOX)
    await ada.touch(SHIP_CELLS[0], SHIP_CELLS[0])
    await ada.has(".far .shell[data-hit]")
    await ada.fire("J10")
    await ada.page.wait_for_function("() => buzzes.includes('60')")

    await lin.sees(turn=2)
    for cell in (*fleet["Destroyer"], fleet["Carrier"][0]):
        await lin.fire(cell)
    await ada.reaches_turn(5)
    await ada.has(".near[data-landing] .shell[data-hit], .struck", 2)
    await ada.has('.report .incoming:has-text("They sank your Destroyer")')
    await ada.has('.report .incoming:has-text("3 of 3")')
    await ada.has(".near [data-last]", 3)
    await ada.has(".near .smoke", 2)
    await ada.page.wait_for_function("() => buzzes.includes('220')")
    zoom = (
        "() => new DOMMatrix(getComputedStyle(document.querySelector('.near .camera')).transform)"
    )
    await ada.page.wait_for_function(f"() => ({zoom})().a > 2")
    assert await ada.page.evaluate(CELLS_BOX) == place

    await ada.page.reload()
    await ada.sees("They sank your Destroyer")
    await ada.sees("Tap anywhere to turn the sound back on.")
    await ada.has(".shell, .struck, .ribbon", 0)
    await ada.touch("B5")
    await ada.has('.strip :text("Tap anywhere")', 0)

    await lin.do("resign", game=lin.view["game"])
    await ada.has(".fanfare.won")
    assert await ada.page.locator(".fanfare").bounding_box() == {
        "x": 0,
        "y": 0,
        "width": 360,
        "height": 640,
    }
    await ada.tap("Review")
    await ada.has(".review")
    await ada.go_back()
    await ada.has(".over")
    await ada.has(".fanfare", 0)


async def test_a_low_clock_is_seen_felt_and_spoken_and_old_news_goes(party):
    lin, ada = await party.player("Lin"), await party.phone("Ada", script=BUZZES)
    await ada.hold_the_clock()
    await challenge(lin, ada, options={"clock": {"turn": 600}})
    cy = await party.player("Cy")
    await cy.do("resign", game=(await cy.do("create", invite="Ada"))["game"])
    await ada.sees("no longer waiting")
    await ada.drawn()
    await ada.has(".game[data-hurry]", 0)
    await ada.pass_seconds(592)
    await ada.has(".game[data-hurry]")
    await ada.has('[role="log"] >> text=/^[789] seconds left/')
    await ada.page.wait_for_function("() => buzzes.includes('80,60,80,60,80')")
    await ada.has(".notice", 0)
    assert len(ada.commands("dismiss")) == 1


async def test_an_arranged_fleet_is_kept_for_the_computer_and_for_a_challenge(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await ada.tap("Find a game")
    before = await fleet_cells(ada)
    await ada.touch(before["Destroyer"][0])
    arranged = await fleet_cells(ada)
    assert arranged["Destroyer"] != before["Destroyer"]
    await ada.tap("Shuffle")
    arranged = await fleet_cells(ada)

    game = (await lin.do("create", invite="Ada"))["game"]
    await ada.tap("Accept")
    await ada.has(f'.placing[data-game="{game}"]')
    assert await fleet_cells(ada) == arranged
    await lin.do("resign", game=game)

    await ada.has(".over")
    await ada.tap("Lobby", "Find a game", "Ready", "Play the computer")
    await ada.page.get_by_text("House rules and clocks").tap()
    await ada.fill("Seconds a turn", "0")
    await ada.page.get_by_text("House rules and clocks").tap()
    await ada.tap("Start")
    await ada.has(".dock")
    assert await fleet_cells(ada) == arranged


async def test_one_box_takes_any_code(party):
    async def use(code):
        await ada.fill("Code", code)
        await ada.tap("Use this code")

    lin, ada = await party.player("Lin"), await party.phone()
    game = (await lin.do("create"))["game"]
    await ada.tap("I have a code")
    await use(f" {game.lower()} ")
    await ada.sign_in("Ada", "Join the game")
    await ada.has(f'.placing[data-game="{game}"]')

    await lin.do("resign", game=game)
    await ada.has(".placing", 0)
    tournament = (await lin.do("tournament", format="knockout"))["tournament"]
    await ada.tap("Lobby", "I have a code")
    await use("QQQQ")
    await ada.sees("Nothing has that code.")
    await use(tournament)
    await ada.has(f'[data-page="tournament/{tournament}"]')
    await ada.tap("Lobby", "I have a code")
    await use((await lin.do("link"))["link"])
    await ada.has('.me:has-text("Lin")')


async def test_a_chat_that_is_being_read_holds_still_and_a_name_opens_its_record(party):
    lin, ada = await party.player("Lin"), await party.phone("Ada")
    wall = await party.player(None)
    await wall.do("lobby", follow=True)
    await ada.tap("Chat")
    for number in range(20):
        await lin.do("chat", text=f"Line {number}")
    await ada.has(".line", 20)
    line = ada.page.locator(".line", has_text="Line 3")
    await line.scroll_into_view_if_needed()
    place = await line.bounding_box()
    await lin.do("chat", text="Another")
    await ada.has(".line", 21)
    assert await line.bounding_box() == pytest.approx(place, abs=1)

    await ada.page.locator(".reactions button").first.tap()
    reaction = await wall.until(lambda: [it for it in wall.frames if it["type"] == "reaction"])
    assert reaction[0]["name"] == "Ada"

    await ada.has(".line .badge", 21)
    await line.locator(".person").tap()
    await ada.sees("Lin's record")
    await ada.sees("No games yet.")
