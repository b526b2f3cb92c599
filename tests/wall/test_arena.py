"""The wall runs the room: an arena's countdown, table and bell, and the calls to play."""

import time
from dataclasses import replace

import pytest

from battleship_shared.guidance import Notice
from battleship_shared.lobby import Placing, Substitution
from battleship_shared.view import Bell
from tests.support.players import start_battle
from tests.wall.scripted import arena, battle, knockout, round_robin, rung, wait

pytestmark = pytest.mark.asyncio(loop_scope="session")

FOUR = ["Ada", "Bo", "Cy", "Di"]


async def test_the_countdown_runs_stops_in_a_pause_warns_and_never_shows_zero(scripted):
    wall, script = scripted
    await script.show(tournaments=(arena(FOUR, time_left=1800, paused=True),))
    await wall.next_turn()
    await wall.shows(countdown="30:00", queue=["Cy"])

    await script.show(tournaments=(arena(FOUR, time_left=1800),))
    await wall.next_turn()
    assert "25:00" < (await wall.read())["countdown"] <= "29:50"
    assert "Last minutes" not in await wall.page.text_content("#countdown")

    ending = arena(FOUR, time_left=5, waits=(wait("Ada", "Bo", time_left=5),))
    await script.show(battle("GAME", time_left=5), tournaments=(ending,))
    assert "Last minutes" in await wall.page.text_content("#countdown")
    await wall.next_turn()
    await wall.shows(countdown="Time!", stage="games")
    assert "0:00" not in await wall.page.inner_text("body")


async def test_the_last_games_are_called_and_show_the_hits_that_will_decide_them(scripted):
    wall, script = scripted
    bell = Bell(why="bell", text="", time_left=60, hits=(7, 5), near=True)
    ending = arena(FOUR, time_left=60, last_games=True, queue=())
    await script.show(battle("GAME", bell=bell), tournaments=(ending,))
    assert "Last games" in await wall.page.text_content("#countdown")
    assert await wall.page.locator(".card h3").all_text_contents() == ["AdaHits: 7", "LinHits: 5"]
    await wall.check_legible()


async def test_a_table_gives_each_rows_place_tiebreak_state_and_note(scripted):
    wall, script = scripted
    table = (
        Placing("Ada", 2, 0, place=1, tiebreak="Ahead of Bo: beat them", state="playing"),
        Placing("Bo", 2, 0, place=2, state="waiting"),
        Placing("Cy", 1, 2, place=3, note="in for Ed"),
        Placing("Di", 0, 3, place=4, state="withdrawn"),
    )
    await script.show(battle("GAME"), tournaments=(round_robin(FOUR, table=table),))
    shown = await wall.shows(stage="games", countdown=None)
    assert shown["rows"] == [
        ["1", "Ada", "Ahead of Bo: beat them", "playing", "2 – 0"],
        ["2", "Bo", "waiting", "2 – 0"],
        ["3", "Cy", "in for Ed", "1 – 2"],
        ["4", "Di", "withdrawn", "0 – 3"],
    ]


async def test_a_tree_marks_who_withdrew_and_who_is_a_substitute(scripted):
    wall, script = scripted
    changed = knockout(FOUR, withdrawn=("Bo",), substitutions=(Substitution("Ed", "Cy"),))
    await script.show(tournaments=(changed,))
    entrants = await wall.page.locator(".pairing [data-player]").all_text_contents()
    assert entrants == ["Ada", "Boleft", "Cysub", "Di"]


async def test_the_bell_brings_the_podium_at_once_with_shared_places_or_nobody(scripted):
    wall, script = scripted
    just_now = {"finished_at": time.time() + 3600}
    shared = rung(FOUR, ("Ada", "Bo"), (), ("Cy",), **just_now)
    await script.show(battle("GAME"), tournaments=(shared,))
    for _ in range(2):
        shown = await wall.read()
        assert (shown["podium"], shown["countdown"]) == ([["Ada", "Bo"], ["Cy"]], None)
        await wall.next_turn()
    assert await wall.page.locator("#honours b").all_text_contents() == ["Ada", "Bo"]

    await script.show(tournaments=(rung(FOUR, **just_now),))
    await wall.shows(stage="podium", podium=[], champion=None)
    assert "Over, with no champion" in await wall.page.inner_text("#podium")

    await script.show(battle("NEXT"), tournaments=(replace(shared, finished_at=1),))
    await wall.shows(stage="games")


async def test_neither_an_announcement_nor_news_hides_the_call_to_play(scripted):
    wall, script = scripted
    call = wait("Ada", "Bo")
    news = tuple(Notice(id=str(n), kind="opened", text=f"News {n}") for n in range(5))
    cup = knockout(FOUR, waits=(call,))
    await script.show(tournaments=(cup,), notices=news, announcement="Pizza! " * 42)
    for _ in range(2):
        assert (await wall.read())["notices"][0].startswith(call.text)
        await wall.check_legible()
        await wall.next_turn()


async def test_finished_and_all_time_stay_live(start_server, arrive, windows):
    server = start_server()
    ada, lin = await arrive(server, "Ada", host_key=server.host_key), await arrive(server, "Lin")
    wall = await windows.wall(server, viewport={"width": 800, "height": 600})
    await lin.do("resign", game=await start_battle(ada, lin))
    await wall.shows(past=["Finished", "Ada beat Lin by resignation"])

    await ada.do("new_night")
    order = (await ada.do("standings", span="all-time"))["ranked_by"]
    await wall.shows(past=["All time", "1Ada1 – 0", "2Lin0 – 1", order])
    await ada.do("resign", game=await start_battle(ada, lin))
    shown = await wall.until(lambda shown: "1Lin1 – 1" in shown["past"])
    assert shown["past"][:3] == ["Finished", "Lin beat Ada by resignation", "All time"]

    await ada.do("forget", name="Lin")
    await wall.until(lambda shown: "Lin" not in str(shown))
