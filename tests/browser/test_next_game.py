"""A first game, and the ways on from a result: the review, a rematch and an arena's next game."""

import json

import pytest

from tests.browser.party import challenge
from tests.support.players import FLEET, WATER, eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_first_game_explains_itself_once_and_a_small_board_fills_the_room(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    game = (await lin.do("create", invite="Ada", first="opponent", options={"small_board": True}))[
        "game"
    ]
    await lin.place(FLEET[:3])
    await ada.tap("Accept")
    await ada.sees("The goal: sink their ships")
    await ada.sees("Hide your ships")
    await ada.tap("Ready")
    await ada.sees("Tap a square, and again to fire.")
    await ada.has(".cells button", 49)
    assert (await ada.cell("G7").bounding_box())["width"] >= 45
    await ada.fire("A1")
    await ada.sees("A hit!")
    await lin.do("resign", game=game)

    await ada.tap("Other rules")
    await ada.choose("Named hits")
    await ada.tap("Ask for a rematch")
    await lin.until(lambda: lin.view["rematch"][1])
    await lin.do("rematch", game=game)
    await ada.sees("1–0 · Named hits, Small board")
    await ada.sees("Battleship: drag it")
    await ada.has(".strip .resting")
    await ada.tap("Ready")
    await lin.place(FLEET[:3])
    await lin.sees(phase="battle")
    await lin.fire("G7")
    await ada.reaches_turn(1)
    await ada.has(".strip .resting")
    await ada.fire("A1")
    await ada.has(".strip .resting")


async def test_a_rematch_that_cannot_come_gives_way_to_another_game(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await lin.do("resign", game=await challenge(lin, ada))
    await ada.tap("Rematch")
    await ada.sees("Waiting for Lin to play again.")
    await lin.drop()
    await ada.sees("Lin is offline, and cannot play again now.")
    await ada.tap("Find a game")
    await ada.has(".placing")


async def test_an_arena_result_leads_to_the_next_game_with_one_tap(party):
    ada = await party.phone("Ada")
    lin, bo, cy = [await party.player(name) for name in ("Lin", "Bo", "Cy")]
    code = (await lin.do("tournament", format="arena", duration=3600))["tournament"]
    await lin.do("lobby", follow=True)
    await ada.tap("Enter the arena")
    await lin.until(lambda: lin.lobby and any(it["entrants"] for it in lin.lobby["tournaments"]))
    await lin.do("enter", tournament=code)
    await lin.do("start", tournament=code)
    await ada.has(".placing")
    for player in (bo, cy):
        await player.do("enter", tournament=code)
    await bo.sees(phase="placing")
    game = (await lin.sees(phase="placing"))["game"]
    await lin.do("resign", game=game)

    await ada.sees("You are 1st of 4, with 1 win.")
    await ada.page.locator(".result .primary", has_text="Next game").tap()
    await ada.sees("Stop waiting")
    await lin.do("enter", tournament=code)
    await ada.has('[data-page^="tournament"]')
    await ada.page.evaluate(f"location.hash = 'game/{game}'")
    await ada.has('.result [role="status"]:has-text("0:")')
    await ada.tap("Menu")
    await bo.do("resign", game=bo.view["game"])
    await lin.do("withdraw", tournament=code)
    await bo.do("enter", tournament=code)
    await ada.has(".placing")


async def test_a_review_shows_the_moves_at_once_and_then_opens_on_the_worst(party):
    lin, held = await party.player("Lin"), []

    def hold_the_review(page):
        server = page.connect_to_server()

        def pass_on(frame):
            if json.loads(frame)["type"] == "review":
                held.append(lambda: server.send(frame))
            else:
                server.send(frame)

        page.on_message(pass_on)

    ada = await party.phone("Ada", socket=hold_the_review)
    game = await challenge(lin, ada)
    for turn, cell in enumerate(("E3", "J10", "E2")):
        await ada.fire(cell)
        await lin.sees(turn=2 * turn + 1)
        await lin.fire(WATER[turn])
    await lin.do("resign", game=game)
    await ada.tap("Review")
    await ada.has(".moves li", 6)
    await ada.sees("Lin resigned.")
    await ada.has(".grade", 0)

    (await eventually(lambda: held))[0]()
    review = await lin.do("review", game=game)
    await ada.has('.review[data-graded][data-turn="2"]')
    await ada.has(".study > .board .best-cell", len(review["moves"][2]["best"]))
    figures = await ada.page.locator(".study [data-heat] text").all_text_contents()
    assert {figure[-1] for figure in figures} == {"%"}
    await ada.has(".summary p >> nth=2")
    await ada.tap("Next turn", "Your worst")
    await ada.has('.review[data-turn="2"]')
    own = [turn for turn in review["by_cost"] if turn % 2 == 0]
    for order, turns in (("Your worst first", own), ("Everyone's", review["by_cost"])):
        await ada.tap(order)
        await ada.has(".moves li", len(turns))
        listed = await ada.page.locator(".moves small").all_text_contents()
        assert listed == [str(turn + 1) for turn in turns]

    await ada.tap("Rematch")
    await lin.do("rematch", game=game)
    await ada.has(".placing")
