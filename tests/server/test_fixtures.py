"""What each release stored and said. Later ones may add to it, so these files never change."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from battleship_server.storage.schema import FORMAT
from tests.support.players import Player, play_out

FIXTURES = Path(__file__).parents[1] / "fixtures"


def within(found, expected):
    """`found`, less the fields that `expected` does not mention."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: within(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return [within(*pair) for pair in zip(found, expected, strict=True)]
    return found


def lines_of(name):
    return (FIXTURES / name).read_text(encoding="utf-8").splitlines()


async def test_a_stored_night_still_opens_and_its_games_go_on(start_server, arrive, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FIXTURES / "database-1.db", tmp_path / "old" / "battleship.db")
    server, players = start_server(data=tmp_path / "old"), {}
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


async def test_format_1_is_migrated_with_nothing_lost(start_server, arrive, tmp_path):
    (tmp_path / "old").mkdir()
    path = shutil.copy(FIXTURES / "database-1.db", tmp_path / "old" / "battleship.db")
    with closing(sqlite3.connect(path)) as db:
        (bracket,) = [json.loads(text) for (text,) in db.execute("SELECT bracket FROM tournaments")]
        columns = {
            table: [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            for table in ("server", "games", "moves", "results", "chat")
        }
        columns["players"] = ["key", "name", "night", "removed", "released_until"]
        queries = [f"SELECT {', '.join(names)} FROM {table}" for table, names in columns.items()]
        before = [sorted(db.execute(query), key=repr) for query in queries]
    assert all(before[:4])

    server = start_server(data=tmp_path / "old")
    wall = await arrive(server, None)
    migrated = (await wall.do("bracket", tournament=bracket["tournament"]))["bracket"]
    assert within(migrated, bracket) == bracket
    awards = (await wall.do("standings"))["awards"]
    assert [award["kind"] for award in awards] == ["fewest-shots", "closest-game"]
    with closing(sqlite3.connect(path)) as db:
        assert [sorted(db.execute(query), key=repr) for query in queries] == before
        assert db.execute("PRAGMA user_version").fetchone() == (FORMAT,)


async def test_a_night_stored_in_format_2_still_opens_and_goes_on(start_server, arrive, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(FIXTURES / "database-2.db", tmp_path / "old" / "battleship.db")
    server, players = start_server(data=tmp_path / "old"), {}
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
            await guest.until(lambda guest=guest, index=index: len(guest.frames) > index)
            found, unread[name] = guest.frames[index], index + 1
            for key in ("game", "next", "tournament"):
                if str(frame.get(key)).startswith("$"):
                    codes[frame[key]] = frame[key] = found[key]
            assert within(found, frame) == frame
    for guest in guests.values():
        await guest.drop()
