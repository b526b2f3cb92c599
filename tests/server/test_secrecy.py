"""Nobody learns more of a fleet than the answers tell, and a token is never kept or logged."""

import json
import re
import secrets

import httpx
import pytest

from battleship_server.night.games import team_battles
from battleship_shared.cells import parse_cell
from battleship_shared.fleet import Placement
from tests.server.night.conftest import staged
from tests.support.patience import PATIENCE
from tests.support.players import FLEET, SHIP_CELLS, Player, start_battle, start_tournament


def fleet(text):
    directions = {">": "across", "v": "down"}
    return [{"at": ship[:-1], "direction": directions[ship[-1]]} for ship in text.split()]


# Both have the Destroyer on I1 and I2, the Cruiser on C3, and something on all of C1 to C5.
TWINS = fleet("C4> A1> C1> G6> I1>"), fleet("C1v C2v C3> F8v I1>")
WATER = [f"{row}{column}" for row in "JB" for column in range(1, 11)]
# Where hits are not named, the Cruiser sinks in both worlds though it lay on different cells.
AMBIGUOUS = ["C1", "C2", "C4", "C5", "C3", "I1", "I2", *WATER]
TIMES = r'_at": [\d.]+|[\d-]{10} [\d:]{8}|\w+ \d+ \w+ \d{4}, \d\d:\d\d'
COMMON = ["C3", "I1", "I2", *WATER]


async def frames_given_away(server, arrive, hidden, rules, options, order):
    """All that the opponent and a spectator are sent, whatever they try, less codes and names."""
    hider, seeker, fan = await arrive(server), await arrive(server), await arrive(server, None)
    game = (await hider.do("create", rules=rules, options=options, first="opponent"))["game"]
    await hider.place(hidden)
    await fan.do("watch", game=game)
    await seeker.do("join", game=game)
    await seeker.refused("place", game=game, fleet=FLEET[:4])
    await seeker.place()
    for _ in range(2 if "salvo" in rules else 7):
        await seeker.sees(to_move=1)
        await seeker.refused("fire", game=game, turn=seeker.view["turn"], cells=["A1", "A1"])
        await seeker.fire(*seeker.next_cells(order))
        await hider.sees(turn=seeker.view["turn"])
        await hider.fire(*hider.next_cells(SHIP_CELLS))
        await seeker.sees(turn=hider.view["turn"])
    await seeker.connect()
    for command in ("reveal", "review", "hint", "claim", "unready", "rematch", "leave_practice"):
        await seeker.refused(command, game=game)
    await seeker.do("watch", game=game)
    await seeker.do("resign", game=game)
    await seeker.do("reveal", game=game)
    await seeker.connect()
    await fan.do("review", game=game)
    assert any(volley["sunk"] for volley in fan.view["volleys"] if volley["by"] == 1)

    # A forecast comes when a worker is free, so the next test waits for one.
    text = json.dumps([seeker.frames, [it for it in fan.frames if it["type"] != "forecast"]])
    for part in (game, hider.name, seeker.name, seeker.hello["token"]):
        text = text.replace(part, "*")
    await hider.do("reveal", game=game)
    await fan.sees(revealed=[hidden, FLEET])
    return json.loads(text)


@pytest.mark.parametrize(
    ("rules", "options", "order"),
    [
        ("classic", {}, AMBIGUOUS),
        ("1967", {}, COMMON),
        ("salvo", {}, COMMON),
        ("salvo", {"unnamed_salvo": True}, AMBIGUOUS),
        ("advanced-salvo", {}, AMBIGUOUS),
    ],
)
async def test_two_fleets_that_earn_the_same_answers_give_the_same_frames(
    shared_server, arrive, rules, options, order
):
    one, other = [
        await frames_given_away(shared_server, arrive, twin, rules, options, order)
        for twin in TWINS
    ]
    assert one == other


