"""The computer and the review, as a player meets them through the server."""

import asyncio

import psutil
import pytest

from tests.support.players import CELLS, eventually, start_battle, start_tournament
from tests.support.server import Server

RUSSIAN_FLEET = [{"at": row + column, "direction": "across"} for column in "17" for row in "ACEGI"]


async def exchange_fire(player, turns):
    for _ in range(turns):
        await player.sees(to_move=0)
        await player.fire(*player.next_cells(CELLS))
    await player.sees(to_move=0)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("level", "rules", "options"),
    [
        ("cadet", "classic", {}),
        ("captain", "1967", {}),
        ("admiral", "salvo", {}),
        ("cadet", "advanced-salvo", {}),
        ("admiral", "classic", {"russian_fleet": True, "no_touching": True, "shoot_again": True}),
        ("captain", "salvo", {"unnamed_salvo": True}),
    ],
)
async def test_the_computer_takes_its_seat_under_any_rules(
    shared_server, arrive, level, rules, options
):
    """computer/test_levels.py has every level play out every rule set."""
    ada = await arrive(shared_server)
    create = {"rules": rules, "options": options, "opponent": level, "first": "opponent"}
    game = (await ada.do("create", **create))["game"]
    await (ada.place(RUSSIAN_FLEET) if "russian_fleet" in options else ada.place())
    await exchange_fire(ada, 1)
    assert ada.view["volleys"][0]["by"] == 1
    assert (ada.view["players"][1]["computer"], ada.view["revealed"]) == (level, [None, None])
    await ada.do("resign", game=game)
    await ada.until(lambda: ada.view["revealed"][1])
    await ada.do("rematch", game=game)
    assert (ada.view["phase"], ada.view["score"]) == ("placing", [0, 1])


async def test_a_hint_is_a_legal_volley_and_only_for_practice(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    game = await start_battle(ada, lin)
    assert await ada.refused("hint", game=game) == "not_allowed"
    await ada.do("resign", game=game)
    game = (await ada.do("create", rules="salvo", opponent="cadet", first="me"))["game"]
    assert await ada.refused("hint", game=game) == "not_your_turn"
    await ada.place()
    await ada.sees(to_move=0)
    await ada.fire(*(await ada.do("hint", game=game))["cells"])

    code = await start_tournament([lin], computers=["cadet"])
    await lin.sees(tournament=code)
    assert await lin.refused("hint", game=lin.view["game"]) == "not_allowed"
    await lin.do("withdraw", tournament=code)


async def test_one_guest_cannot_queue_up_endless_thinking(shared_server, arrive):
    ada = await arrive(shared_server)
    game = (await ada.do("create", opponent="cadet", first="me"))["game"]
    await ada.place()
    await ada.sees(to_move=0)
    replies = await asyncio.gather(*(ada.send("hint", game=game) for _ in range(50)))
    assert {reply.get("code") for reply in replies} == {None, "limit_reached"}


async def test_computers_play_a_tournament_out_among_themselves(shared_server, arrive):
    ada = await arrive(shared_server)
    code = await start_tournament([ada], computers=["captain", "captain", "cadet"])
    await ada.do("withdraw", tournament=code)
    await ada.do("lobby", follow=True)
    (champion,) = await ada.until(
        lambda: [t for t in ada.lobby["tournaments"] if t["tournament"] == code and t["champion"]]
    )
    assert champion["champion"].endswith("(computer)")
    pairings = (await ada.do("bracket", tournament=code))["bracket"]["pairings"]
    assert [pairing["outcome"] for pairing in pairings].count("played") == 2


async def test_a_review_waits_for_the_end_and_shows_its_progress(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    game = await start_battle(ada, lin)
    await ada.fire("A1")
    await lin.sees(turn=1)
    await lin.fire("E5")
    assert await ada.refused("review", game=game) == "wrong_phase"
    await lin.do("resign", game=game)
    mine, theirs = await asyncio.gather(ada.do("review", game=game), lin.do("review", game=game))
    assert mine["shots"] == theirs["shots"]
    assert [(shot["turn"], shot["cell"]) for shot in mine["shots"]] == [(0, "A1"), (1, "E5")]
    assert [shot["chance"] for shot in mine["shots"]] == pytest.approx([0.08, 0.214], abs=0.03)
    progress = {(f["done"], f["total"]) for f in ada.frames + lin.frames if f["type"] == "progress"}
    assert progress == {(0, 2)}


async def test_a_game_with_no_shots_has_an_empty_review(shared_server, arrive):
    ada = await arrive(shared_server)
    game = (await ada.do("create"))["game"]
    await ada.do("resign", game=game)
    assert (await ada.do("review", game=game))["shots"] == []


async def test_the_computer_outlives_its_workers_and_they_do_not_outlive_the_server(
    start_server, arrive
):
    server = start_server("--bot-delay", "600", kind=Server)
    ada = await arrive(server)
    await ada.do("create", opponent="cadet", first="opponent")
    await ada.place()
    await ada.sees(to_move=1)
    children = psutil.Process(server.process.pid).children(recursive=True)
    assert children
    server.options = []
    server.restart()
    await eventually(lambda: all(map(is_gone, children)))
    await ada.connect()
    await ada.sees(turn=1)

    for child in psutil.Process(server.process.pid).children():
        if "--multiprocessing-fork" in child.cmdline():
            child.kill()
    await exchange_fire(ada, 1)
    assert ada.view["turn"] == 3
