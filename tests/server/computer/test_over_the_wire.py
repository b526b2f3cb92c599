"""Memory, placing, trends and the forecast, as the players of a real server get them."""

import asyncio

import pytest

from tests.support.players import FLEET, SHIP_CELLS, WATER, start_battle
from tests.support.server import QuickServer

OTHER_FLEET = [{"at": f"B{column}", "direction": "down"} for column in (2, 4, 6, 8, 10)]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = QuickServer(tmp_path_factory.mktemp("computer") / "server").start()
    yield server
    server.kill()
    assert server.log == ""


async def test_admiral_remembers_a_shown_fleet_until_its_owner_is_forgotten(server, arrive):
    ada, fan = await arrive(server, "Ada"), await arrive(server, None)

    async def opening_hits(player, then_shows=False):
        game = (await player.do("create", rules="salvo", opponent="admiral", first="opponent"))[
            "game"
        ]
        await player.place()
        hits = (await player.sees(game=game, turn=1))["volleys"][0]["hits"]
        await player.do("resign", game=game)
        if then_shows:
            await player.do("reveal", game=game)
        return hits

    unshown = [await opening_hits(ada, then_shows=False), await opening_hits(ada, then_shows=True)]
    assert sum(unshown) < 9
    await ada.do("create", rules="salvo", opponent="admiral", first="opponent")
    view = await ada.play_on(WATER)
    assert view["turn"] <= 11
    assert view["ending"].endswith("Admiral remembered your fleet.")
    await fan.do("watch", game=view["game"])
    assert "remembered" not in fan.view["ending"]
    own, fans = [await reader.do("review", game=view["game"]) for reader in (ada, fan)]
    assert ["earlier game" in it["summary"][1][0] for it in (own, fans)] == [True, False]

    await ada.do("forget", name="Ada")
    namesake = await arrive(server, "Ada")
    await namesake.do("create", rules="salvo", opponent="admiral", first="opponent")
    assert "remembered" not in (await namesake.play_on(WATER + SHIP_CELLS))["ending"]


async def test_only_its_owner_hears_how_a_fleet_was_hidden_or_that_it_was_used_before(
    server, arrive
):
    ada, lin, fan = await arrive(server), await arrive(server), await arrive(server, None)
    games = []
    for lins_fleet in (FLEET, OTHER_FLEET):
        games.append(game := (await ada.do("create", first="me"))["game"])
        await lin.do("join", game=game)
        await ada.place(FLEET)
        await lin.place(lins_fleet)
        await ada.sees(phase="battle")
        await ada.fire("J10")
        await ada.do("resign", game=game)

    first, again = [await ada.do("review", game=game) for game in games]
    lins, fans = [await reader.do("review", game=games[1]) for reader in (lin, fan)]
    assert ["used it before" in it["placing"] for it in (first, again, lins)] == [
        False,
        True,
        False,
    ]
    assert "placing" not in fans
    assert again["summary"][0][0].startswith("You had loose aim")
    assert lins["summary"][0][0].startswith(f"{ada.name} had loose aim")
    assert (again["mistakes"], lins["mistakes"], fans["mistakes"]) == ([0], [], [0])


async def test_a_record_shows_aim_and_shots_to_win_over_the_last_games(server, arrive):
    ada, lin = await arrive(server), await arrive(server)
    assert (await ada.do("record"))["trends"] == []
    for misses in (15, 10, 5, 0):
        await start_battle(ada, lin, "salvo")
        await asyncio.gather(
            ada.play_on(WATER[-misses - 1 : -1] + SHIP_CELLS + WATER), lin.play_on(WATER)
        )

    await ada.do("lobby", follow=True)
    revision = (await ada.until(lambda: ada.lobby))["revision"]
    [shots] = (await ada.do("record"))["trends"]
    assert shots == {
        "title": "Shots to win",
        "values": [35, 30, 25, 20],
        "verdict": "Getting better",
    }
    await ada.until(lambda: ada.lobby["revision"] > revision)
    aim, _ = (await ada.do("record"))["trends"]
    last = (await ada.do("review", game=ada.view["game"]))["accuracy"][0]["skill"]
    assert (aim["title"], len(aim["values"]), aim["values"][-1]) == (
        "Aim score",
        4,
        round(100 * last),
    )


async def test_the_featured_games_spectators_get_the_reviews_own_forecast(start_server, arrive):
    server = start_server()
    ada, lin, wall = await arrive(server), await arrive(server), await arrive(server, None)
    game = await start_battle(ada, lin, "salvo")
    await wall.do("watch", game=game)
    await ada.fire(*SHIP_CELLS[-5:])

    def forecasts(guest):
        return [frame for frame in guest.frames if frame["type"] == "forecast"]

    [told] = await wall.until(lambda: forecasts(wall))
    late = await arrive(server, None)
    await late.do("watch", game=game)
    assert await late.until(lambda: forecasts(late)) == [told]
    await lin.do("resign", game=game)
    graph = (await ada.do("review", game=game))["graph"]
    assert (told["game"], told["turn"], told["chance"]) == (game, 1, graph[1])
    assert told["chance"] > 0.8 and forecasts(ada) == forecasts(lin) == []
