"""Nobody wins for another's absence while absent, and absence counts from when one was needed."""

import pytest

from tests.support.players import start_battle, start_tournament

CLOCKS = {"clock": {"placement": 30, "turn": 30}}


def waits(bracket, *fields):
    return sorted(tuple(wait[field] for field in ("name", *fields)) for wait in bracket["waits"])


@pytest.mark.parametrize("format", ["knockout", "round-robin"])
@pytest.mark.parametrize("restart", [False, True], ids=["laptops closed", "restart"])
async def test_a_tournament_in_an_empty_room_waits_and_says_for_whom(night, format, restart):
    *players, wall = await night.seat(*"ABCD", None)
    code = await start_tournament(players, format, options=CLOCKS)
    await night.passes()
    for player in players:
        await player.drop()
    if restart:
        await night.restart(wall)
    for _ in range(20):
        await night.passes(120)
    bracket = await wall.bracket(code)
    assert not any(pairing["outcome"] for pairing in bracket["pairings"])
    assert waits(bracket, "why", "time_left") == [(name, "away", None) for name in "ABCD"]


async def test_a_computer_wins_a_no_show_only_while_an_entrant_is_in_the_room(night):
    ada, lin, wall = await night.seat("Ada", "Lin", None)
    code = await start_tournament([ada, lin], "round-robin", computers=["cadet"])
    await night.passes()
    (match,) = night.games_of(code)
    while not night.parts.matches.has_computer(match):
        await ada.do("resign", game=match.code)
        await night.passes()
        (match,) = night.games_of(code)
    absent, other = (ada, lin) if "Ada" in night.names(match.game) else (lin, ada)
    await absent.drop()
    await other.drop()
    await night.passes(1000)
    await other.connect()
    await night.passes(119)
    assert not match.game.ending
    assert (absent.name, 1) in waits(await wall.bracket(code), "time_left")
    await night.passes(1)
    assert match.game.ending.detail == "no-show"


async def test_a_clock_is_held_while_only_the_computer_is_at_the_table(night):
    (ada,) = await night.seat("Ada")
    await ada.do("create", opponent="cadet", first="me", options={"clock": {"turn": 30}})
    await ada.place()
    await ada.sees(phase="battle")
    await night.passes(10)
    await ada.drop()
    await night.passes(1000)
    await ada.connect()
    assert (ada.view["turn"], ada.view["time_left"]) == (0, 20)


async def test_absence_counts_from_the_start_of_the_game(night):
    ada, lin = await night.seat("Ada", "Lin")
    code = (await ada.do("tournament", format="knockout"))["tournament"]
    for player in (ada, lin):
        await player.do("enter", tournament=code)
    await lin.drop()
    await night.passes(300)
    await ada.do("start", tournament=code)
    await night.passes()
    assert ada.view["claim_in"] == 120
    await night.passes(119)
    assert await ada.refused("claim", game=ada.view["game"]) == "too_soon"


