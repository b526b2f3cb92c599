"""The player's page and the wall in Firefox and WebKit, behind a password that is not ASCII."""

from asyncio import create_task, to_thread

import pytest

from tests.platforms.browsers import Firefox, WebKit
from tests.support.players import CELLS, SHIP_CELLS, play_out, start_battle

pytestmark = pytest.mark.timeout(600)

PASSWORD = "Noël"
PHONE, LAPTOP, TELEVISION = (390, 664), (1366, 700), (1920, 1080)


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def browser(request, tmp_path_factory):
    yield (started := request.param(tmp_path_factory.mktemp("browser")))
    started.driver.quit()


@pytest.fixture
def server(start_server):
    return start_server("--password", PASSWORD)


def sign_in(browser, server):
    browser.open(f"{server.url}/play")
    browser.resize(*PHONE)
    browser.fill("password", "Noel")
    browser.fill("name", "Zoë")
    browser.photograph("sign-in")
    browser.press("Go to the lobby")
    browser.sees("not the password")
    browser.fill("password", PASSWORD)
    browser.press("Go to the lobby")
    browser.has(".lobby")
    browser.sees("New game")
    browser.photograph("lobby")


def accept_and_place(browser):
    """Returns the cells that its ships are on."""
    browser.press("Accept")
    browser.has(".placing .cells [data-ship]")
    browser.photograph("placing")
    cells = [cell.get_attribute("value") for cell in browser.all(".cells [data-ship]")]
    browser.press("Ready")
    return cells


def sink_the_fleet(browser):
    for shots, cell in enumerate(SHIP_CELLS):
        browser.has(f'.battle[data-my-turn][data-turn="{2 * shots}"]')
        browser.click(f'.cells [value="{cell}"]')
        if shots == 11:
            browser.resize(*LAPTOP)
            browser.photograph("battle-laptop")
            browser.resize(*PHONE)
            browser.photograph("battle")
        browser.click(".fire")
    browser.sees("You win: Lin's fleet is sunk.")
    browser.photograph("victory")
    browser.press("Review")
    browser.has(".review[data-graded]")
    browser.photograph("review")


async def test_a_game_is_played_to_its_end(browser, server, arrive):
    await to_thread(sign_in, browser, server)
    lin = await arrive(server, "Lin", password=PASSWORD)
    await lin.do("create", rules="classic", invite="Zoë", first="opponent")
    ships = await to_thread(accept_and_place, browser)
    losing = create_task(lin.play_on(ships[:6] + [cell for cell in CELLS if cell not in ships]))
    await to_thread(sink_the_fleet, browser)
    ending = await losing
    assert ending["winner"] == 1 - ending["you"]
    assert browser.faults == []


def open_wall(browser, server):
    browser.open(server.url)
    browser.fill("password", PASSWORD)
    browser.press("Come in")
    browser.has("[data-command]")
    browser.resize(*PHONE)
    browser.photograph("front")
    browser.open(browser.has('a[href^="wall"]').get_property("href"))
    browser.resize(*TELEVISION)
    browser.has('body[data-link="live"]')
    browser.has(".qr img")
    browser.photograph("wall-welcome")


async def test_the_wall_follows_a_game(browser, server, arrive):
    await to_thread(open_wall, browser, server)
    ada, lin = [await arrive(server, name, password=PASSWORD) for name in ("Ada", "Lin")]
    await start_battle(ada, lin)
    await ada.fire("A1")
    await to_thread(browser.has, '[data-cell="A1"][data-mark="hit"]')
    await play_out(ada, lin)
    await to_thread(browser.has, '[data-list=Tonight] [data-player="Ada"]')
    browser.photograph("wall")
    assert browser.faults == []


def pick_and_see_it_fired(browser):
    browser.press("Join the team battle")
    browser.has(".team-battle")
    for cell in CELLS[:5]:
        browser.click(f'.cells [value="{cell}"]')
    browser.has('.far [data-mark][data-cell="A5"]')
    browser.photograph("team-battle")


async def test_a_team_battle_is_played_on_a_phone(browser, server, arrive):
    lin = await arrive(server, "Lin", password=PASSWORD)
    game = (await lin.do("create", teams=True, first="opponent"))["game"]
    await lin.do("begin", game=game)
    await to_thread(sign_in, browser, server)
    await to_thread(pick_and_see_it_fired, browser)
    assert lin.view["volleys"][0]["callers"] == ["Zoë"] * 5
    assert browser.faults == []


async def test_the_wall_shows_a_team_battle_to_its_end(browser, start_server, arrive):
    server = start_server("--password", PASSWORD, "--limit", "volley_seconds=0")
    await to_thread(open_wall, browser, server)
    members = red, blue = [await arrive(server, name, password=PASSWORD) for name in ("Ada", "Lin")]
    game = (await red.do("create", teams=True, first="me", options={"clock": {}}))["game"]
    await blue.do("join", game=game)
    await to_thread(browser.has, "body[data-stage=muster]")
    await red.do("begin", game=game)
    await red.do("pick", game=game, cells=["J10"])
    await to_thread(browser.has, "[data-pick]")
    await to_thread(browser.photograph, "wall-team-battle")

    while (view := red.view)["phase"] != "over":
        mover = members[view["to_move"]]
        await mover.sees(turn=view["turn"])
        await mover.do("pick", game=game, cells=mover.next_cells(CELLS))
        await red.sees(turn=view["turn"] + 1)
    await to_thread(browser.sees, view["gunners"][0]["name"])
    await to_thread(browser.sees, f"Victory for {view['teams'][view['winner']]['name']}")
    await to_thread(browser.photograph, "wall-team-result")
    assert browser.faults == []
