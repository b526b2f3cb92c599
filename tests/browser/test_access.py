"""axe-core finds nothing on any page, light or dark."""

from pathlib import Path

import pytest

from tests.browser.party import challenge
from tests.browser.phones import SMALL_PHONE
from tests.support.players import CELLS, SHIP_CELLS, WATER, Player

pytestmark = pytest.mark.asyncio(loop_scope="session")

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
AUDIT = """async (runOnly) => {
  for (const animation of document.getAnimations()) animation.finish();
  const options = { resultTypes: ["violations"], ...(runOnly && { runOnly }) };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run `npm install`")
async def test_axe_finds_nothing(party):
    ada, found = await party.phone(), {}
    await ada.page.evaluate(AXE.read_text(encoding="utf-8"))

    async def audit(selector):
        await ada.has(selector)
        for scheme, rules in (("light", ["color-contrast"]), ("dark", None)):
            await ada.page.emulate_media(color_scheme=scheme)
            if violations := await ada.page.evaluate(AUDIT, rules):
                found[selector, scheme] = violations

    await audit(".welcome")
    await ada.sign_in("Ada")
    lin = await party.player("Lin")
    await lin.do("chat", text="Hello")
    await ada.tap("New game")
    await ada.page.get_by_text("House rules and clocks").tap()
    await audit(".sheet")
    await ada.tap("Wait for an opponent")
    await audit(".dock")
    await ada.tap("Ready")
    await audit(".qr img")
    await ada.tap("Menu", "Cancel the game")
    await ada.agree()
    await ada.has(".lobby")

    game = await challenge(lin, ada, rules="salvo", options={"clock": {"turn": 900}})
    await ada.fire(*SHIP_CELLS[-3:], *WATER[:2])
    await lin.sees(turn=1)
    await lin.fire(*lin.next_cells(CELLS))
    await ada.become(1366, 700)
    await audit('.battle[data-turn="2"]')
    await ada.become(*SMALL_PHONE)
    await lin.do("resign", game=game)
    await audit(".over")
    await ada.tap("Review")
    await audit(".review")

    await lin.do("create", teams=True)
    await ada.tap("Lobby", "Join the team battle")
    await audit(".gathering")
    await lin.do("join", game=lin.view["game"], seat=0)
    await lin.do("begin", game=lin.view["game"])
    await audit(".team-battle")
    await lin.do("resign", game=lin.view["game"])

    # A notice with two answers, on the colour of one that leads nowhere.
    party.players.append(asker := Player(party.server, "Ada", reclaim=True))
    await asker.connect()
    code = (await lin.do("tournament", format="knockout"))["tournament"]
    await ada.tap("Lobby", "Standings")
    await ada.sees("Refuse")
    await audit(".ranking")
    await ada.page.emulate_media(forced_colors="active")
    outlines = "(tabs) => tabs.map((tab) => getComputedStyle(tab).outlineStyle)"
    marked = await ada.page.locator(".tabs button").evaluate_all(outlines)
    assert marked == ["none", "none", "none", "solid"]
    await ada.page.emulate_media(forced_colors="none")
    await ada.page.locator(".tabs button").first.tap()
    await ada.enter_tournament()
    await lin.do("enter", tournament=code)
    await lin.do("start", tournament=code)
    await ada.tap("Menu")
    await ada.page.locator(".sheet").get_by_text("The knockout").tap()
    await audit(".rounds")
    assert found == {}
