"""Two dozen games, with players dropping at random and the server killed eight times."""

import asyncio
from contextlib import suppress
from random import Random

import pytest
from websockets.exceptions import WebSocketException

from tests.support.players import FLEET, SHIP_CELLS, WATER

TABLES, GAMES_EACH, KILLS = 8, 3, 8
GAMES = TABLES * GAMES_EACH
RULES = ["classic", "1967", "salvo", "advanced-salvo"]
LOST = ConnectionError, WebSocketException


async def insist(player, rng, type, **fields):
    """Send a command until it is answered, as a real client does. It must never be refused."""
    if rng.random() < 0.02:
        asyncio.get_running_loop().call_later(rng.random() / 200, player.socket.transport.abort)
    while True:
        with suppress(*LOST):
            return await player.do(type, **fields)
        with suppress(*LOST):
            await player.connect()


async def play_series(seats, rng, finished):
    game = seats[0].view["game"]
    for _ in range(GAMES_EACH):
        for player in seats:
            await insist(player, rng, "place", game=game, fleet=FLEET)
        orders = [rng.sample(SHIP_CELLS + WATER[:3], 20) + WATER[3:] for _ in seats]
        while (view := player.views[game])["phase"] != "over":
            player, order = seats[view["to_move"]], orders[view["to_move"]]
            cells = [order.pop(0) for _ in range(view["shots"])]
            await insist(player, rng, "fire", game=game, turn=view["turn"], cells=cells)
        finished.put_nowait(game)
        # A request lapses if the other asks while its asker is away, so it can take a few goes.
        while not all(player.views[game]["next"] for player in seats):
            for player in seats:
                await insist(player, rng, "rematch", game=game)
                await insist(player, rng, "watch", game=game)
        game = player.views[game]["next"]


def facts(volleys):
    """Without the words, which are written for each viewer."""
    return [{**volley, "text": "", "brief": ""} for volley in volleys]


@pytest.mark.timeout(600)
async def test_every_answer_stays_in_the_record_and_every_game_finishes(start_server, arrive):
    server, finished, games = start_server(), asyncio.Queue(), []
    tables = [[await arrive(server), await arrive(server)] for _ in range(TABLES)]
    for number, (one, other) in enumerate(tables):
        await other.do("join", game=(await one.do("create", rules=RULES[number % 4]))["game"])

    async with asyncio.TaskGroup() as group:
        for seed, seats in enumerate(tables):
            group.create_task(play_series(seats, Random(seed), finished))
        for _ in range(KILLS):
            games += [await finished.get() for _ in range(GAMES // KILLS)]
            server.port = 0
            server.restart()

    auditor = await arrive(server, None)
    for game in games:
        await auditor.do("watch", game=game)
    assert [view["reason"] for view in auditor.views.values()] == ["fleet sunk"] * GAMES
    for frame in (frame for seats in tables for player in seats for frame in player.frames):
        if frame.get("volleys"):
            record = auditor.views[frame["game"]]["volleys"]
            assert facts(record[frame["since"] : frame["turn"]]) == facts(frame["volleys"])
    assert sum(row["wins"] for row in (await auditor.do("standings"))["standings"]) == GAMES