async def test_joining_the_table_of_someone_long_gone_gives_no_early_claim(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = (await lin.do("create"))["game"]
    await lin.drop()
    await night.passes(300)
    await ada.do("join", game=game)
    assert ada.view["claim_in"] == 120


async def test_time_in_which_both_were_away_counts_against_neither(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = await start_battle(ada, lin)
    await lin.drop()
    await night.passes(50)
    await ada.drop()
    await night.passes(1000)
    await ada.connect()
    assert (ada.view["claim_in"], await ada.refused("claim", game=game)) == (70, "too_soon")


async def test_each_game_gives_an_absent_entrant_the_whole_allowance(night):
    ada, lin, max_, zoe = await night.seat("Ada", "Lin", "Max", "Zoë")
    await start_battle(lin, zoe)
    code = await start_tournament([ada, lin, max_], "round-robin")
    await night.passes()
    await ada.do("resign", game=ada.view["game"])
    await lin.drop()
    for seconds, decided in ((0, 1), (120, 2), (119, 2), (1, 3)):
        await night.passes(seconds)
        pairings = (await ada.bracket(code))["pairings"]
        assert sum(bool(pairing["outcome"]) for pairing in pairings) == decided


@pytest.fixture
async def asked(night):
    """Ada has asked Lin for a rematch."""
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    game = await start_battle(ada, lin)
    await ada.do("resign", game=game)
    await ada.do("rematch", game=game)
    return ada, lin, host, game


@pytest.mark.parametrize("how", ["leaves", "is removed", "plays another", "returns much later"])
async def test_a_rematch_request_lapses_when_its_asker_moves_on(night, asked, how):
    ada, lin, host, game = asked
    if how == "is removed":
        await host.do("remove", name="Ada")
    elif how == "plays another":
        other = await start_battle(ada, host)
        await night.passes()
        await ada.do("resign", game=other)
    else:
        await ada.drop()
        assert lin.views[game]["rematch"] == [False, False]
    if how == "returns much later":
        await night.restart(lin)
        await night.passes(121)
        await ada.connect()

    await night.passes()
    await lin.send("rematch", game=game)
    asked = [False, how != "is removed"]
    assert (lin.views[game]["rematch"], night.parts.matches.live) == (asked, {})


async def test_a_lapsed_request_can_be_made_again(night, asked):
    ada, lin, _, game = asked
    await ada.drop()
    await lin.do("rematch", game=game)
    await ada.connect()
    await ada.do("rematch", game=game)
    assert ada.view["phase"] == lin.view["phase"] == "placing"


async def test_a_rematch_request_outlasts_a_short_drop_and_a_restart(night, asked):
    ada, lin, _, game = asked
    await night.restart(lin)
    await night.passes(10)
    await ada.connect()
    await night.passes(500)
    await lin.do("rematch", game=game)
    assert ada.view["phase"] == "placing"


@pytest.fixture
async def practising(night):
    """Lin plays the computer while Ada waits for their knockout game."""
    ada, lin = await night.seat("Ada", "Lin")
    practice = (await lin.do("create", opponent="cadet"))["game"]
    assert await lin.refused("leave_practice", game=practice) == "not_allowed"
    code = await start_tournament([ada, lin])
    await night.passes()
    return ada, lin, code, practice


async def test_a_practice_game_that_holds_up_a_tournament_is_shown_then_cancelled(
    night, practising
):
    ada, lin, _, practice = practising
    await night.passes(20)
    (wait,) = (await ada.look())["tournaments"][0]["waits"]
    assert wait == {"name": "Lin", "opponent": "Ada", "why": "practising", "game": practice} | {
        "waited": 20,
        "time_left": 100,
        "deadline": "That game ends in",
        "text": "You are waiting for Lin, who is playing the computer.",
    }
    await lin.do("rename", name="Lynn")
    await night.passes(99)
    assert ada.view is None
    await night.passes(1)
    assert (lin.views[practice]["detail"], ada.view["phase"]) == ("called away", "placing")


async def test_leaving_practice_for_a_tournament_game_records_no_loss(night, practising):
    ada, lin, code, practice = practising
    await lin.do("leave_practice", game=practice)
    await lin.do("leave_practice", game=practice)
    await night.passes()
    assert (ada.view["tournament"], (await ada.bracket(code))["waits"]) == (code, [])
    assert (await lin.do("standings"))["computer_standings"] == []


async def test_a_game_with_a_person_is_waited_for_and_is_no_way_out_of_a_loss(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    friendly = await start_battle(lin, max_)
    code = await start_tournament([ada, lin])
    await night.passes()
    await night.passes(500)
    shown = waits(await ada.bracket(code), "why", "waited", "time_left")
    assert shown == [("Lin", "playing", 500, None)]
    assert await lin.refused("leave_practice", game=friendly) == "not_allowed"


async def test_a_no_show_who_has_been_back_has_the_whole_allowance_in_the_next_tournament(night):
    ada, lin = await night.seat("Ada", "Lin")
    for _ in range(2):
        await lin.connect()
        code = await start_tournament([ada, lin], options={"clock": {}})
        await lin.drop()
        await night.passes()
        await night.passes(119)
        assert night.bracket(code).champion is None
        await night.passes(1)
        assert night.bracket(code).champion == "Ada"
