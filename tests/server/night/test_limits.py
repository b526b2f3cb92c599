"""Past each limit the refusal is plain, and room that is freed can be used again."""

import asyncio

import pytest

from battleship_server.config import Limits
from battleship_shared.errors import Refusal
from tests.support.players import start_battle


@pytest.mark.parametrize(
    ("limit", "create"), [("games", {}), ("tables", {}), ("computer_games", {"opponent": "cadet"})]
)
async def test_games_tables_and_computer_games_are_limited(night, limit, create):
    night.open(**{limit: 1})
    ada, lin = await night.seat("Ada", "Lin")
    game = (await ada.do("create", **create))["game"]
    assert await lin.refused("create", **create) == "limit_reached"
    await ada.do("resign", game=game)
    await lin.do("create", **create)


async def test_tournaments_are_limited(night):
    night.open(tournaments=1)
    (ada,) = await night.seat("Ada")
    code = (await ada.do("tournament", format="knockout"))["tournament"]
    assert await ada.refused("tournament", format="knockout") == "limit_reached"
    await ada.do("call_off", tournament=code)
    await ada.do("tournament", format="knockout")


async def test_no_guest_takes_every_tournament_and_the_host_can_always_open_one(night):
    night.open(tournaments=4)
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    answers = [
        await it.send("tournament", format="knockout") for it in [ada] * 4 + [lin, lin, host]
    ]
    assert [it["type"] for it in answers] == ["ok", "ok", "ok", "error", "ok", "error", "ok"]


@pytest.mark.parametrize(("answer", "tries"), [("decline", 1), ("resign", 3)])
async def test_a_challenger_who_is_declined_or_keeps_asking_waits_a_minute(night, answer, tries):
    ada, lin, _ = await night.seat("Ada", "Lin", "Max")
    for _ in range(tries):
        game = (await ada.do("create", invite="Lin"))["game"]
        await (lin if answer == "decline" else ada).do(answer, game=game)
    await night.passes(59)
    assert await ada.refused("create", invite="Lin") == "too_soon"
    await ada.do("create", invite="Max")
    await night.passes(1)
    await ada.do("create", invite="Lin")


async def test_new_names_are_limited_for_the_night_but_known_ones_always_return(night):
    night.open(players=1)
    (host,) = await night.seat("Host")
    with pytest.raises(Refusal, match="No more players"):
        await night.seat("Lin")
    await host.connect()
    await host.do("new_night")
    await night.seat("Lin")


async def test_reviews_in_progress_are_limited_and_a_dropped_one_frees_its_place(
    night, monkeypatch
):
    night.open(reviews=1)
    monkeypatch.setattr(night.parts.reviews.workers, "run", lambda *_: asyncio.Future())
    ada, lin = await night.seat("Ada", "Lin")
    game = await start_battle(ada, lin)
    await ada.fire("A1")
    await ada.do("resign", game=game)
    for player, other in ((ada, lin), (lin, ada)):
        review = asyncio.create_task(player.send("review", game=game))
        await player.until(lambda player=player: player.frames[-1]["type"] == "progress")
        assert await other.refused("review", game=game) == "limit_reached"
        review.cancel()
        await asyncio.wait([review])


def test_the_defaults_admit_2500_connections_and_1200_games():
    limits = Limits()
    assert min(limits.connections, limits.players) >= 2500
    assert min(limits.games, limits.tables) >= 1200
