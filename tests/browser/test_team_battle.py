"""A team battle on a phone: opening one, joining one, picking, and the result."""

import pytest

from tests.browser.phones import LASTING_MOMENTS
from tests.support.players import CELLS, eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALL_BOARD = [cell for cell in CELLS if cell[0] <= "G" and int(cell[1:]) <= 7]


def counts(player):
    """What the teams have picked, as this player last heard."""
    heard = [frame["counts"] for frame in player.frames if frame["type"] == "picks"]
    return heard[-1] if heard else [{}, {}]


async def test_a_tap_is_a_pick_which_the_team_sees_and_which_outlasts_a_crash(party):
    party.host("--limit", "volley_seconds=0")
    ada, bo, cy = await party.phone("Ada"), await party.player("Bo"), await party.player("Cy")
    await ada.tap("Team battle")
    game = await ada.page.locator(".gathering").get_attribute("data-game")
    await bo.do("join", game=game, seat=0)
    await cy.do("join", game=game, seat=1)
    await ada.has('.team[data-team="red"] li', 2)
    host = await party.the_host()
    await host.do("pause")
    await ada.tap("Start")

    await ada.has('.team-battle[data-team="red"]')
    await ada.has(".far .ship:not(.ship-icon)", 0)
    await ada.touch("A1", "A2", "A3", "A2")
    await ada.sees("Tap 3 more")
    await bo.do("pick", game=game, cells=["A1", "J10"])
    await ada.has('[data-vote="A1"]:has-text("2")')
    await ada.has('.cells [aria-label="J10, picked by 1"]')

    party.server.restart()
    await bo.connect()
    await bo.until(lambda: counts(bo)[0] == {"A1": 1, "A3": 1})
    await ada.touch("B1", "B2", "B3", "B4")
    await bo.until(lambda: set(counts(bo)[0]) == {"A3", "B1", "B2", "B3", "B4"})

    await cy.connect()
    await host.connect()
    await host.do("resume")
    # These can sink no ship, which would cost Red a shot if Blue fired first.
    await cy.do("pick", game=game, cells=CELLS[:10:2])
    await bo.do("pick", game=game, cells=CELLS[-5:])
    await ada.has(".far [data-mark]", 5)
    await ada.has(".crosshair, .vote, .toast", 0)


async def test_a_newcomer_is_picking_after_one_tap_and_scores_by_calling_a_hit(party):
    party.host("--limit", "volley_seconds=0")
    bo, cy = await party.player("Bo"), await party.player("Cy")
    terms = {"rules": "classic", "options": {"small_board": True, "clock": {}}}
    game = (await bo.do("create", teams=["Owls", "Foxes"], first="me", **terms))["game"]
    await cy.do("join", game=game)
    await bo.do("begin", game=game)
    ada = await party.phone(script=LASTING_MOMENTS)
    await ada.sign_in("Ada", "Find a game")
    await ada.has(".team-battle")
    await ada.tap("Menu", "Change to Foxes")
    await ada.has('.team-battle[data-team="blue"]')
    await ada.has(".sheet", 0)

    # Ada is Foxes' only gunner until she has called a hit.
    await cy.do("leave", game=game)
    await bo.do("watch", game=game)
    for turn, cell in enumerate(SMALL_BOARD[::2]):
        await bo.do("pick", game=game, cells=[SMALL_BOARD[turn]])
        await ada.touch(cell)
        if (await bo.sees(turn=2 * turn + 2))["volleys"][-1]["hits"]:
            break
        await ada.reaches_turn(2 * turn + 2)
    await ada.has('.ribbon:has-text("You called a hit!")')
    await ada.has('.far .shell[data-hit] >> text="Ada"')
    await ada.has('.points b:text-is("1")')

    await ada.page.goto("about:blank")
    await cy.do("join", game=game, seat=1)
    while bo.view["phase"] != "over":
        turn, mover = bo.view["turn"], (bo, cy)[bo.view["to_move"]]
        await mover.sees(turn=turn)
        await mover.do("pick", game=game, cells=mover.next_cells(SMALL_BOARD))
        await bo.until(lambda turn=turn: bo.view["turn"] > turn)
    await ada.page.goto(f"{party.server.url}/play#game/{game}")
    await ada.has('.gunners li:has-text("Ada"):has-text("1 hit")')
    await ada.has(".frame .ship", 6)
    await ada.tap("Play again")
    await ada.has('.team-battle[data-team="blue"][data-turn="0"]')


async def test_a_battle_against_the_computer_is_set_up_and_played_by_keyboard(party):
    ada = await party.phone("Ada")
    await ada.tap("Set up a team battle")
    await ada.choose("Everyone against the computer", "Small board")
    await ada.tap("Let people join", "Start")
    await ada.has(".team-battle .cells button", 49)
    for key in ("c", "3", "ArrowRight", "Enter"):
        await ada.page.keyboard.press(key)
    assert (await eventually(lambda: ada.commands("pick")))[0]["cells"] == ["C4"]
    await ada.tap("Menu", "Leave the team")
    await ada.has(".lobby")
    await ada.has('button:has-text("Back to your game")', 0)
