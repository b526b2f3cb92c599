"""The team battle: joining, picking, when a volley is fired, points, and what is kept."""

import json

import pytest

from battleship_server.night.games import team_battles
from battleship_shared.fleet import ship_cells
from tests.support.players import CELLS, eventually, start_tournament


class Battle:
    """Ada and Max play for Red, who start, and Lin for Blue. The wall watches."""

    def __init__(self, night):
        self.night = night

    async def open(self, begin=True, **terms):
        names = "Ada", "Lin", "Max", "Host", None
        self.ada, self.lin, self.max, self.host, self.wall = await self.night.seat(*names)
        self.code = (await self.ada.do("create", first="me", **{"teams": True, **terms}))["game"]
        for player in (self.lin, self.max):
            await player.do("join", game=self.code)
        await self.wall.do("watch", game=self.code)
        if begin:
            await self.ada.do("begin", game=self.code)
        await self.night.passes()
        return self

    def ships(self, seat):
        game = self.night.parts.matches.find(self.code).game
        return list(map(str, ship_cells(game.rules, game.waters(seat).fleet)))

    def water(self, seat):
        return [cell for cell in CELLS if cell not in self.ships(seat)]

    async def pick(self, player, cells, **more):
        return await player.send("pick", game=self.code, cells=cells, **more)

    async def red_wins(self):
        """Max calls the first hit, and Ada all the rest."""
        await self.pick(self.max, self.ships(1)[:1])
        while self.wall.view["phase"] != "over":
            mover = (self.ada, self.lin)[self.wall.view["to_move"]]
            aim = self.ships(1) if mover is self.ada else self.water(0)
            await self.pick(mover, mover.next_cells(aim))
            await self.night.passes(15)

    @property
    def members(self):
        return [[it["name"] for it in team["members"]] for team in self.wall.view["teams"]]

    @property
    def points(self):
        return {
            it["name"]: it["points"] for team in self.wall.view["teams"] for it in team["members"]
        }

    @property
    def picks(self):
        return [frame for frame in self.wall.frames if frame["type"] == "picks"][-1]


@pytest.fixture
def battle(night):
    return Battle(night)


def kinds(holder):
    return [action["kind"] for action in holder["actions"]]


async def test_one_tap_opens_salvo_at_fifteen_seconds_and_one_tap_joins_the_smaller_team(night):
    ada, lin = await night.seat("Ada", "Lin")
    await ada.do(
        **next(it for it in (await ada.look())["actions"] if it["kind"] == "team_battle")["command"]
    )
    lobby = await lin.look()
    assert (kinds(lobby)[0], lobby["tables"], lobby["games"]) == ("join_team", [], [])
    assert lobby["team_battles"][0]["members"] == [1, 0]
    await lin.do(**lobby["actions"][0]["command"])
    view = lin.view
    assert (view["rules"]["name"], view["clock"]["turn"], view["phase"]) == ("salvo", 15, "waiting")
    assert ([it["name"] for it in view["teams"]], view["you"]) == (["Red", "Blue"], 1)


async def test_a_bot_from_the_manual_is_not_drawn_in(battle):
    await battle.open(begin=False)
    (bot,) = await battle.night.seat("Bot")
    lobby = await bot.look()
    assert not {"join", "enter"} & {kind for it in (lobby, *lobby["notices"]) for kind in kinds(it)}
    assert (await bot.do("quick"))["game"] != battle.code


async def test_the_opener_or_a_host_starts_it_or_any_member_once_the_opener_has_gone(battle):
    await battle.open(begin=False)
    assert await battle.lin.refused("begin", game=battle.code) == "not_organiser"
    await battle.ada.drop()
    await battle.night.passes()
    assert "begin" in kinds(battle.lin.view)
    for player in (battle.lin, battle.host):
        await player.do("begin", game=battle.code)
    assert battle.lin.view["phase"] == "battle"


async def test_a_volley_goes_once_all_have_picked_but_never_within_three_seconds(battle):
    await battle.open()
    hits, passes = battle.ships(1)[:5], battle.night.passes
    await battle.pick(battle.lin, battle.water(0)[:5])
    await battle.pick(battle.ada, hits)
    await passes(5)
    assert (battle.wall.view["turn"], battle.picks["ready"], battle.picks["awaited"]) == (
        0,
        [1, 1],
        [2, 1],
    )
    assert battle.picks["counts"][0] == dict.fromkeys(hits, 1)

    await battle.pick(battle.max, hits)
    await passes()
    (volley,) = battle.wall.view["volleys"]
    assert (volley["callers"], volley["text"][-14:]) == (["Ada"] * 5, "Called by Ada.")
    assert (battle.points, battle.picks["counts"][0]) == ({"Ada": 5, "Max": 0, "Lin": 0}, {})
    await passes(2.9)
    assert battle.wall.view["turn"] == 1
    await passes(0.2)
    # The Carrier has sunk, so the last of Lin's five picks is not fired.
    assert battle.wall.view["volleys"][1]["cells"] == battle.water(0)[:4]


