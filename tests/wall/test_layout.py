"""Whatever the night holds, the wall can be read from a sofa."""

import time

import pytest

from battleship_shared.lobby import NightAward, Omitted, Present, SshDoor, Table
from battleship_shared.rules import make_rules
from battleship_shared.volley import Volley
from tests.support.wall import PHONE
from tests.wall.scripted import CLASSIC, arena, battle, knockout, round_robin, rung, standings, wait

pytestmark = pytest.mark.asyncio(loop_scope="session")

WIDEST = [f"{'W' * 18}{number:02}" for number in range(64)]
LONG = [f"Alexandra Fitzroy {number:02}" for number in range(64)]
DOOR = SshDoor("ssh -p 9022 NAME@192.168.100.200", "SHA256:" + "x" * 43)
SALVO = {
    "rules": make_rules("advanced-salvo", ["russian_fleet", "no_touching"]),
    "volleys": (Volley(0, ("A1", "J10", "E5"), 2, None, None, ("Battleship",)),),
    "terms": "Advanced Salvo, No touching, Russian fleet, 600 s to place, 600 s a turn",
    "time_left": 600,
}


def nights(names):
    """Each has its games, its lobby, and the stages that it takes in turn."""
    games = [battle(f"G{n:03}", names[2 * n : 2 * n + 2], **SALVO) for n in range(16)]
    fresh = {"finished_at": time.time() + 3600}
    crowd = {
        "players": tuple(Present(name, None) for name in names),
        "tables": tuple(Table("WXYZ", "waiting", CLASSIC, None, (n,), None, None) for n in names),
    }
    for count in (0, 1, 4, 16):
        yield games[:count], crowd, ["games" if count else "welcome"]
    yield [], {**crowd, "tournaments": (round_robin(names, started=False),)}, ["welcome"]
    for size in (8, 16, 32):
        waits = tuple(wait(n, names[9]) for n in names[:3])
        stages = ["games", "tournament"] if size == 32 else ["games"]
        yield games[:2], {"tournaments": (knockout(names[:size], waits=waits),)}, stages
        yield [], {"tournaments": (knockout(names[:size], 2),)}, ["tournament"]
        yield [], {"tournaments": (knockout(names[:size], 5, **fresh),)}, ["podium"]
    yield games[:2], {"tournaments": (round_robin(names[:15], waits=waits),)}, ["games"]
    yield (
        [],
        {"tournaments": (round_robin(names, waits=waits, omitted_pairings=9),)},
        ["tournament"],
    )
    for size in (12, 32):
        yield games[:6], {"tournaments": (arena(names[:size], queue=names[:size]),)}, ["games"]
    yield [], {"tournaments": (arena(names[:12]),)}, ["tournament"]
    for podium in ([names[:12]], [names[:2], [], names[2:12]], []):
        yield [], {"tournaments": (rung(names[:12], *podium, **fresh),)}, ["podium"]


def trimmings(names):
    detail = f"41 shots against {names[1]}"
    return {
        "standings": standings(names),
        "computer_standings": standings(["Admiral (CPU)", names[0]]),
        "awards": tuple(NightAward(k, "Longest run of hits", names[0], detail, "G") for k in "abc"),
        "ssh": DOOR,
    }


async def each_scene(wall, script, names, **extras):
    for games, lobby, stages in nights(names):
        await script.show(*games, **trimmings(names), **lobby, **extras)
        for stage in stages:
            for _ in range(4):
                if (await wall.read())["stage"] == stage:
                    break
                await wall.next_turn()
            await wall.shows(stage=stage)
            yield stage


async def test_no_text_is_under_20_px_or_off_screen_even_with_the_widest_names(scripted):
    wall, script = scripted
    worst = {"announcement": "W" * 300, "paused": True, "omitted": Omitted(312, 40, 0, 1, 99)}
    async for _ in each_scene(wall, script, WIDEST, **worst):
        await wall.check_legible()
        assert await wall.page.locator(".qr:visible").count() == 1


async def test_a_long_name_is_never_cut_while_there_is_room(scripted):
    wall, script = scripted
    async for _ in each_scene(wall, script, LONG):
        cut_short = await wall.check_legible()
        assert cut_short.isdisjoint(LONG)


async def test_a_phone_has_the_standings_on_its_first_screen_and_no_sideways_scroll(scripted):
    wall, script = scripted
    await wall.page.set_viewport_size(PHONE)
    for games, lobby, _ in nights(WIDEST):
        await script.show(*games, **trimmings(WIDEST), **lobby)
        await wall.until(lambda shown, games=games: len(shown["games"]) == len(games))
        assert await wall.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        leader = await wall.page.locator("#standings [data-player]").first.bounding_box()
        assert leader["y"] + leader["height"] < PHONE["height"]
