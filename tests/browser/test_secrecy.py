"""A phone learns no more of a fleet than the answers tell."""

import json

import pytest

from tests.browser.party import fleet_cells
from tests.server.test_secrecy import AMBIGUOUS, TWINS
from tests.support.players import CELLS

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_twin_fleets_give_the_same_frames_and_the_same_picture(party):
    ada, lin = await party.phone("Ada"), await party.player("Lin")

    async def learnt_of(hidden):
        earlier = len(ada.frames)
        game = (await lin.do("create", invite="Ada", first="opponent"))["game"]
        await lin.place(hidden)
        await ada.tap("Accept")
        own = [cell for hull in (await fleet_cells(ada)).values() for cell in hull]
        await ada.tap("Ready")
        for turn, cell in enumerate(AMBIGUOUS[:7]):
            await ada.fire(cell)
            await lin.sees(turn=2 * turn + 1)
            await lin.fire(*lin.next_cells([cell for cell in CELLS if cell not in own]))
        await lin.do("resign", game=game)
        await ada.sees("Lin resigned.")

        # The phone's own fleet is drawn at random, and the shots that miss it follow from that.
        # As it leaves the earlier game's page, it may also be sent that game once more.
        views = [
            frame | {"fleet": None, "volleys": [v for v in frame["volleys"] if v["by"] == 1]}
            for frame in ada.frames[earlier:]
            if frame["type"] == "view" and frame["game"] == game
        ]
        others = [frame for frame in ada.frames[earlier:] if frame["type"] != "view"]
        assert "direction" not in json.dumps(others)
        picture = await ada.page.locator(".far").inner_html()
        return json.dumps(views).replace(game, "*"), picture, await ada.marks()

    one, other = [await learnt_of(twin) for twin in TWINS]
    assert one == other
    # The Cruiser has sunk on C3, but which of its neighbours it covered stays in doubt.
    in_doubt = dict.fromkeys(["C1", "C2", "C4", "C5"], "hit")
    assert one[2] == in_doubt | dict.fromkeys(["C3", "I1", "I2"], "sunk")