async def test_the_clock_fills_a_volley_and_a_team_never_forfeits(battle):
    await battle.open(options={"clock": {"turn": 20}})
    await battle.pick(battle.max, ["A1", "B2"])
    await battle.night.passes(19)
    assert battle.wall.view["turn"] == 0
    await battle.night.passes(1)
    (volley,) = battle.wall.view["volleys"]
    assert (volley["cells"][:2], volley["callers"]) == (["A1", "B2"], ["Max"] * 2 + [None] * 3)
    while battle.wall.view["phase"] != "over":
        await battle.night.passes(20)
    assert battle.wall.view["reason"] == "fleet sunk"


async def test_a_member_who_lets_a_turn_pass_is_not_waited_for_until_they_pick_again(battle):
    await battle.open(rules="classic")
    for turn, seconds in enumerate((15, 15, 3, 15)):
        await battle.pick(battle.ada, battle.ada.next_cells(CELLS))
        await battle.night.passes(seconds)
        assert battle.wall.view["turn"] == turn + 1
    await battle.pick(battle.max, ["J10"])
    await battle.pick(battle.max, [])
    await battle.night.passes(3)
    assert battle.wall.view["turn"] == 4


async def test_with_nobody_online_on_a_side_the_game_waits(battle):
    await battle.open()
    await battle.lin.drop()
    await battle.night.passes(5000)
    view = battle.ada.view
    assert (view["turn"], view["time_left"], view["claim_in"]) == (0, None, None)
    assert view["waiting"]["text"] == "Waiting for someone to play for Blue."
    await battle.pick(battle.max, ["A1"])
    await battle.max.do("join", game=battle.code, seat=1)
    await battle.night.passes()
    assert (battle.members, battle.picks["counts"]) == ([["Ada"], ["Lin", "Max"]], [{}, {}])
    assert (battle.ada.view["time_left"], battle.max.view["you"]) == (15, 1)


@pytest.mark.parametrize(
    ("cells", "more", "code"),
    [
        (CELLS[-6:], {}, "wrong_count"),
        (["J9", "J9"], {}, "already_called"),
        (["A1"], {}, "already_called"),
        (["K1"], {}, "bad_cell"),
        (["J9"], {"turn": 0}, "wrong_turn"),
    ],
)
async def test_a_bad_pick_is_refused_and_changes_nothing(battle, cells, more, code):
    await battle.open()
    await battle.pick(battle.ada, CELLS[:5])
    await battle.night.passes(15)
    await battle.pick(battle.ada, ["J10"], turn=1)
    assert (await battle.pick(battle.ada, cells, **more))["code"] == code
    assert (await battle.pick(battle.host, ["J1"]))["code"] == "not_your_game"
    await battle.night.passes()
    assert battle.picks["counts"] == [{"J10": 1}, {}]


async def test_no_member_is_sent_a_fleet_or_can_move_for_the_team_until_the_end(battle):
    await battle.open()
    for command in ("fire", "place", "unready", "reveal", "hint", "claim", "resign", "rematch"):
        await battle.lin.refused(command, game=battle.code, turn=0, cells=CELLS[:5], fleet=[])
    await battle.night.passes(15)
    await battle.lin.connect()
    fleets = [it for it in battle.lin.frames if it.get("fleet") or any(it.get("revealed", ()))]
    assert fleets == []
    await battle.ada.do("resign", game=battle.code)
    await battle.night.passes()
    assert all(battle.lin.view["revealed"])


async def test_where_the_rules_hide_the_hits_points_are_counted_at_the_end(battle):
    await battle.open(rules="advanced-salvo")
    await battle.pick(battle.lin, battle.ships(0)[:2])
    await battle.pick(battle.ada, battle.water(1)[:5])
    for _ in range(2):
        await battle.night.passes(15)
    assert (battle.points["Lin"], battle.wall.view["gunners"]) == (0, [])
    assert "Called" not in battle.wall.view["volleys"][1]["text"]
    await battle.red_wins()
    assert battle.points["Lin"] == 2


async def test_the_result_is_kept_with_the_night_and_counts_for_nobody(battle):
    await battle.open(teams=[" Sharks ", "Jets"])
    await battle.red_wins()
    await battle.night.restart(battle.lin)
    view = battle.lin.view
    assert (view["status"], view["ending"]) == ("Defeat", "Sharks sank the whole fleet.")
    assert [(it["name"], it["points"], it["place"]) for it in view["gunners"]] == [
        ("Ada", 16, 1),
        ("Max", 1, 2),
    ]
    (past,) = (await battle.lin.do("games"))["games"]
    assert (past["title"], past["note"]) == (
        "Sharks beat Jets",
        "Sharks: Ada and Max. Jets: Lin. Best gunners: Ada (16) and Max (1).",
    )
    standings = await battle.lin.do("standings")
    assert standings["standings"] == standings["computer_standings"] == standings["awards"] == []


