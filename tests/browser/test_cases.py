"""The page's own reasoning, run in the browser on the cases that the terminal's must pass too."""

import pytest

from battleship_server.web.static_files import Files
from tests.cases.reader import CHANCES, FLEETS

pytestmark = pytest.mark.asyncio(loop_scope="session")

FAULTS = """async (cases) => {
  const { fault } = await import(`${PLAY}/model/fleet.js`);
  return cases.map(({ rules, fleet }) => fleet.map((_, index) => fault(rules, fleet, index)));
}"""
WORDED = """async (cases) => {
  const { onACell, toWin } = await import(`${PLAY}/words.js`);
  return cases.map(({ chance }) => ({ chance, to_win: toWin(chance), on_a_cell: onACell(chance) }));
}"""
# Placing one ship after another would put the first along an edge 2 times in 10.
SHARE_ON_AN_EDGE = """async (draws) => {
  const { randomFleet } = await import(`${PLAY}/model/fleet.js`);
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const rules = { size: 10, ships: [{ length: 10 }, { length: 10 }], house_rules: ["no_touching"] };
  const isOnEdge = ([{ at }]) => ["A1", "J1", "A10"].includes(at);
  return Array.from({ length: draws }, () => randomFleet(rules)).filter(isOnEdge).length / draws;
}"""


async def test_the_page_agrees_with_the_shared_cases_and_draws_fleets_uniformly(party):
    page = (await party.phone()).page
    await page.evaluate(f"window.PLAY = './{Files().root}/play'")
    found = dict(zip(FLEETS, await page.evaluate(FAULTS, list(FLEETS.values())), strict=True))
    assert found == {name: case["faults"] for name, case in FLEETS.items()}
    assert await page.evaluate(WORDED, CHANCES) == CHANCES

    # Of the 72 ways for two such ships to lie side by side, 16 have the first along an edge.
    assert await page.evaluate(SHARE_ON_AN_EDGE, 4000) == pytest.approx(16 / 72, abs=0.012)
