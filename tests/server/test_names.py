"""Changing a name, and moving a seat to another device, through real sockets."""

import asyncio
import sqlite3
from contextlib import closing

from tests.support.players import Player, play_out, start_battle, start_tournament


def names(view):
    return [player["name"] for player in view["players"]]


async def hello(server, **fields):
    player = Player(server, **fields)
    answer = await player.connect()
    await player.drop()
    return answer


async def test_seat_results_brackets_and_chat_follow_a_rename_in_mid_game(start_server, arrive):
    server = start_server()
    ada, lin = await arrive(server, 'A"da'), await arrive(server, "Lin")
    earlier = await start_battle(ada, lin)
    await ada.do("resign", game=earlier)
    code = await start_tournament([ada, lin])
    await ada.sees(tournament=code)
    await ada.do("chat", game=ada.view["game"], text="oops")
    assert (await ada.do("rename", name=" Zoë "))["name"] == "Zoë"
    await lin.until(lambda: "Zoë" in names(lin.views[ada.view["game"]]))

    server.restart()
    assert (await ada.connect())["name"] == "Zoë"
    await lin.connect()
    await play_out(ada, lin)
    histories = [f["lines"] for f in lin.frames if f["type"] == "chat_history"]
    assert [line["name"] for lines in histories for line in lines] == ["Zoë"] * 2
    await lin.do("lobby", follow=True)
    await lin.until(lambda: lin.lobby["tournaments"][0]["champion"] == "Zoë")
    assert lin.lobby["tournaments"][0]["organiser"] == "Zoë"
    assert [(row["name"], row["wins"], row["losses"]) for row in lin.lobby["standings"]] == [
        ("Zoë", 1, 1),
        ("Lin", 1, 1),
    ]
    await lin.do("watch", game=earlier)
    assert names(lin.views[earlier]) == ["Zoë", "Lin"]

    newcomer = await arrive(server, 'A"da')
    assert (newcomer.view, await newcomer.refused("reveal", game=earlier)) == (
        None,
        "not_your_game",
    )


async def test_a_rename_is_checked_like_any_name(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    assert await ada.refused("rename", name=lin.name.lower()) == "name_taken"
    assert await ada.refused("rename", name="Bob (CPU)") == "bad_name"
    assert await (await arrive(shared_server, None)).refused("rename", name="X") == "name_required"
    for _ in range(2):
        assert (await ada.do("rename", name=ada.name.lower()))["name"] == ada.name.lower()


async def test_a_challenge_follows_a_rename(start_server, arrive):
    server = start_server()
    ada, lin = await arrive(server, "Ada"), await arrive(server, "Lin")
    game = (await ada.do("create", invite="Lin"))["game"]
    await lin.do("rename", name="Lynn")
    await ada.sees(invited="Lynn")
    server.restart()
    await lin.connect()
    await lin.do("join", game=game)


async def test_renames_racing_a_game_leave_one_record(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    game = await start_battle(ada, lin)
    playing = asyncio.create_task(play_out(ada, lin))
    number = 0
    while not playing.done():
        number += 1
        await lin.do("rename", name=f"{lin.name}-{number}")
    (past,) = [past for past in (await ada.do("games"))["games"] if past["game"] == game]
    assert past["players"] == [ada.name, f"{lin.name}-{number}"]


async def test_a_link_moves_a_seat_once_and_the_first_device_still_works(start_server, arrive):
    server = start_server()
    ada, lin = await arrive(server, "Ada"), await arrive(server, "Lin")
    game = await start_battle(ada, lin)
    link = (await ada.do("link"))["link"]
    server.restart()

    phone = await arrive(server, "Whoever", link=f" {link.lower()} ")
    assert (phone.frames[0]["name"], phone.view["game"], phone.view["you"]) == ("Ada", game, 0)
    assert phone.frames[0]["token"] == phone.hello["token"] != ada.hello["token"]
    assert (await phone.connect())["name"] == "Ada", "a lost welcome can be asked for again"
    assert (await hello(server, name="Thief", link=link))["code"] == "bad_link"
    assert (await ada.connect())["name"] == "Ada"
    assert (await hello(server, token=phone.hello["token"]))["name"] == "Ada"
    assert link.encode() not in b"".join(f.read_bytes() for f in server.data.glob("battleship.db*"))


async def test_a_link_never_takes_over_another_players_token(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    link = (await ada.do("link"))["link"]
    welcome = await hello(shared_server, token=lin.hello["token"], link=link)
    assert (welcome["name"], welcome["token"] != lin.hello["token"]) == (ada.name, True)
    assert (await lin.connect())["name"] == lin.name


async def test_a_link_runs_out_and_guesses_are_rationed(start_server, arrive):
    server = start_server()
    link = (await (await arrive(server)).do("link"))["link"]
    with closing(sqlite3.connect(server.data / "battleship.db")) as db, db:
        db.execute("UPDATE links SET expires_at = expires_at - 600")
    codes = [(await hello(server, name=f"Guess {n}", link=link))["code"] for n in range(20)]
    assert (codes[:10], codes[-5:].count("rate_limited") >= 3) == (["bad_link"] * 10, True)


async def test_a_link_does_not_replace_the_password(start_server, arrive):
    server = start_server("--password", "sesame")
    ada = await arrive(server, "Ada", password="sesame")
    link = (await ada.do("link"))["link"]
    assert (await hello(server, link=link))["code"] == "wrong_password"
    assert (await hello(server, link=link, password="sesame"))["name"] == "Ada"


async def test_a_seated_player_gets_back_in_when_the_server_is_full(start_server, arrive):
    server = start_server("--limit", "connections=3")
    ada, lin, idle = [await arrive(server) for _ in range(3)]
    game = await start_battle(ada, lin)
    assert (await hello(server, token=idle.hello["token"]))["code"] == "limit_reached"
    assert (await ada.connect())["game"] == game