async def test_pauses_brackets_and_awards_are_the_same_for_both_twins(start_server, arrive):
    async def shown_to_the_room(hidden):
        server = start_server()
        hider, seeker = await arrive(server, "Hider"), await arrive(server, "Seeker")
        host = await arrive(server, "Host", host_key=server.host_key)
        game = (await hider.do("create", first="opponent"))["game"]
        await seeker.do("join", game=game)
        await hider.place(hidden)
        await seeker.place()
        for cell in AMBIGUOUS[:7]:
            await seeker.sees(to_move=1)
            await seeker.fire(cell)
            await hider.sees(to_move=0)
            await hider.fire(*hider.next_cells(WATER))
        await host.do("watch", game=game)
        await host.until(lambda: host.frames[-1]["type"] == "forecast")
        for command, fields in (("pause", {}), ("announce", {"text": "Hi"})):
            await host.do(command, **fields)
        await hider.do("rename", name="Hidden")
        await host.do("award", game=game, name="Seeker")
        code = await start_tournament([seeker], organiser=host, computers=["cadet"])
        await host.do("bracket", tournament=code)
        for command in ("standings", "games", "nights", "record"):
            await host.do(command)
        files = [f"{server.url}/api/{name}.csv" for name in ("games", "standings")]
        host.frames += [httpx.get(file, trust_env=False, timeout=PATIENCE).text for file in files]
        await host.do("lobby", follow=True)
        assert host.lobby["awards"][0]["detail"] == "7 in a row"

        # What is featured depends on when a tick fell. The draw is the only other chance in it.
        del host.lobby["featured"]
        text = json.dumps(host.frames[1:]).replace(server.address, "*")
        return re.sub(f"{game}|{code}|Seeker|Cadet .computer.|{TIMES}", "*", text)

    assert await shown_to_the_room(TWINS[0]) == await shown_to_the_room(TWINS[1])


@pytest.mark.parametrize(
    ("rules", "order"), [("classic", AMBIGUOUS), ("salvo", COMMON), ("advanced-salvo", AMBIGUOUS)]
)
async def test_a_team_battles_frames_are_the_same_for_both_twins(
    tmp_path, monkeypatch, rules, order
):
    async def shown_to_the_room(hidden):
        lying = tuple(Placement(parse_cell(it["at"]), it["direction"]) for it in hidden)
        monkeypatch.setattr(team_battles, "random_fleet", lambda *_: lying)
        (folder := tmp_path / hidden[0]["at"]).mkdir()
        async with staged(folder, monkeypatch) as night:
            red, blue, host, wall = room = await night.seat("Ada", "Lin", "Host", None)
            game = (await red.do("create", teams=True, rules=rules, first="me"))["game"]
            await blue.do("join", game=game)
            for viewer in (host, wall):
                await viewer.do("watch", game=game)
            await red.do("begin", game=game)
            await night.passes()
            for _ in range(2 if "salvo" in rules else 7):
                for member in (red, blue):
                    await member.refused("pick", game=game, cells=["A1", "A1"])
                    await member.do("pick", game=game, cells=member.next_cells(order))
                    for seconds in (0, 3):
                        await night.passes(seconds)
            await blue.do("join", game=game, seat=0)
            for viewer in room:
                await viewer.look()
            assert any(volley["sunk"] for volley in wall.view["volleys"])
            return json.dumps([viewer.frames for viewer in room]).replace(game, "*")

    assert await shown_to_the_room(TWINS[0]) == await shown_to_the_room(TWINS[1])


async def test_the_lobby_and_a_spectator_are_sent_no_fleet_at_all(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    game = await start_battle(ada, lin)
    fan = await arrive(shared_server)
    await fan.do("lobby", follow=True)
    await fan.do("watch", game=game)
    await ada.do("resign", game=game)
    await fan.sees(phase="over", you=None)
    assert "direction" not in json.dumps(fan.frames)


async def test_a_wrong_token_held_open_learns_nothing_when_the_owner_returns(shared_server, arrive):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    await start_battle(ada, lin)
    await ada.drop()
    claimant = Player(shared_server, ada.name.swapcase())
    assert (await claimant.connect())["code"] == "name_taken"
    lurker = await arrive(shared_server, None, token="not-adas-token")
    await ada.connect()
    await ada.fire("A1")
    await lurker.do("lobby", follow=False)
    await claimant.socket.wait_closed()
    assert [frame["type"] for frame in claimant.frames + lurker.frames] == [
        "error",
        "welcome",
        "ok",
    ]


async def test_the_newest_connection_with_a_token_wins(shared_server, arrive):
    old = await arrive(shared_server, token=None)
    token = old.frames[0]["token"]
    assert len(token) >= 32
    new = await arrive(shared_server, "Any Name", token=token)
    await old.socket.wait_closed()
    assert (old.socket.close_code, new.frames[0]["name"]) == (4001, old.name)


async def test_a_token_is_nowhere_on_disk_and_the_log_stays_empty(shared_server, arrive):
    ada = await arrive(shared_server, token=secrets.token_hex(16))
    await ada.do("create")
    await ada.refused("place", game=ada.view["game"], fleet=[FLEET[0]] * 5)
    stored = b"".join(path.read_bytes() for path in shared_server.data.glob("battleship.db*"))
    assert ada.name.encode() in stored
    assert ada.hello["token"].encode() not in stored
    assert not shared_server.log
