"""What each release stored and said. Later ones may add to it, so these files never change."""

import json
import re
import shutil
import sqlite3
from ast import literal_eval
from contextlib import closing
from pathlib import Path

import pytest

from battleship_server.storage.schema import FORMAT
from tests.support.players import CELLS, Player, play_out

FIXTURES = Path(__file__).parents[1] / "fixtures"


def within(found, expected):
    """`found`, less the fields that `expected` does not mention."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: within(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return [within(*pair) for pair in zip(found, expected, strict=True)]
    return found


def lines_of(name):
    """With computers as format 4 renamed them."""
    text = (FIXTURES / name).read_text(encoding="utf-8")
    return text.replace("(CPU)", "(computer)").splitlines()


async def test_a_stored_night_still_opens_and_its_games_go_on(start_server, arrive, tmp_path):
    server, players = start_server(data=old_database(tmp_path, 1).parent), {}
    for view in map(json.loads, lines_of("database-1.views.jsonl")):
        name = view["players"][view["you"]]["name"]
        players[name] = await arrive(server, name, token=f"token-of-{name}")
        assert within(players[name].view, view) == view
    await play_out(players["Ada"], players["Lin"])
    await play_out(players["Max"], players["Zoë"])
    await players["Kim"].do("lobby", follow=True)
    await players["Kim"].until(lambda: players["Kim"].lobby["tournaments"][0]["champion"] == "Max")
    wins = {row["name"]: row["wins"] for row in players["Kim"].lobby["standings"]}
    assert wins == {"Ada": 2, "Max": 1, "Lin": 0, "Zoë": 0, "Kim": 0}


def old_database(tmp_path, format, *statements):
    (tmp_path / "old").mkdir()
    path = shutil.copy(FIXTURES / f"database-{format}.db", tmp_path / "old" / "battleship.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for statement in statements:
            db.execute(*([statement] if isinstance(statement, str) else statement))
    return path


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


@pytest.mark.parametrize("format", [1, 2])
async def test_an_earlier_format_is_migrated_with_nothing_lost(
    start_server, arrive, tmp_path, format
):
    path = old_database(tmp_path, format)
    name = "(SELECT name FROM players WHERE id = {})".format
    results = "SELECT game, night, ended_at, rules, turns, reason, shots, {}, {}, {} FROM results"
    queries = {
        "SELECT identity, night FROM server": None,
        "SELECT code, over FROM games": None,
        "SELECT * FROM moves WHERE move NOT LIKE '%sit%'": None,
        "SELECT name, night, removed FROM players WHERE night": None,
        "SELECT * FROM chat": f"SELECT id, game, night, {name('player')}, text FROM chat",
        results.format("player0", "player1", "winner"): results.format(
            name("player0"), name("player1"), name("winner")
        ),
    }
    before = [rows(path, query) for query in queries]
    before = literal_eval(repr(before).replace("(CPU)", "(computer)"))
    brackets = [json.loads(text) for (text,) in rows(path, "SELECT bracket FROM tournaments")]
    assert all(before)

    server = start_server(data=path.parent)
    wall = await arrive(server, None)
    assert [rows(path, now or query) for query, now in queries.items()] == before
    for bracket in brackets:
        migrated = (await wall.do("bracket", tournament=bracket["tournament"]))["bracket"]
        assert within(migrated, bracket) == bracket
    for code, _ in before[1]:
        await wall.do("watch", game=code)
    awards = [award["kind"] for award in (await wall.do("standings"))["awards"]]
    assert awards == ["fewest-shots", *["longest-run"] * (format - 1), "closest-game"]
    assert rows(path, "PRAGMA user_version") == [(FORMAT,)]
    assert "Upgrading the database" in server.log


async def test_stored_names_that_now_look_alike_both_keep_their_games(
    start_server, arrive, tmp_path
):
    statements = [
        (f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (spell(new), spell(old)))
        for old, new in (("Ada", "O'Neil"), ("Lin", "O’Neil"))
        for table, columns, spell in (
            ("players", ["key"], str.lower),
            ("tokens", ["player"], str.lower),
            ("players", ["name"], str),
            ("results", ["player0", "player1", "winner"], str),
        )
        for column in columns
    ]
    server = start_server(data=old_database(tmp_path, 2, *statements).parent)
    one, other = [await arrive(server, None, token=f"token-of-{it}") for it in ("Ada", "Lin")]
    scores = [(row["name"], row["wins"]) for row in (await one.do("standings"))["standings"]]
    assert scores == [("O'Neil", 1), ("O’Neil", 0)]
    game = (await one.do("create", invite="O’Neil"))["game"]
    await other.do("join", game=game)
    assert [player["name"] for player in other.view["players"]] == ["O'Neil", "O’Neil"]


async def test_feats_that_an_award_erased_in_format_2_come_back(start_server, arrive, tmp_path):
    award = '{"winner":0,"reason":"forfeit","detail":"awarded","resigned":null,"kind":"end"}'
    path = old_database(
        tmp_path,
        2,
        ("INSERT INTO moves VALUES ('XKHK', 99, ?)", (award,)),
        "UPDATE results SET reason = 'forfeit', shots = NULL, margin = NULL WHERE game = 'XKHK'",
    )
    wall = await arrive(start_server(data=path.parent), None)
    (ada, _), games = (await wall.do("standings"))["standings"], (await wall.do("games"))["games"]
    assert (ada["wins"], ada["fewest_shots"], games[0]["reason"]) == (1, 17, "fleet sunk")


async def test_a_night_stored_in_format_2_still_opens_and_goes_on(start_server, arrive, tmp_path):
    server, players = start_server(data=old_database(tmp_path, 2).parent), {}
    for stored in map(json.loads, lines_of("database-2.views.jsonl")):
        player = await arrive(server, None, token=stored["token"])
        players[player.frames[0]["name"]] = player
        assert within(player.view, stored["view"]) == stored["view"]
    assert (await arrive(server, None, token="second-token-of-Ada")).frames[0]["name"] == "Ada"

    host = await arrive(server, None, host_key=server.host_key)
    await host.do("lobby", follow=True)
    (bracket,) = host.lobby["tournaments"]
    assert (host.lobby["paused"], len(host.lobby["awards"])) == (True, 3)
    assert bracket["substitutions"] == [{"name": "Kim", "by": "Zoë"}]
    await play_out(players["Zoë"], players["Max"])
    await host.do("withdraw", tournament=bracket["tournament"], name="Lee")
    await host.until(lambda: host.lobby["tournaments"][0]["champion"] == "Zoë")


async def test_a_night_stored_in_format_3_still_opens_and_goes_on(start_server, arrive, tmp_path):
    server, players = start_server(data=old_database(tmp_path, 3).parent), {}
    for stored in map(json.loads, lines_of("database-3.views.jsonl")):
        player = await arrive(server, None, token=stored["token"])
        players[player.frames[0]["name"]] = player
        await player.until(lambda player=player: player.view)
        assert within(player.view, stored["view"]) == stored["view"]
    assert list(players) == ["Ada", "Lin", "Max", "Zoë"]

    host = await arrive(server, None, token="token-of-a-host")
    assert [night["title"] for night in (await host.do("nights"))["nights"]] == ["Champion: Ada"]
    ever = (await host.do("standings", span="all-time"))["standings"]
    assert [it["name"] for it in ever[1]["against"]] == ["Ada", "a former player"]
    await play_out(players["Lin"], players["Ada"])
    await host.do("lobby", follow=True)
    (arena,) = host.lobby["tournaments"]
    assert 3590 < arena["time_left"] <= 3600 and arena["paused"]
    await host.do("finish", tournament=arena["tournament"])
    await host.until(lambda: host.lobby["tournaments"][0]["champion"] == "Lin")


async def test_a_night_stored_in_format_4_still_opens_and_goes_on(start_server, arrive, tmp_path):
    server = start_server("--limit", "volley_seconds=0", data=old_database(tmp_path, 4).parent)
    players = {}
    for stored in map(json.loads, lines_of("database-4.views.jsonl")):
        player = await arrive(server, None, token=stored["token"])
        players[player.frames[0]["name"]] = player
        await player.until(lambda player=player: player.view)
        assert within(player.view, stored["view"]) == stored["view"]
    ada, lin, max_, zoe, kim = players.values()
    assert (await Player(server, "Gone", token="token-of-Gone").connect())["code"] == "forgotten"
    assert "remembered your fleet" in kim.view["ending"]
    assert [len(it["values"]) for it in (await kim.do("record"))["trends"]] == [2]
    teams, bell, *_ = (await kim.do("games"))["games"]
    assert (teams["players"], bell["reason"]) == (["Sharks", "Whales"], "more hits")

    host = await arrive(server, None, token="token-of-a-host")
    await host.do("resume")
    member = (max_, zoe)[max_.view["to_move"]]
    await member.do("pick", game=member.view["game"], cells=member.next_cells(CELLS))
    assert all((await member.sees(turn=7))["volleys"][-1]["callers"])
    await play_out(lin, ada)
    final = (await host.do("bracket", tournament=lin.view["tournament"]))["bracket"]
    assert (final["final"], final["champion"]) == (True, "Lin")


def news(guest):
    """Its frames, less forecasts and empty chat histories, which release 1.0 did not send."""
    return [it for it in guest.frames if it.get("lines") != [] and it["type"] != "forecast"]


async def test_a_recorded_conversation_still_gets_the_same_answers(start_server):
    """A line is a frame `from` a guest or `to` one. `$1` is the first code given out, and so on."""
    server, guests, unread, codes = start_server(), {}, {}, {}
    for line in lines_of("transcript-1.jsonl"):
        step = json.loads(re.sub(r"\$\d", lambda code: codes.get(code[0], code[0]), line))
        frame, name = step["frame"], step.get("from") or step["to"]
        if frame["type"] == "hello":
            guests[name], unread[name] = Player(server), 0
            guests[name].hello = frame
            await guests[name].connect()
        elif "from" in step:
            await guests[name].socket.send(json.dumps(frame))
        else:
            guest, index = guests[name], unread[name]
            await guest.until(lambda guest=guest, index=index: len(news(guest)) > index)
            found, unread[name] = news(guest)[index], index + 1
            for key in ("game", "next", "tournament"):
                if str(frame.get(key)).startswith("$"):
                    codes[frame[key]] = frame[key] = found[key]
            assert within(found, frame) == frame
    for guest in guests.values():
        await guest.drop()
