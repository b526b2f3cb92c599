"""A review is mostly worked out during play, within bounds, and nobody hears of it until asked."""

import asyncio

import pytest

from battleship_server.computer import inference
from battleship_server.night.games.jobs import study
from battleship_shared.cells import OCEAN
from tests.support.players import eventually, start_battle


@pytest.fixture
def studied(night, monkeypatch):
    """The turns given to a worker, a range for each job. Only the test makes the server look."""
    jobs = []

    async def run(job, *arguments):
        if job is study:
            _, volleys, start, _ = arguments
            jobs.append(range(start, len(volleys)))
        await asyncio.sleep(0)
        return job(*arguments)

    monkeypatch.setattr(inference, "_REVIEW_EFFORT", 1_000)
    monkeypatch.setattr(night.parts.reviews.workers, "run", run)
    return jobs


async def battle(night, turns, names=("Ada", "Lin")):
    players = await night.seat(*names)
    game = await start_battle(*players)
    for turn in range(turns):
        await players[turn % 2].fire(str(OCEAN[turn // 2]))
    return game, *players


async def look(night, times):
    for _ in range(times):
        await night.parts.reviews.study_ahead()


async def test_only_the_last_turns_are_left_for_after_the_game(night, studied):
    game, ada, lin = await battle(night, turns=18)
    heard = len(ada.frames), len(lin.frames)
    await look(night, 2)
    assert studied == [range(8), range(8, 16)]
    assert (len(ada.frames), len(lin.frames)) == heard
    assert await ada.refused("review", game=game) == "wrong_phase"

    await lin.do("resign", game=game)
    mine, theirs = await asyncio.gather(ada.do("review", game=game), lin.do("review", game=game))
    assert studied[2:] == [range(16, 18)]
    assert len(mine["heat"]) == 18 and mine["heat"] == theirs["heat"]


async def test_a_game_that_was_not_studied_ahead_gets_the_same_review(night, studied):
    reviewed = []
    for looks, names in ((0, ("Ada", "Lin")), (2, ("Kim", "Max"))):
        game, player, _ = await battle(night, turns=18, names=names)
        await look(night, looks)
        await player.do("resign", game=game)
        review = await player.do("review", game=game)
        reviewed.append([review[fact] for fact in ("heat", "graph", "moves")])
    assert studied == [range(8), range(8, 16), range(16, 18)] * 2
    assert reviewed[0] == reviewed[1]


async def test_a_game_is_left_alone_until_it_has_lasted_from_one_look_to_the_next(night, studied):
    await battle(night, turns=8)
    await look(night, 1)
    assert studied == []
    await look(night, 1)
    assert studied == [range(8)]


async def test_studying_ahead_gives_way_to_a_review_that_was_asked_for(night, studied):
    await battle(night, turns=8)
    game, kim, _ = await battle(night, turns=2, names=("Kim", "Max"))
    await kim.do("resign", game=game)
    await asyncio.gather(kim.do("review", game=game), look(night, 2))
    assert studied == [range(2)]


async def test_the_server_looks_by_itself_once_a_game_is_under_way(night, studied, monkeypatch):
    monkeypatch.setattr("battleship_server.night.night._STUDY_SECONDS", 0)
    async with night.parts.running():
        await battle(night, turns=8)
        await eventually(lambda: studied == [range(8)])
