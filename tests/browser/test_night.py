"""A whole night from a phone: tournaments, notices, chat and the review."""

import json
from dataclasses import asdict

import pytest

from battleship_shared.guidance import Notice
from tests.browser.party import challenge
from tests.support.players import play_out, start_battle

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_practice_game_gives_way_to_a_tournament_with_one_tap(party):
    host, lin, cy = await party.the_host(), await party.player("Lin"), await party.player("Cy")
    code = (await host.do("tournament", format="round-robin", options={"clock": {}}))["tournament"]
    ada = await party.phone("Ada")
    await ada.enter_tournament()
    await ada.tap("Lobby", "Play the computer", "Start", "Ready")
    await ada.has(".battle")
    await lin.do("enter", tournament=code)
    await host.do("start", tournament=code)
    await ada.sees("Your tournament game against Lin is ready.")

    late = await party.phone("Bo")
    await late.tap("See the")
    await late.has(".rounds")
    await late.has('button:text-matches("Organise|Host controls|Void")', 0)
    await late.sees("Ada is playing the computer")
    await ada.tap("Play it")
    await ada.has(f'.placing[data-game="{(await lin.sees(phase="placing"))["game"]}"]')
    await late.page.locator(".page").get_by_role("button", name="late").tap()
    await late.agree()
    await late.sees("You have 2 games left")

    await host.do("substitute", tournament=code, name="Lin", by=cy.name)
    await late.sees("Cy is playing for Lin.")
    await ada.has(f'.placing[data-game="{(await cy.sees(phase="placing"))["game"]}"]')
    await ada.tap("Menu", "Leave the tournament")
    await ada.agree()
    await ada.sees("Defeat")


async def test_the_host_and_other_players_reach_a_phone_in_mid_battle(party):
    host, lin = await party.the_host(), await party.player("<b>Lin</b>")
    ada = await party.phone("Ada")
    game = await challenge(lin, ada, options={"clock": {"turn": 900}})
    await host.do("pause")
    await host.do("announce", text="<img src=x> Pizza!")
    await ada.sees("The host has stopped the clocks.")
    stopped_at = await ada.page.locator(".clock").inner_text()
    await ada.page.reload()
    await ada.sees("Host: <img src=x> Pizza!")
    await ada.tap("Dismiss")
    await ada.has(".notice", 1)
    await ada.page.reload()
    await ada.sees("The host has stopped the clocks.")
    await ada.has(".battle")
    await ada.has(".notice", 1)
    await lin.do("chat", game=game, text="<i>hello</i>")
    await ada.sees("<b>Lin</b>: <i>hello</i>")

    await ada.tap("Chat")
    await ada.fill("Message", "x" * 301)
    await ada.tap("Send")
    await ada.sees("300")
    assert await ada.page.locator(".sheet input").input_value() == "x" * 301
    await ada.tap("Close")
    assert await ada.page.locator(".clock").inner_text() == stopped_at
    await ada.fire("A1")
    await lin.do("resign", game=game)

    await ada.tap("Review")
    await lin.do("rematch", game=game)
    await ada.sees("<b>Lin</b> wants a rematch.")
    await ada.tap("Lobby", "Find a game", "Menu", "Cancel the game")
    await ada.agree()
    await ada.sees("<b>Lin</b> wants a rematch.")
    await ada.tap("Accept the rematch")
    await ada.has(".placing")


async def test_a_game_is_watched_and_then_reviewed(party):
    lin, cy, fan = await party.player("Lin"), await party.player("Cy"), await party.phone("Fan")
    game = await start_battle(lin, cy)
    await fan.tap("Watch", "Watch Lin against Cy")
    await fan.sees("Lin's turn")
    await play_out(lin, cy)
    await fan.sees("Lin wins: Cy's fleet is sunk.")
    await cy.do("reveal", game=game)
    review = await lin.do("review", game=game)
    await fan.tap("Lobby", "Watch", "Show finished games", "Review Lin beat Cy")

    async def is_at(turn):
        await fan.has(f'.review[data-turn="{turn}"]')
        await fan.sees(review["moves"][turn]["note"])

    await is_at(review["turning_point"])
    await fan.page.locator(".graph").tap(position={"x": 1, "y": 20})
    await is_at(0)
    await fan.tap("Next mistake")
    await is_at(next(move["turn"] for move in review["moves"][1:] if move["mistake"]))
    await fan.page.locator(".moves button").nth(6).tap()
    await is_at(6)
    await fan.page.keyboard.press("t")
    await is_at(review["turning_point"])

    words = {"sound": "good", "wasted": "no ship could be there"}
    grades = await fan.page.locator(".moves .grade").all_inner_texts()
    assert grades == [words.get(move["grade"], move["grade"]) for move in review["moves"]]
    await fan.sees(review["accuracy"][1]["verdict"])
    await fan.has(".fleets .board", 2)


async def test_a_new_kind_of_notice_and_action_needs_no_code_and_a_double_tap_acts_once(party):
    command = {"type": "chat", "text": "Me!"}
    action = {
        "kind": "volunteer",
        "title": "Volunteer",
        "warning": "It is hard.",
        "command": command,
    }
    notice = asdict(Notice(id="raffle", kind="raffle", text="Who will draw the raffle?"))
    offers = [action, {**action, "kind": "wave", "title": "Wave", "warning": None}]
    sent = []

    def with_a_raffle(page):
        def add_notice(text):
            frame = json.loads(text)
            if frame["type"] == "lobby":
                frame["notices"].append({**notice, "actions": offers})
            page.send(json.dumps(frame))

        server = page.connect_to_server()
        server.on_message(add_notice)
        page.on_message(lambda text: sent.append(json.loads(text)) or server.send(text))

    ada = await party.phone("Ada", socket=with_a_raffle)
    await ada.sees("Who will draw the raffle?")
    await ada.tap("Volunteer", "Go back")
    await ada.button("Wave").evaluate("(button) => { button.click(); button.click(); }")
    await ada.has(".line")
    await ada.tap("Volunteer")
    await ada.sees("It is hard.")
    assert [it["type"] for it in sent].count("chat") == 1
    await ada.agree()
    await ada.has(".line", 2)


async def test_news_waits_on_other_pages_but_is_dismissed_by_the_page_that_shows_it(party):
    host, lin, ada = await party.the_host(), await party.player("Lin"), await party.phone("Ada")
    game = await challenge(lin, ada)
    await ada.tap("Lobby")
    await host.do("award", game=game, name="Lin")
    await ada.page.reload()
    await ada.sees("Your game against Lin is over.")
    await ada.tap("The game")
    await ada.sees("Defeat")
    await ada.tap("Lobby")
    await ada.page.reload()
    await ada.sees("Here now")
    await ada.has(".notice", 0)


async def test_a_question_does_not_outlive_the_phase_that_it_was_asked_in(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await lin.do("create", invite="Ada")
    await ada.tap("Accept", "Ready", "Menu", "Cancel the game")
    await ada.sees("Nobody wins or loses.")
    await lin.place()
    await ada.has(".battle")
    await ada.has(".sheet", 0)
