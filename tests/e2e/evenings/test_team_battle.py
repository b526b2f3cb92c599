"""Phones and a terminal fight a team battle on the wall, through all that a real one brings."""

import pytest

from tests.support.players import CELLS

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALL_BOARD = [cell for cell in CELLS if cell[0] <= "G" and int(cell[1:]) <= 7]
RED, BLUE = 0, 1


def likeliest(view):
    """The next volley: beside a hit where it can be, and otherwise on every other square."""
    own = [volley for volley in view["volleys"] if volley["by"] == view["to_move"]]
    marks = {c: m for volley in own for c, m in zip(volley["cells"], volley["marks"], strict=True)}
    hits = [CELLS.index(cell) for cell, mark in marks.items() if mark == "hit"]

    def rank(cell):
        is_beside_a_hit = any(abs(CELLS.index(cell) - hit) in (1, 10) for hit in hits)
        return not is_beside_a_hit, SMALL_BOARD.index(cell) % 2

    shots = view["teams"][view["to_move"]]["shots"]
    return sorted((cell for cell in SMALL_BOARD if cell not in marks), key=rank)[:shots]


async def sees_picks(wall, game, team, picks):
    """A team's picks glow on the other's ocean."""
    await wall.until(lambda shown: shown["games"][game]["seats"][1 - team]["picks"] == picks)


async def sees_crews(wall, game, red, blue):
    await wall.until(
        lambda shown: [seat["crew"] for seat in shown["games"][game]["seats"]] == [red, blue]
    )


async def test_a_team_battle_goes_through_a_kill_a_latecomer_and_a_leaver_to_its_result(
    start_server, arrive, terminal, phone, windows
):
    server = start_server("--limit", "volley_seconds=0")
    bo, di = await arrive(server, "Bo"), await arrive(server, "Di")
    options = {"small_board": True, "clock": {}}
    game = (await bo.do("create", teams=True, first="me", options=options))["game"]
    await di.do("join", game=game)
    tia = terminal("join", server.address, "--name", "Tia")
    wall = await windows.wall(server)
    await tia.shows("▸ Join the team battle")
    await tia.chooses("Enter", "YOU ARE IN RED")
    cy = await phone(server, "Cy", "Find a game")
    await wall.shows(stage="muster", teams={"Red": ["Bo", "Tia"], "Blue": ["Di", "Cy"]})

    # Both teams pick at once.
    await bo.do("begin", game=game)
    await tia.shows("Picks 0/3")
    tia.type("a1 a2")
    await cy.touch("G7", "G6")
    await sees_picks(wall, game, RED, {"A1": 1, "A2": 1})
    await sees_picks(wall, game, BLUE, {"G7": 1, "G6": 1})

    server.kill()
    await wall.shows(link="offline")
    server.start()
    await bo.connect()
    await di.connect()
    await di.do("pick", game=game, cells=["G7"])
    await sees_picks(wall, game, BLUE, {"G7": 2, "G6": 1})
    await sees_picks(wall, game, RED, {"A1": 1, "A2": 1})
    tia.type("a3")
    await bo.do("pick", game=game, cells=["A1", "A2", "B1"])
    volley = (await bo.sees(turn=1))["volleys"][0]
    callers = dict(zip(volley["cells"], volley["callers"], strict=True))
    assert (callers["A1"], callers["A2"]) == ("Tia", "Tia")
    struck = (await wall.game(game, turn=1, to_move="Blue"))["seats"][BLUE]
    assert struck["marks"].keys() == set(volley["cells"])
    await sees_picks(wall, game, RED, {})

    # Cy goes home, and Ada comes late and takes that place.
    await cy.tap("Menu", "Leave the team")
    await sees_crews(wall, game, ["Bo", "Tia"], ["Di"])
    await sees_picks(wall, game, BLUE, {"G7": 1})
    ada = await phone(server, "Ada", "Find a game")
    await sees_crews(wall, game, ["Bo", "Tia"], ["Di", "Ada"])
    await ada.touch("D4")
    await sees_picks(wall, game, BLUE, {"G7": 1, "D4": 1})

    # The terminal and the phone fight it out.
    await ada.touch("D4")
    await sees_picks(wall, game, BLUE, {"G7": 1})
    for player in (bo, di):
        await player.do("leave", game=game)
    await bo.do("watch", game=game)
    while (view := bo.view)["phase"] != "over":
        if view["to_move"] == RED:
            await tia.shows("YOUR TEAM'S TURN +Picks 0/")
            tia.type(" ".join(likeliest(view)))
        else:
            await ada.reaches_turn(view["turn"])
            await ada.touch(*likeliest(view))
        await bo.until(lambda view=view: bo.view["turn"] > view["turn"])

    await wall.game(game, phase="over", winner=view["teams"][view["winner"]]["name"])
    await wall.shows(gunners=[[it["name"], it["points"]] for it in view["gunners"] if it["points"]])
    assert await wall.page.locator(".ocean .ship").count() == 6
    await tia.shows("VICTORY" if view["winner"] == RED else "DEFEAT")
    await ada.has(f'.gunners li:has-text("{view["gunners"][0]["name"]}")')