async def test_one_tap_plays_again_with_the_same_teams_less_those_who_have_moved_on(battle):
    await battle.open()
    await battle.red_wins()
    await battle.max.do("create")
    for player in (battle.lin, battle.ada):
        await player.do("rematch", game=battle.code)
    (again,) = battle.night.parts.matches.team_battles
    await battle.wall.do("watch", game=again.code)
    view = battle.ada.views[again.code]
    assert (view["phase"], view["to_move"], view["score"]) == ("battle", 1, [1, 0])
    assert (battle.members, view["opens_at_once"]) == ([["Ada"], ["Lin"]], True)
    told = [it["text"] for it in (await battle.ada.look())["notices"]]
    assert "Lin has started another battle." in told


async def test_a_pause_holds_the_volley_and_says_so(battle):
    await battle.open()
    await battle.host.do("pause")
    await battle.pick(battle.ada, battle.ships(1)[:1])
    await battle.night.passes(30)
    assert (battle.ada.view["turn"], battle.ada.view["waiting"]["why"]) == (0, "paused")
    await battle.host.do("resume")
    await battle.night.passes(15)
    assert battle.ada.view["volleys"][-1]["brief"].startswith("Your team hit")


async def test_a_restart_keeps_the_teams_and_points_and_gives_the_turn_its_full_clock(battle):
    await battle.open()
    await battle.pick(battle.max, battle.ships(1)[:2])
    await battle.night.passes(15)
    await battle.night.passes(10)
    before = battle.wall.view
    await battle.night.restart(battle.ada, battle.lin, battle.max, battle.wall)
    await battle.wall.do("watch", game=battle.code)
    after = battle.wall.view
    assert (after["teams"], after["volleys"]) == (before["teams"], before["volleys"])
    assert (battle.points["Max"], after["time_left"], battle.max.view["you"]) == (2, 15, 0)


async def test_a_member_who_is_called_to_a_tournament_game_just_leaves_the_team(battle):
    await battle.open()
    code = await start_tournament([battle.max, battle.host])
    for _ in range(2):
        await battle.night.passes()
    assert (battle.max.view["tournament"], battle.max.views[battle.code]["you"]) == (code, None)
    assert (battle.members, battle.wall.view["news"]) == ([["Ada"], ["Lin"]], ["Max left Red."])
    assert await battle.max.refused("join", game=battle.code) == "already_playing"


async def test_renaming_removing_and_forgetting_reach_it(battle):
    await battle.open(teams=["Ada's own", "Not Ada's"])
    await battle.pick(battle.ada, battle.ships(1)[:1])
    await battle.night.passes(15)
    await battle.lin.do("rename", name="Lynn")
    await battle.host.do("remove", name="Max")
    await battle.host.do("forget", name="Ada")
    await battle.night.passes()
    assert battle.members == [[], ["Lynn"]]
    assert [team["name"] for team in battle.wall.view["teams"]] == ["Red", "Blue"]
    assert battle.wall.view["volleys"][0]["callers"][0] == "a former player"
    assert "Ada" not in json.dumps([battle.wall.views, await battle.wall.look()])
    assert b"Ada" not in battle.night.db.path.read_bytes()
    await battle.lin.do("resign", game=battle.code)


async def test_the_room_plays_the_computer_as_one_team(night, monkeypatch):
    night.open(volley_seconds=0)
    monkeypatch.setattr(team_battles, "MOST_MEMBERS", 2)
    ada, lin, late = await night.seat("Ada", "Lin", "Late")
    code = (await ada.do("create", teams=True, opponent="cadet", first="opponent"))["game"]
    assert await lin.refused("join", game=code, seat=1) == "not_allowed"
    await lin.do("join", game=code)
    assert await late.refused("join", game=code) == "game_full"
    await ada.do("begin", game=code)
    await eventually(lambda: night.parts.matches.find(code).game.volleys)
    await night.passes()
    assert (lin.view["you"], lin.view["volleys"][0]["callers"]) == (0, [None] * 5)


async def test_a_guest_opens_one_at_a_time_and_one_that_nobody_attends_is_cleared(night):
    (ada,) = await night.seat("Ada")
    for terms in ({"teams": ["Us", "us"]}, {"teams": ["Us"]}, {"teams": True, "invite": "Ada"}):
        assert await ada.refused("create", **terms) == "bad_options"
    code = (await ada.do("create", teams=True))["game"]
    await ada.do("leave", game=code)
    assert await ada.refused("create", teams=True) == "limit_reached"
    (lin,) = await night.seat("Lin")
    assert [len((await it.look())["team_battles"]) for it in (ada, lin)] == [1, 0]
    await night.passes(600)
    await ada.do("create", teams=True)


async def test_a_change_of_sides_tells_the_earlier_volleys_from_the_new_side(battle):
    await battle.open()
    await battle.night.passes(15)
    told = [battle.max.view["volleys"][0]["brief"].split()[0]]
    await battle.max.do("join", game=battle.code, seat=1)
    assert [*told, battle.max.view["volleys"][0]["brief"].split()[0]] == ["Your", "They"]
