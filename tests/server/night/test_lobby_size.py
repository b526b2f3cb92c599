"""The lobby is what is happening now: its size follows neither the games played nor the crowd."""

import json

from battleship_server.config import ENTRANTS
from battleship_server.night.frames.lobby import MOST_FINISHED_TOURNAMENTS, MOST_GAMES, MOST_RANKED
from tests.support.players import start_tournament


def names(rows):
    return [row["name"] for row in rows]


async def test_a_tournament_has_only_its_games_under_way_and_a_change_moves_the_revision(night):
    ada, *others = await night.seat("Ada", *"BCD")
    code = await start_tournament([ada, *others], "round-robin")
    await night.passes()
    before = await ada.look()
    (shown,) = before["tournaments"]
    assert (len(shown["pairings"]), shown["omitted_pairings"], shown["omitted_rows"]) == (2, 4, 0)
    assert "finish" in [action["kind"] for action in shown["actions"]]
    assert len((await ada.bracket(code))["pairings"]) == 6

    await night.seat("Latecomer")
    assert (await ada.look())["revision"] == before["revision"]
    await ada.do("resign", game=ada.view["game"])
    assert (await ada.look())["revision"] != before["revision"]


async def test_a_crowded_lobby_counts_what_it_leaves_out_and_keeps_the_viewers_own(night):
    crowd = await night.seat(*(f"Guest {number}" for number in range(ENTRANTS)))
    code = await start_tournament(crowd, "arena", duration=3600)
    await night.passes()
    for guest in crowd:
        await guest.send("resign", game=guest.view["game"])
    # By seat, so that the last two in the queue have not just met, which would make them wait.
    for guest in sorted(crowd, key=lambda it: it.view["you"]):
        await guest.do("enter", tournament=code)
    await night.passes()
    last = (await crowd[0].bracket(code))["table"][-1]["name"]

    lobby = await next(it for it in crowd if it.name == last).look()
    (arena,) = lobby["tournaments"]
    assert names(arena["table"])[MOST_RANKED:] == names(lobby["standings"])[MOST_RANKED:] == [last]
    assert arena["omitted_rows"] == lobby["omitted"]["standings"] == ENTRANTS - MOST_RANKED - 1
    assert len(lobby["games"]) == ENTRANTS // 2 - lobby["omitted"]["games"] <= MOST_GAMES + 1
    for rows in (lobby["games"], arena["pairings"]):
        (own,) = (row for row in rows if last in row["players"])
        assert own["actions"][0]["title"] == "Return"
    assert len(json.dumps(lobby, separators=",:")) < 40_000


async def test_a_challenge_is_listed_however_many_tables_are_open(night):
    ada, lin, *crowd = await night.seat("Ada", "Lin", *map(str, range(MOST_GAMES + 1)))
    for guest in crowd:
        await guest.do("create")
    await ada.do("create", invite="Lin")
    lobby = await lin.look()
    assert (lobby["tables"][-1]["invited"], lobby["omitted"]["tables"]) == ("Lin", 1)


async def test_only_the_latest_finished_tournaments_stay(night):
    (ada,) = await night.seat("Ada")
    codes = [await start_tournament([ada], "arena", duration=3600)]
    for _ in range(MOST_FINISHED_TOURNAMENTS + 1):
        codes.append(await start_tournament([ada], "arena", duration=3600))
        await ada.do("finish", tournament=codes[-1])
    lobby = await ada.look()
    assert [it["tournament"] for it in lobby["tournaments"]] == [codes[0], *codes[2:]]
    assert lobby["omitted"]["tournaments"] == 1
