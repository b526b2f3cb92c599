"""The board keeps still, whole and in view: one game, on every screen, through every state."""

import pytest

from tests.support.players import SHIP_CELLS, WATER

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Width, height and text size, with the least side of a cell in the battle.
SCREENS = {
    (360, 560, 100): 30,
    (375, 553, 100): 30,
    (360, 560, 200): 23,
    (568, 320, 100): 24,
    (640, 360, 200): 25,
    (844, 390, 100): 30,
    (1366, 700, 100): 38,
    (360, 640, 100): 32,
}
PLACING = [".bar button", "h1", ".clock", ".strip", ".cells", ".head-start", ".dock", ".trigger *"]
BATTLE = [".bar button", "h1", ".clock", ".strip", ".cells", ".near", ".report p", ".trigger *"]
TEAMS = [".bar button", "h1", ".clock", ".strip", ".cells", ".picking", ".near"]
RESULT = [".bar button", "h1", ".strip", ".far .board", ".result b", ".next .primary"]
REVIEW = [".bar button", "h1", ".strip", ".summary"]
TARGETS = """() => Array.from(
  document.querySelectorAll(".cells, .bar button, .dock button, .trigger button"),
  (target) => JSON.stringify(target.getBoundingClientRect()),
)"""
FAULTS = """(selectors) => {
  const faults = selectors.filter((it) => !document.querySelector(it)).map((it) => `no ${it}`);
  const { documentElement, body } = document;
  if (documentElement.scrollWidth > body.offsetWidth) faults.push("it scrolls sideways");
  const parts = [...selectors, ".toast:not(.strip *)"]
    .flatMap((selector) => Array.from(document.querySelectorAll(selector), (node) => {
      const { left, top, right, bottom } = node.getBoundingClientRect();
      return { selector, node, left, top, right, bottom };
    }))
    .filter(({ node }) => node.offsetWidth !== 0 && !node.parentElement.closest("button"));
  for (const { selector, node, left, top, right, bottom } of parts) {
    if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5) {
      faults.push(`${selector} is off the screen`);
    }
    // A long name may be cut short in the title, but "Your turn" may not.
    const isCut = node.scrollWidth > node.clientWidth + 2
      || node.scrollHeight > node.clientHeight + 3;
    if (isCut && !node.matches("h1:has([translate]), svg")) faults.push(`${selector} is clipped`);
    for (const other of parts.filter((it) => it.node !== node)) {
      const across = Math.min(right, other.right) - Math.max(left, other.left);
      const down = Math.min(bottom, other.bottom) - Math.max(top, other.top);
      if (across > 1 && down > 1) faults.push(`${selector} meets ${other.selector}`);
    }
  }
  return faults;
}"""
BROKEN_WORDS = r"""() => {
  const [range, broken] = [new Range(), []];
  for (const choice of document.querySelectorAll(".choice")) {
    const walker = document.createTreeWalker(choice, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (const { 0: word, index } of walker.currentNode.data.matchAll(/\w+/g)) {
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + word.length);
        if (range.getClientRects().length > 1) broken.push(word);
      }
    }
  }
  return broken;
}"""


async def test_no_news_moves_a_target_or_hides_the_turn_the_answers_or_the_way_back(party):
    party.host("--limit", "absence_seconds=1")
    host, lin = await party.the_host(), await party.player("M" * 20)
    ada = await party.phone("W" * 20)
    faults, places = [], {}

    async def look(state, parts):
        for screen, least in SCREENS.items():
            await ada.become(*screen)
            found = await ada.page.evaluate(FAULTS, parts)
            if ".cells" in parts:
                targets = await ada.page.evaluate(TARGETS)
                if targets != places.setdefault((screen, *parts), targets):
                    found.append("a target has moved")
            if (
                parts is BATTLE
                and (side := (await ada.cell("J10").bounding_box())["width"]) < least
            ):
                found.append(f"a cell is {side:.1f} px")
            faults.extend(f"{state}, {screen}: {fault}" for fault in found)

    terms = {"rules": "advanced-salvo", "options": {"clock": {"placement": 900, "turn": 900}}}
    lead = {"player": "opponent", "every": 1}
    await lin.do("create", invite="W" * 20, first="me", head_start=lead, **terms)
    game = lin.view["game"]
    await ada.tap("Accept")
    await ada.sees("Head start: you get two turns at a time.")
    await look("placing", PLACING)
    await host.do("announce", text="The pizza has come, and it is in the kitchen. " * 4)
    await ada.sees("Host: The pizza")
    await look("placing, with an announcement", PLACING)

    await ada.tap("Ready")
    await lin.place()
    await lin.sees(phase="battle")
    await lin.fire(*lin.next_cells(WATER))
    await ada.fire(*SHIP_CELLS[5:10])
    await ada.sees("Your extra turn")
    await look("a sinking", BATTLE)

    await host.do("pause")
    await ada.sees("The host has stopped the clocks.")
    await lin.do("chat", game=game, text="A line that goes on and on. " * 10)
    await ada.has(".toast")
    await look("two notices and chat", BATTLE)

    await host.do("resume")
    await ada.tap("Notes")
    await lin.drop()
    await ada.has('.strip button:text("Claim the win")')
    await look("the pencil and a claim", BATTLE)

    await lin.connect()
    await lin.do("resign", game=game)
    await ada.has(".over")
    await look("the result", RESULT)
    await ada.tap("Review")
    await ada.has(".review[data-graded]")
    await look("the review", REVIEW)

    await lin.do("create", teams=["M" * 20, "W" * 19], options={"clock": {"turn": 900}})
    await ada.tap("Lobby", "Join the team battle")
    await lin.do("begin", game=lin.view["game"])
    await ada.has(".team-battle")
    await look("a team battle", TEAMS)
    assert not faults, "\n".join(faults)


async def test_no_word_on_a_new_games_form_is_broken(party):
    ada = await party.phone("Ada")
    await ada.tap("New game")
    await ada.choose("Salvo")
    await ada.page.get_by_text("House rules and clocks").tap()
    await ada.sees("Unnamed salvo")
    for screen in ((320, 568, 100), *SCREENS):
        await ada.become(*screen)
        assert await ada.page.evaluate(BROKEN_WORDS) == [], screen
