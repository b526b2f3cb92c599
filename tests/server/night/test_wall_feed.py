"""What the wall is told: the featured game, the calls, reactions, and a final."""

import pytest

from tests.support.players import SHIP_CELLS, WATER, play_out, start_battle, start_tournament


async def featured(night, wall, seconds=0):
    await night.passes(seconds)
    it = (await wall.look())["featured"]
    return it and (it["game"], it["title"])


def calls(wall, *kinds):
    return [it["text"] for it in wall.frames if it["type"] == "callout" and it["kind"] in kinds]


async def hit(shooter, other, times):
    for _ in range(times):
        await shooter.fire(*shooter.next_cells(SHIP_CELLS))
        if shooter.view["phase"] == "battle":
            await other.fire(*other.next_cells(WATER))


async def test_the_stakes_choose_the_game_and_nothing_cuts_away_from_last_shots(night):
    a, b, c, d, e, wall = await night.seat(*"ABCDE", None)
    await d.do("resign", game=await start_battle(c, d))
    plain = await start_battle(a, b)
    assert await featured(night, wall) == (plain, "Now playing")
    leaders = await start_battle(c, d)
    assert await featured(night, wall, 9) == (plain, "Now playing")
    assert await featured(night, wall, 1) == (leaders, "The leader's game")

    await hit(a, b, 16)
    assert await featured(night, wall) == (plain, "Down to the last ship")
    assert calls(wall, "match point") == ["One more hit wins it for A!"]
    teams = (await e.do("create", teams=True))["game"]
    assert (await featured(night, wall, 30))[0] == plain
    await hit(a, b, 1)
    assert (await featured(night, wall, 7))[0] == plain
    assert await featured(night, wall, 1) == (teams, "Team battle")


async def test_a_host_pins_a_game_until_it_ends_or_is_let_go(night):
    a, b, c, host, wall = await night.seat(*"ABC", "Host", None)
    teams, duel = (await c.do("create", teams=True))["game"], await start_battle(a, b)
    assert await a.refused("feature", game=duel) == "not_host"
    (pin,) = (it for it in (await host.look())["games"][0]["actions"] if it["kind"] == "feature")
    for ending in ({"type": "feature", "game": None}, {"type": "void", "game": duel}):
        await host.do(**pin["command"])
        assert ((await featured(night, wall, 100))[0], wall.lobby["featured"]["pinned"]) == (
            duel,
            True,
        )
        await host.do(**ending)
        assert (await featured(night, wall))[0] == teams
    assert await host.refused("feature", game=duel) == "wrong_phase"


async def test_the_wall_is_told_of_arrivals_leaders_streaks_and_rulings(night):
    (wall,) = await night.seat(None)
    await wall.look()
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await ada.look()
    await lin.drop()
    await lin.connect()
    for _ in range(3):
        await lin.do("resign", game=(game := await start_battle(ada, lin)))
        await night.passes()
    for command in ("award", "award", "void"):
        await host.do(command, game=game, name="Lin")
    assert calls(wall, "arrival") == [f"{name} has arrived!" for name in ("Ada", "Lin", "Host")]
    assert calls(wall, "leader", "streak", "ruling") == [
        "Ada takes the lead, with 1 win!",
        "Ada has won 3 in a row!",
        "The host gave Lin the win against Ada.",
        "The host cancelled the game between Ada and Lin.",
    ]
    assert calls(ada, "arrival", "leader", "streak", "ruling") == []


async def test_a_reaction_reaches_the_wall_with_a_name_and_is_not_stored(night):
    ada, wall = await night.seat("Ada", None)
    await wall.look()
    stored = night.db.rows("SELECT total_changes()")
    await ada.do("react", emoji="🔥")
    assert wall.frames[-1] == {"type": "reaction", "name": "Ada", "emoji": "🔥"}
    assert await ada.refused("react", emoji="<b>") == "bad_message"
    assert await wall.refused("react", emoji="🔥") == "name_required"
    assert night.db.rows("SELECT total_changes()") == stored


async def test_a_badge_follows_its_player_through_a_rename_and_into_the_standings(night):
    ada, lin = await night.seat("Ada", "Lin")
    await lin.do("resign", game=await start_battle(ada, lin))
    before = (await lin.look())["badges"]
    await ada.do("rename", name="Grace")
    lobby = await lin.look()
    assert (
        lobby["badges"]["Grace"] == lobby["standings"][0]["badge"] == before["Ada"] != before["Lin"]
    )


@pytest.mark.parametrize(
    "options", [{}, {"small_board": True, "ship_names": "2002", "clock": {"turn": 9}}]
)
async def test_a_finished_arena_offers_a_final_on_its_terms_that_nobody_else_can_enter(
    night, options
):
    host, *players, wall = await night.seat("Host", *"ABCD", None)
    code = await start_tournament(players, "arena", organiser=host, duration=600, options=options)
    await night.passes()
    for player in players:
        await player.send("resign", game=player.view["game"])
    await host.do("finish", tournament=code)
    arena = await host.bracket(code)
    (offer,) = arena["actions"]
    code = (await host.do(**offer["command"]))["tournament"]

    final = await host.bracket(code)
    assert (final["title"], final["entrants"]) == ("Final", arena["podium"][0])
    assert (final["rules"], final["clock"]) == (arena["rules"], arena["clock"])
    assert (await host.bracket(arena["tournament"]))["actions"] == []
    assert await host.refused("enter", tournament=code) == "not_allowed"
    await host.do("start", tournament=code)
    await start_battle(*(it for it in players if it.name not in final["entrants"]))
    assert (await featured(night, wall))[1] == "The final"

    loser, winner = (it for it in players if it.name in final["entrants"])
    await loser.do("resign", game=loser.view["game"])
    await night.passes()
    assert (await host.do("nights"))["nights"][0]["title"] == f"Champion: {winner.name}"


async def test_a_tournament_has_only_its_own_awards_and_all_time_differs_after_a_night(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await start_battle(lin, ada)
    await play_out(lin, ada)
    code = await start_tournament([ada, lin], rules="classic")
    await night.passes()
    game = (await play_out(ada, lin))["game"]
    await night.passes()
    assert {(it.name, it.game) for it in night.bracket(code).awards} == {("Ada", game)}
    assert not (await host.look())["has_history"]
    await host.do("new_night")
    assert (await host.look())["has_history"]
