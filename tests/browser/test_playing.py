"""Placing and firing by touch and by keyboard."""

import pytest

from tests.browser.party import beat_terminal, challenge, fleet_cells
from tests.support.players import CELLS, FLEET, SHIP_CELLS, WATER

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHIPS = ("Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer")
EAVESDROP = """() => {
  window.cues = new Set();
  navigator.vibrate = () => cues.add("vibration");
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    cues.add("sound");
    start.call(this, when);
  };
}"""


async def test_a_game_is_played_to_a_win_against_a_terminal(party):
    ada, lin = await party.phone("Ada"), await party.terminal("Lin")
    await ada.tap("New game")
    await ada.choose("Salvo", "Small board")
    await ada.tap("Wait for an opponent")
    lin.type(f"join {await ada.page.locator('.game').get_attribute('data-game')}")
    await lin.hears("Salvo")
    await beat_terminal(ada, lin)
    await ada.sees("You win: Lin's fleet is sunk.")
    await ada.has(".far .board .ship[data-sunk]", 3)
    await ada.tap("Menu", "Every shot so far")
    await ada.has('.sheet .log li:has-text("They fired") >> nth=0')


async def test_ships_are_dragged_tapped_and_turned_into_the_fleet_that_is_sent(party):
    ada = await party.phone("Ada")
    await ada.tap("Find a game")
    first = await fleet_cells(ada)
    await ada.tap("Shuffle")
    assert await fleet_cells(ada) != first

    async def chosen():
        await ada.drawn()
        box = ada.page.locator(".berth")
        x, y, height = [int(await box.get_attribute(name)) // 10 for name in ("x", "y", "height")]
        return CELLS[10 * y + x], "down" if height > 1 else "across"

    # Ships may lie on each other on the way, so each is chosen from the dock first.
    for ship, row in zip(SHIPS, "ACEGA", strict=True):
        await ada.tap(ship)
        for _ in range(1 if (await chosen())[1] == "down" else 2):
            await ada.touch((await chosen())[0])
        await ada.drag((await chosen())[0], "J10", "B5", f"{row}1")
        assert await chosen() == (f"{row}1", "across")
    await ada.sees("The Destroyer overlaps the Carrier.")
    assert await ada.button("Ready").is_disabled()
    await ada.touch("I1")
    await ada.tap("Ready", "Move my ships")
    await ada.has(".dock")
    assert [frame for frame in ada.frames if frame["type"] == "view"][-1]["fleet"] == FLEET


async def test_a_tap_only_aims_and_a_pencil_outlasts_a_reload(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await challenge(lin, ada, rules="advanced-salvo", options={"clock": {"turn": 900}})
    await ada.sees("0 of 5 picked")
    await ada.touch("A1", "J9", "A2", "J9")
    await ada.sees("2 of 5 picked")
    await ada.touch("B1", "B2", "B3", "B4")
    await ada.sees("You have 5 shots")
    assert lin.view["turn"] == 0
    await ada.tap("Fire 5 shots")
    assert (await lin.sees(turn=1))["volleys"][0]["cells"] == ["A1", "A2", "B1", "B2", "B3"]

    await ada.tap("B1, 2 of these 5 hit")
    await ada.has(".same-salvo", 5)
    await ada.tap("Notes")
    await ada.touch("A1", "A2", "B1")
    await ada.sees("Your notes on A1, A2, B1 cannot all be right.")
    await ada.touch("B1")
    await ada.has("[data-ruled-out]", 0)
    await ada.page.reload()
    await ada.has('[aria-label$="noted as a hit"]', 2)


async def test_a_keyboard_plays_and_answers_are_announced(party):
    lin = await party.player("Lin")
    ada = await party.phone("Ada", size=(1366, 700), is_mobile=False)
    game = await challenge(lin, ada, rules="1967")
    for turn, keys in enumerate((["a", "1"], ["a", "1", "0"], ["b", "2", "ArrowDown"])):
        await ada.reaches_turn(2 * turn)
        for key in (*keys, "Enter"):
            await ada.page.keyboard.press(key)
        await lin.sees(turn=2 * turn + 1)
        await lin.fire(WATER[turn])
    for name in ("A1, hit, Carrier", "A10, miss", "C2, hit, Battleship", "D7, open"):
        await ada.has(f'.cells [aria-label="{name}"]')
    await ada.has('[role="log"] >> text="You fired at C2: hit on their Battleship."')

    # Keys that were meant for the battle do nothing to its ending.
    await lin.do("resign", game=game)
    await ada.sees("Lin resigned.")
    for key in ("a", "5", "Enter", "Space"):
        await ada.page.keyboard.press(key)
    await ada.fill("Message", "gg")
    await ada.page.keyboard.press("Enter")
    await lin.until(lambda: lin.frames[-1].get("text") == "gg")
    assert (lin.view["revealed"], lin.view["rematch"]) == ([None, None], [False, False])


async def test_what_was_chosen_is_sent_just_before_the_clock_runs_out(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await ada.hold_the_clock()
    clock = {"clock": {"placement": 600, "turn": 600}}
    await lin.do("create", invite="Ada", first="opponent", rules="salvo", options=clock)
    await lin.place()
    await ada.tap("Accept")
    proposed = await fleet_cells(ada)
    await ada.drag(proposed["Destroyer"][0], proposed["Submarine"][0])
    await ada.sees("The Destroyer overlaps")
    await ada.pass_seconds(599.5)
    await ada.has(".battle")
    await ada.has('.notice:has-text("Destroyer")')
    await ada.touch("C3", "D4")
    await ada.tap("Lobby")
    assert lin.view["turn"] == 0
    await ada.pass_seconds(599.5)
    volley = (await lin.sees(turn=1))["volleys"][0]
    assert (volley["cells"][:2], volley["filled"], volley["timed_out"]) == (["C3", "D4"], 3, False)
    await ada.tap("Back to your game")
    await ada.has(".far .clock-face", 3)
    await ada.has(f'[role="log"] >> text=and at random at {" ".join(volley["cells"][2:])}')
    await lin.fire(*proposed["Carrier"])
    assert lin.view["volleys"][1]["sunk"] == ["Carrier"]


async def test_the_computer_plays_on_chosen_terms_and_gives_hints(party):
    ada = await party.phone("Ada")
    await ada.tap("Play the computer")
    await ada.page.get_by_text("House rules and clocks").tap()
    await ada.choose(
        "Cadet",
        "Shoot again",
        "Destroyer and Patrol Boat",
        "No touching",
        "Russian fleet",
        "Salvo",
        "Me",
    )
    await ada.fill("Seconds a turn", "600")
    await ada.tap("Start", "Ready", "Hint", "Fire 10 shots")
    await ada.reaches_turn(2)
    view = [frame for frame in ada.frames if frame["type"] == "view"][-1]
    assert view["rules"]["house_rules"] == ["no_touching", "russian_fleet"]
    assert (view["players"][1]["computer"], view["clock"]["turn"]) == ("cadet", 600)

    await ada.tap("Menu", "Resign")
    # The guard on the answer outlasts a double tap, which a quicker second Resign would be.
    await ada.page.locator(".sheet .danger").tap(trial=True)
    await ada.tap("Go back")
    await ada.has(".battle")
    await ada.tap("Menu", "Resign")
    await ada.agree()
    await ada.tap("Rematch")
    await ada.sees("0–1")
    await ada.has(".placing")


async def test_a_win_is_claimed_and_a_fleet_shown_only_after_a_question(party):
    party.host("--limit", "absence_seconds=1")
    ada, lin = await party.phone("Ada"), await party.player("Lin")
    await challenge(lin, ada)
    await ada.fire(SHIP_CELLS[0])
    await lin.drop()
    await ada.sees("Lin is offline")
    await ada.tap("Claim the win")
    await ada.agree()
    await ada.sees("Lin was gone too long.")
    await lin.connect()
    await ada.tap("Show them my ships")
    await ada.agree()
    await lin.until(lambda: lin.view["revealed"][1])


async def test_sound_and_vibration_mark_a_turn_until_they_are_muted(party):
    ada, lin = await party.phone("Ada", has_sound=True), await party.player("Lin")
    await challenge(lin, ada, first="me")
    await ada.page.reload()
    await ada.has(".battle")
    await ada.page.evaluate(EAVESDROP)
    # Any touch allows sound again, even one that is no tap.
    await ada.drag("A1", "C3", "E5")

    await lin.fire("J10")
    await ada.page.wait_for_function("() => cues.has('sound') && cues.has('vibration')")
    assert await ada.page.title() == "Your turn · Battleship"

    await ada.tap("Menu", "Sound and vibration: on", "Close")
    await ada.page.evaluate("cues.clear()")
    await ada.fire("J10")
    await lin.fire("J9")
    await ada.reaches_turn(3)
    assert await ada.page.evaluate("[...cues]") == []
