"""axe-core finds nothing on any page, light or dark."""

from pathlib import Path

import pytest

from tests.browser.party import challenge
from tests.browser.phones import SMALL_PHONE
from tests.support.players import CELLS, SHIP_CELLS, WATER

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
    await ada.tap("New table")
    await ada.page.get_by_text("House rules and clocks").tap()
    await audit(".sheet")
    await ada.tap("Open the table")
    await audit(".dock")
    await ada.tap("Ready")
    await audit(".qr img")
    await ada.tap("Menu", "Leave the table")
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

    code = (await lin.do("tournament", format="knockout"))["tournament"]
    await ada.tap("Lobby", "Standings")
    await audit(".ranking")
    await ada.page.locator(".tabs button").first.tap()
    await ada.enter_tournament()
    await lin.do("enter", tournament=code)
    await lin.do("start", tournament=code)
    await ada.tap("Menu", "The tournament")
    await audit(".rounds")
    assert found == {}
