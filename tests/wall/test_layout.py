"""Whatever the night holds, the wall can be read from a sofa."""

from dataclasses import replace

import pytest

from battleship_shared.guidance import Notice
from battleship_shared.lobby import NightAward, Omitted, Pairing, Present, SshDoor, Table
from battleship_shared.messages import Callout, Picks, Reaction
from battleship_shared.rules import make_rules
from battleship_shared.volley import Volley
from tests.support.wall import PHONE, TELEVISION
from tests.wall.scripted import (
    CLASSIC,
    arena,
    battle,
    knockout,
    rung,
    standings,
    team_battle,
    wait,
    won,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

WIDEST = [f"{'W' * 18}{number:02}" for number in range(64)]
SALVO = {
    "rules": make_rules("advanced-salvo", ["russian_fleet", "no_touching"]),
    "volleys": (Volley(0, ("A1", "J10", "E5"), 2, None, None, (), brief=f"{WIDEST[0]} hit"),),
    "time_left": 60,
}
BANNERS = (
    Notice(id="paused", kind="paused", text="The host has paused the games.", style="banner"),
    Notice(id="1", kind="announcement", text="Pizza is here! " * 20, style="banner"),
)


async def each_scene(script, names, **extras):
    """Shows each in turn, and gives the stage that it should have."""
    games = [battle(f"G{n:03}", names[2 * n : 2 * n + 2], **SALVO) for n in range(16)]
    detail = f"41 shots against {names[1]}"
    awards = tuple(NightAward(k, "Longest run of hits", names[0], detail, "G") for k in "abc")
    night = extras | {
        "badges": {name: number for number, name in enumerate(names)},
        "players": tuple(Present(name, None) for name in names),
        "tables": tuple(Table("WXYZ", "waiting", CLASSIC, None, (n,), None, None) for n in names),
        "standings": standings(names[:20]),
        "ssh": SshDoor("ssh -p 9022 NAME@192.168.100.200", "SHA256:abc"),
    }
    teams = team_battle("TEAM", names, names[:2], **SALVO)
    busy = arena(names, waits=(wait(*names[:2]),), queue=tuple(names[:3]))
    resigned = won(games[0], game="OVER", reason="resigned", ending=f"{detail}. {detail}.")
    scenes = (
        ("welcome", (), ()),
        ("muster", (replace(teams, phase="waiting"),), ()),
        ("battle", (teams,), ()),
        ("battle", (teams, *games[:2]), ()),
        ("battle", (won(teams),), ()),
        ("battle", games[:1], ()),
        ("battle", (resigned,), ()),
        ("battle", games, (busy,)),
        ("battle", games[:3], (knockout(names[:32]),)),
        ("tournament", (), (knockout(names[:16], 1),)),
        ("welcome", (), (arena(names, started=False),)),
        ("finalists", (), (knockout(names[:2], started=False, final=True),)),
        ("tournament", (), (busy,)),
    )
    for stage, views, tournaments in scenes:
        await script.show(*views, tournaments=tournaments, **night)
        await script.tell(
            Picks(game="TEAM", counts=({"A2": 100}, {}), ready=(9, 9), awaited=(9, 9))
        )
        yield stage

    text = f"{names[0]} beat {names[1]} on hits, when time was up."
    decided = (Pairing(1, tuple(names[:2]), winner=names[0], outcome="bell", text=text),) * 9
    tiebreak = f"Ahead of {names[1]}: sank a fleet in fewer shots"
    table = tuple(replace(row, tiebreak=tiebreak) for row in busy.table)
    alone, shared = [(name,) for name in names[:3]], [names[:9], (), names[9:18]]
    for ago, podium in ((1, alone), (4, alone), (25, alone), (25, shared), (50, alone)):
        ended = rung(names, *podium, pairings=decided, awards=awards, table=table)
        await script.ends(ended, ago=ago, **night)
        yield "ceremony"


@pytest.mark.parametrize("notices", [(), BANNERS], ids=["plain", "under banners"])
async def test_all_text_is_large_whole_and_clear_of_the_edges(scripted_wall, notices):
    wall, script = await scripted_wall(viewport=TELEVISION)
    ruling = f"The host gave {WIDEST[0]} the win against {WIDEST[1]}."
    await script.tell(Callout(kind="ruling", text=ruling, name=WIDEST[0]))
    await script.tell(Reaction(name=WIDEST[0], emoji="🎉"))
    async for stage in each_scene(script, WIDEST, notices=notices, omitted=Omitted(players=99)):
        shown = await wall.read()
        assert shown["stage"] == stage
        await wall.check_legible()
        teams_have_won = shown["games"].get("TEAM", {}).get("winner")
        is_celebration = teams_have_won or shown["step"] not in (None, "podium")
        assert await wall.page.locator(".qr").count() == (not is_celebration)


async def test_a_phone_has_the_standings_on_its_first_screen_and_no_sideways_scroll(scripted_wall):
    wall, script = await scripted_wall(viewport=PHONE)
    async for _ in each_scene(script, WIDEST):
        assert await wall.page.evaluate("document.body.scrollWidth") == PHONE["width"]
    leader = await wall.page.locator("[data-list] [data-player]").first.bounding_box()
    assert leader["y"] + leader["height"] < PHONE["height"]


async def test_a_right_to_left_name_does_not_turn_its_sentence_round(scripted_wall):
    wall, script = await scripted_wall()
    name = "\u2068نور\u2069"
    await script.show(team_battle("TEAM", ["Ada"], status=f"{name}'s turn"))
    await script.tell(Callout(kind="arrival", text=f"{name} has arrived!", name="نور"))
    name_then_words = """(node) => [1, 7].map((at) => {
      const range = document.createRange();
      range.setStart(node.firstChild, at);
      range.setEnd(node.firstChild, at + 1);
      return range.getBoundingClientRect().x;
    })"""
    for sentence in ("[data-status] text", ".ticker span"):
        first, second = await wall.page.locator(sentence).evaluate(name_then_words)
        assert first < second
