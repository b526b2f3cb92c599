"""Game night over real sockets, and through real kills."""

import asyncio

import httpx

from tests.support.players import FLEET, start_battle, start_tournament


def get(server, path):
    return httpx.get(server.url + path, trust_env=False, timeout=30, verify=False)


async def test_the_lobby_follows_the_night_by_itself_and_only_for_followers(shared_server, arrive):
    fan, ada, lin = [await arrive(shared_server, name) for name in (None, "", "")]
    await fan.do("lobby", follow=True)

    async def listed(key, field):
        await fan.until(lambda: field in [entry.get("game") for entry in fan.lobby[key]])

    game = (await ada.do("create"))["game"]
    await listed("tables", game)
    await lin.do("join", game=game)
    await listed("games", game)
    assert {"name": lin.name, "game": game} in fan.lobby["players"]
    await lin.drop()
    await fan.until(lambda: lin.name not in [player["name"] for player in fan.lobby["players"]])
    assert ada.lobby is None


async def test_only_the_host_key_removes_a_player_who_then_stays_out(shared_server, arrive):
    ada, pretender = await arrive(shared_server), await arrive(shared_server, host_key="guess")
    assert await pretender.refused("remove", name=ada.name) == "not_host"
    host = await arrive(shared_server, None, host_key=shared_server.host_key)
    await host.do("remove", name=ada.name)
    await ada.socket.wait_closed()
    assert (ada.socket.close_code, (await ada.connect())["code"]) == (4002, "removed")


async def test_a_clock_runs_by_itself(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    await start_battle(ada, lin, options={"clock": {"turn": 1}})
    await lin.until(lambda: lin.view["volleys"])
    assert lin.view["volleys"][0]["timed_out"]
    await ada.send("resign", game=ada.view["game"])


async def test_a_command_resent_after_a_kill_gets_ok_and_changes_nothing(start_server, arrive):
    server = start_server()
    ada, lin = await arrive(server), await arrive(server)
    identity = get(server, "/health").json()["identity"]
    code = (await ada.do("tournament", format="knockout"))["tournament"]
    game = (await ada.do("create", first="me"))["game"]
    battle = [
        (lin, "join", {}),
        *((player, "place", {"fleet": FLEET}) for player in (ada, lin)),
        (ada, "fire", {"turn": 0, "cells": ["A1"]}),
        (lin, "fire", {"turn": 1, "cells": ["J1"]}),
    ]
    aftermath = [(lin, "resign", {}), (ada, "reveal", {}), (ada, "rematch", {})]
    aftermath += [(lin, "rematch", {}), (ada, "enter", {}), (lin, "enter", {}), (ada, "start", {})]

    async def send_all(commands):
        for player, type, fields in commands:
            await player.do(type, game=game, tournament=code, **fields)
        await ada.do("watch", game=game)
        return ada.view, get(server, f"/api/tournaments/{code}").json()

    for commands in (battle, battle + aftermath):
        before = await send_all(commands)
        server.restart()
        await lin.connect()
        await ada.connect()
        assert await send_all(commands) == before
    assert (ada.view["turn"], ada.view["score"]) == (2, [1, 0])
    health = get(server, "/health").json()
    assert (health["protocol"], health["identity"]) == (1, identity)


async def test_eight_players_finish_a_knockout_through_a_kill_and_a_walk_out(start_server, arrive):
    server = start_server()
    players = [await arrive(server, name) for name in "ABCDEFGH"]
    code = await start_tournament(players)
    for player in players:
        await player.sees(tournament=code)
        await player.place()
    server.restart()
    for player in players:
        assert (await player.connect())["game"] == player.view["game"]
    await players.pop().do("withdraw", tournament=code)

    async def play_until_beaten(player):
        for round in (1, 2, 3):
            await player.until(lambda round=round: len(player.views) >= round)
            end = list(player.views.values())[round - 1]
            if end["phase"] != "over":
                end = await player.play_on()
            if end["winner"] != end["you"]:
                return None
        return player.name

    (champion,) = filter(None, await asyncio.gather(*map(play_until_beaten, players)))
    await players[0].do("lobby", follow=True)
    await players[0].until(lambda: players[0].lobby["tournaments"][0]["champion"])
    assert get(server, f"/api/tournaments/{code.lower()}").json()["champion"] == champion
    standings = get(server, "/api/standings").json()
    assert standings[0] == {"name": champion, "wins": 3, "losses": 0}
    assert {"name": "H", "wins": 0, "losses": 1} in standings


async def test_the_api_answers_for_any_span_and_refuses_what_is_not_there(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    await lin.do("resign", game=await start_battle(ada, lin))
    row = {"name": ada.name, "wins": 1, "losses": 0}
    assert row in get(shared_server, "/api/standings?span=all-time").json()
    assert row not in get(shared_server, "/api/standings?computer=true").json()
    assert get(shared_server, "/api/standings?span=ever").status_code == 422
    for path in ("/api/tournaments/AAAA", "/docs", "/openapi.json"):
        assert get(shared_server, path).status_code == 404
