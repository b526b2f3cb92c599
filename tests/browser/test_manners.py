"""It behaves like a page: Back, the tab's title, translation, the keyboard and the screen."""

import pytest
from playwright.async_api import expect

from tests.browser.party import challenge, fleet_cells
from tests.browser.phones import PATIENCE_MS

pytestmark = pytest.mark.asyncio(loop_scope="session")

# As Chrome does it: each text node gives way to an element that holds the translation.
TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((it) => !it.parentElement.closest("[translate=no], svg"))) {
    const font = document.createElement("font");
    font.textContent = text.data.toUpperCase();
    text.replaceWith(font);
  }
}"""
WATCH_THE_SCREEN = """
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    window.video = this;
    return play.call(this);
  };
  delete Navigator.prototype.wakeLock;
"""
LEND_A_WAKE_LOCK = """
  window.locks = [];
  const request = async () => {
    locks.push({ released: false, async release() { this.released = true; } });
    return locks.at(-1);
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""


async def test_back_undoes_one_thing_at_a_time_and_warns_before_a_game_or_the_site(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    game = await challenge(lin, ada)
    await ada.page.reload()
    await ada.fire("A1")
    await ada.go_back()
    await ada.sees("The game goes on.")
    await ada.go_back()
    await ada.has(".sheet", 0)
    await ada.has(".battle")

    await lin.do("resign", game=game)
    await ada.tap("Review")
    await ada.has(".review")
    for page in (".over", ".lobby"):
        await ada.go_back()
        await ada.has(page)
    await ada.go_back()
    await ada.sees("Go back once more to leave")
    await ada.page.go_back()
    assert ada.page.url == "about:blank"


async def test_the_tab_says_who_is_waiting_and_enter_means_ready(party):
    lin = await party.player("Lin")
    ada = await party.phone("Ada", size=(1366, 700), is_mobile=False, has_guards=True)

    async def title_is(news):
        await expect(ada.page).to_have_title(f"{news}Battleship", timeout=PATIENCE_MS)

    game = (await lin.do("create", invite="Ada"))["game"]
    await title_is("Lin wants to play · ")
    await lin.do("resign", game=game)
    await title_is("")
    await ada.tap("Find a game")
    await ada.has(".placing")
    await lin.do("quick")
    await title_is("Your game against Lin is ready · ")

    await ada.button("Ready").click(trial=True)
    await ada.button("Shuffle").click()
    shuffled = await fleet_cells(ada)
    await ada.page.keyboard.press("Enter")
    await ada.sees("Move my ships")
    fleet = next(frame["fleet"] for frame in ada.sent if frame["type"] == "place")
    assert {ship["at"] for ship in fleet} == {hull[0] for hull in shuffled.values()}

    await lin.do("resign", game=lin.view["game"])
    await ada.tap("Lobby")
    code = (await lin.do("tournament", format="knockout"))["tournament"]
    await lin.do("lobby", follow=True)
    await ada.tap("Enter the knockout")
    await lin.until(lambda: lin.lobby and any(it["entrants"] for it in lin.lobby["tournaments"]))
    await lin.do("enter", tournament=code)
    await lin.do("start", tournament=code)
    await title_is("Your tournament game against Lin is ready · ")


async def test_a_translation_outlasts_redraws_and_spares_names_and_cells(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await challenge(lin, ada, options={"clock": {"turn": 900}})
    await ada.fire("J10")
    await ada.page.evaluate(TRANSLATE)
    await ada.touch("A1")
    await ada.has('[value="A1"][aria-pressed="true"]')
    assert await ada.page.locator("h1").text_content() == "Lin'S TURN"
    assert await ada.page.locator(".report").text_content() == "YOU MISSED AT J10"
    await ada.has('.report [translate="no"]:text-is("J10")')

    await lin.fire("J9")
    await ada.reaches_turn(2)
    assert await ada.page.locator("h1").text_content() == "Your turn"
    report = await ada.page.locator(".report").text_content()
    assert report.startswith("YOU MISSED AT J10They ")


@pytest.mark.parametrize(
    ("browser_has", "is_awake"),
    [
        (WATCH_THE_SCREEN, "Boolean(window.video?.currentTime && !video.paused)"),
        (LEND_A_WAKE_LOCK, "locks.some((lock) => !lock.released)"),
    ],
    ids=["video", "wake lock"],
)
async def test_the_screen_stays_on_for_a_game_and_no_longer(party, browser_has, is_awake):
    lin = await party.player("Lin")
    ada = await party.phone("Ada", script=browser_has)
    assert not await ada.page.evaluate(is_awake)
    game = await challenge(lin, ada)
    await ada.page.wait_for_function(f"() => {is_awake}")
    await lin.do("resign", game=game)
    await ada.page.wait_for_function(f"() => !{is_awake}")


async def test_the_video_is_muted_unless_it_can_stop_no_music_and_outlasts_a_stall(party):
    lin = await party.player("Lin")
    ada = await party.phone("Ada", script=WATCH_THE_SCREEN)
    await challenge(lin, ada)
    await ada.page.wait_for_function("() => window.video?.currentTime && video.muted")
    assert (await ada.page.locator("video").bounding_box())["height"] == 640
    # A stall lets it run to its end.
    await ada.page.evaluate("video.ontimeupdate = null; video.currentTime = 2.9")
    await ada.page.wait_for_function("() => video.currentTime < 2 && !video.paused")

    await ada.page.add_init_script("navigator.audioSession = {}")
    await ada.page.reload()
    await ada.tap("Menu")
    await ada.page.wait_for_function("() => window.video?.muted === false")
    assert await ada.page.evaluate("navigator.audioSession.type") == "ambient"
    await ada.tap("Sound and vibration: on")
    await ada.page.wait_for_function("() => video.muted")


async def test_a_notice_moves_nothing_in_the_lobby_and_leaves_all_of_it_in_reach(party):
    ada, host = await party.phone("Ada"), await party.the_host()
    last = ada.button("New tournament")
    targets = [ada.page.locator(".starters > :first-child"), ada.button("Standings")]
    places = [await it.bounding_box() for it in targets]
    await host.do("announce", text="The pizza has come, and it is in the kitchen. " * 3)
    await ada.sees("Host: The pizza")
    assert [await it.bounding_box() for it in targets] == places
    for button in (*targets, last):
        await button.tap(trial=True)

    await (await party.player("Lin")).do("create", invite="Ada", rules="advanced-salvo")
    await ada.sees("Lin wants to play")
    assert (await ada.page.locator(".tray").bounding_box())["height"] <= 640 / 5
    await ada.tap("1 more", "Dismiss", "Close", "Not now")
    await ada.agree()
    await ada.tap("Chat")
    await ada.become(320, 568, text=200)
    await host.do("tournament", format="round-robin")
    await ada.sees("Enter the round robin")
    await ada.has(".notice button", 2)
    for button in await ada.page.locator(".notice button").all():
        box = await button.bounding_box()
        assert 0 <= box["x"] <= 320 - box["width"]


async def test_a_button_that_has_just_appeared_takes_no_tap(party):
    hold = """addEventListener("animationstart", ({ target }) => {
      Object.assign(target.getAnimations()[0], { playbackRate: 0, currentTime: 400 });
      target.dataset.held = "";
    })"""
    ada = await party.phone(script=hold, has_guards=True)
    await ada.sign_in("Ada", "Find a game")
    await ada.has(".trigger [data-held]")
    await ada.button("Ready").tap(force=True)
    await ada.tap("Shuffle")
    assert not ada.commands("place")

    await ada.button("Ready").evaluate("(button) => button.getAnimations()[0].cancel()")
    await ada.button("Ready").tap(force=True)
    await ada.sees("Move my ships")
