"""Past nights, a player's own record, results as files, and forgetting someone."""

import asyncio
import csv
import io
import subprocess
import sys

import httpx
import pytest

from tests.support.patience import PATIENCE
from tests.support.players import play_out, start_battle, start_tournament


@pytest.fixture
async def host(start_server, arrive):
    server = start_server()
    return await arrive(server, None, host_key=server.host_key)


async def beats(winner, loser, times=1):
    for _ in range(times):
        await loser.do("resign", game=await start_battle(winner, loser))


def scores(rows):
    return [(row["name"], row["wins"], row["losses"]) for row in rows]


async def test_a_past_night_keeps_its_champion_standings_awards_and_games(host, arrive):
    ada, lin = await arrive(host.server, "Ada"), await arrive(host.server, "Lin")
    code = await start_tournament([ada, lin])
    await asyncio.gather(ada.sees(tournament=code), lin.sees(tournament=code))
    game = (await play_out(ada, lin))["game"]
    await host.do("lobby", follow=True)
    await host.until(lambda: host.lobby["tournaments"][0]["over"])
    for _ in range(2):
        await host.do("new_night")
    await beats(lin, ada)

    nights = (await ada.do("nights"))["nights"]
    assert [(it["night"], it["title"], it["is_tonight"]) for it in nights] == [
        (3, "Lin led, with 1 win", True),
        (1, "Champion: Ada", False),
    ]
    assert (await ada.do("nights", before=3))["nights"] == nights[1:]
    past = await ada.do("standings", night=1)
    assert scores(past["standings"]) == [("Ada", 1, 0), ("Lin", 0, 1)]
    assert past["tournaments"] == [
        {"tournament": code, "title": "Knockout", "status": "Won by Ada"}
    ]
    assert past["awards"][0]["game"] == game
    assert [it["game"] for it in (await ada.do("games", night=1))["games"]] == [game]


async def test_all_time_puts_two_wins_and_no_loss_above_three_wins_and_five(host, arrive):
    ada, lin, max_ = [await arrive(host.server, name) for name in ("Ada", "Lin", "Max")]
    await beats(ada, lin, 2)
    await beats(lin, max_, 3)
    await beats(max_, lin, 3)
    ever = await ada.do("standings", span="all-time")
    assert scores(ever["standings"]) == [("Ada", 2, 0), ("Max", 3, 3), ("Lin", 3, 5)]
    assert "wins minus losses" in ever["ranked_by"]
    record = (await lin.do("record"))["record"]
    assert scores([record, *record["against"]]) == [("Lin", 3, 5), ("Max", 3, 3), ("Ada", 0, 2)]


async def test_results_leave_as_the_same_files_by_http_and_by_command(host, arrive, tmp_path):
    names = ["=1+1", "@SUM(A1)", "007", "March 3", 'Zoë; "Z", 李', "Marcus"]
    first, *others = [await arrive(host.server, name) for name in names]
    for other in others:
        await beats(first, other)
    await host.do("new_night")

    async with httpx.AsyncClient(
        base_url=f"{host.server.url}/api/", trust_env=False, timeout=PATIENCE
    ) as client:
        tonight = (await client.get("games.csv")).content
        files = {
            name: (await client.get(name, params={"span": "all-time"})).content
            for name in ("games.csv", "standings.csv")
        }
    assert tonight.count(b"\n") == 1 and tonight.startswith(b"\xef\xbb\xbf")
    games = list(csv.DictReader(io.StringIO(files["games.csv"].decode("utf-8-sig"))))
    assert {(game["winner"], game["ending"]) for game in games} == {("'=1+1", "resigned")}
    assert [game["player_2"] for game in games] == [f"'{it}" for it in names[1:4]] + names[4:]

    command = [sys.executable, "-m", "battleship_server", "--data", host.server.data, "--export"]
    for folder in (tmp_path / "running", tmp_path / "stopped"):
        await asyncio.to_thread(subprocess.check_output, [*command, folder])
        assert {file.name: file.read_bytes() for file in folder.iterdir()} == files
        host.server.kill()


@pytest.mark.parametrize("by_the_host", [True, False])
async def test_someone_forgotten_is_gone_from_the_file_and_their_name_is_free(
    host, arrive, by_the_host
):
    server = host.server
    ada, lin = await arrive(server, "Quetzal"), await arrive(server, "Lin")
    await beats(ada, lin)
    await ada.do("rename", name="Xanthippe")
    game = await start_battle(ada, lin)
    await ada.do("chat", game=game, text="My secret plan")
    await start_tournament([ada, lin])
    assert await lin.refused("forget", name="Xanthippe") == "not_host"

    await (host if by_the_host else ada).do("forget", name="xanthippe")
    await ada.socket.wait_closed()
    stored = b"".join(path.read_bytes() for path in server.data.glob("battleship.db*")).lower()
    assert [it for it in (b"quetzal", b"xanthippe", b"secret plan", b"lin") if it in stored] == [
        b"lin"
    ]
    await lin.until(lambda: lin.views[game]["players"][0]["name"] == "a former player")

    server.restart()
    await lin.connect()
    (row,) = (await lin.do("standings"))["standings"]
    assert scores([row, *row["against"]]) == [("Lin", 1, 1), ("a former player", 1, 1)]
    assert (await ada.connect())["code"] == "forgotten"
    assert (await arrive(server, "Xanthippe")).frames[0]["game"] is None
