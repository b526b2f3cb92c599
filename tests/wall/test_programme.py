"""What the wall puts on its stage, and what it says there."""

import time
from dataclasses import replace

import pytest

from battleship_shared.guidance import Notice
from battleship_shared.lobby import NightAward, Omitted, Present, SshDoor
from battleship_shared.rules import make_rules
from battleship_shared.view import HeadStart
from battleship_shared.volley import Volley
from tests.wall.scripted import battle, knockout, standings, wait

pytestmark = pytest.mark.asyncio(loop_scope="session")

EIGHT = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


async def test_an_old_podium_takes_turns_with_the_welcome_and_the_newest_champion_stays(scripted):
    wall, script = scripted
    newer = knockout(EIGHT, 3, finished_at=time.time() - 600)
    older = replace(knockout(EIGHT[::-1], 3, finished_at=time.time() - 900), tournament="CUP0")
    undated = replace(older, tournament="OLD", finished_at=None)
    award = NightAward("fewest-shots", "Fewest shots", "Bo", "41 shots against Cy", "GAME")
    await script.show(tournaments=(older, newer, undated), awards=(award,))
    seen = {}
    for _ in range(4):
        shown = await wall.shows(champion="Ada")
        seen[shown["stage"]] = shown["podium"]
        assert "41 shots against Cy" in await wall.page.inner_text("body")
        await wall.next_turn()
    assert seen == {"welcome": [], "podium": [["Ada"], ["Ed"], ["Cy", "Gus"]]}


async def test_a_wait_says_who_why_and_for_how_long_and_a_pause_stops_its_count(scripted):
    wall, script = scripted
    waits = wait("Ada", "Bo"), wait("Cy", "Di", 5, None)
    tournaments = (knockout(EIGHT, waits=waits),)
    pause = Notice(
        id="paused", kind="paused", style="banner", text="The host has paused the night."
    )
    timed = battle("GAME", time_left=30, paused=True)
    await script.show(timed, tournaments=tournaments, paused=True, notices=(pause,))
    await wall.next_turn()
    frozen = [
        "Bo is waiting for Ada, who is offline.1:15 so far. They forfeit in 0:45",
        "Di is waiting for Cy, who is offline.0:05 so far",
    ]
    await wall.shows(notices=frozen)
    assert await wall.page.inner_text("[data-clock]") == "0:30"

    await script.show(replace(timed, paused=False), tournaments=tournaments)
    await wall.next_turn()
    shown = await wall.read()
    assert "0:35" >= shown["notices"][0][-4:] > "0:00"
    assert await wall.page.inner_text("[data-clock]") <= "0:20"


async def test_the_legend_lists_only_the_marks_of_the_rules_on_show(scripted):
    wall, script = scripted
    legend = wall.page.locator("#legend li")
    await script.show(battle("GAME"))
    assert await legend.all_text_contents() == ["Miss", "Hit", "Sunk", "Last shot"]
    counted = Volley(0, ("A1", "A2"), 1, None, None, (), brief="1 of 2 hit")
    await script.show(battle("GAME", rules=make_rules("advanced-salvo"), volleys=(counted,)))
    assert await legend.all_text_contents() == ["2Hits in its salvo", "Last shot"]
    assert await wall.page.text_content("[data-answer]") == "1 of 2 hit"


async def test_a_small_board_fills_its_card_and_a_head_start_is_shown(scripted):
    wall, script = scripted
    sea = wall.page.locator(".waters .sea").first
    await script.show(battle("GAME"))
    usual = await sea.bounding_box()

    small = make_rules("classic", ["small_board"])
    lead = {"head_start": HeadStart(1, 2), "extra_turn": True, "status": "Lin's extra turn"}
    await script.show(battle("GAME", rules=small, **lead))
    await wall.game("GAME", status="Lin's extra turn")
    assert await sea.bounding_box() == pytest.approx(usual, abs=1)
    assert await wall.page.locator(".waters .coordinates text").count() == 4 * 7
    assert await wall.page.locator(".card h3").all_text_contents() == ["Ada", "LinHead start"]
    await wall.check_legible()


async def test_the_screen_is_kept_on_and_a_click_is_asked_for_only_where_it_is_needed(scripted):
    wall, _ = scripted
    page = wall.page
    await page.add_init_script("WakeLock.prototype.request = async () => { window.held = true; }")
    await page.reload()
    await wall.shows(link="live")
    assert await page.evaluate("window.held")
    assert await page.text_content("#paging") == ""

    await page.add_init_script("delete Navigator.prototype.wakeLock")
    await page.reload()
    await page.get_by_text("Click to keep this screen on").click()
    await page.wait_for_selector("#paging:empty", state="attached")


async def test_a_result_is_on_every_page_of_a_busy_night(scripted):
    wall, script = scripted
    live = [battle(f"G{number}") for number in range(8)]
    await script.show(*live)
    ended = battle("G7", phase="over", winner=0, status="Ada wins", to_move=None)
    await script.show(*live[:7], ended)
    shown = await wall.until(lambda shown: "G7" in shown["games"])
    assert (len(shown["games"]), shown["games"]["G7"]["status"]) == (4, "Ada wins")


async def test_a_crowded_lobby_says_how_much_was_left_out_and_how_to_use_ssh(scripted):
    wall, script = scripted
    door = SshDoor("ssh -p 9022 NAME@192.168.1.20", "SHA256:abc")
    omitted = Omitted(players=312, tables=40, standings=99, games=500)
    night = {"players": (Present("Ada", None),), "standings": standings(EIGHT), "omitted": omitted}
    await script.show(**night, ssh=door)
    text = await wall.page.inner_text("body")
    for words in ("and 312 more", "and 40 more", "and 99 more", door.command):
        assert words in text
    assert door.fingerprint not in text

    await script.show(battle("GAME"), **night)
    text = await wall.page.inner_text("body")
    assert "Showing 1 of 501 games" in text


async def test_a_game_that_stands_still_leaves_the_stage_until_it_stirs(scripted):
    wall, script = scripted
    await script.show(battle("GAME"))
    await wall.shows(stage="games")
    await wall.page.clock.fast_forward("05:01")
    await wall.shows(stage="welcome")
    await script.show(battle("GAME", turn=2))
    await wall.shows(stage="games")
