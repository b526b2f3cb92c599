"""Running a tournament, whoever turns up."""

import pytest

from battleship_server.config import ENTRANTS
from tests.support.players import play_out, start_battle, start_tournament


@pytest.mark.parametrize(("format", "games"), [("knockout", 4), ("round-robin", 10)])
async def test_games_start_by_themselves_until_there_is_a_champion(night, format, games):
    players = await night.seat(*"ABCDE")
    code = await start_tournament(players, format)
    while not (bracket := night.bracket(code)).champion:
        for match in list(night.parts.matches.live.values()):
            await play_out(
                *(player for player in players if player.name in night.names(match.game))
            )
        await night.passes()
    assert bracket.champion == "A"
    played = [pairing for pairing in bracket.pairings if pairing.outcome == "played"]
    assert len(played) == sum(row.wins for row in night.standings) == games
    for pairing in played:
        game = night.parts.matches.find(pairing.game).game
        assert night.names(game)[game.volleys[0].by] == pairing.starter


async def test_only_the_organiser_starts_and_only_with_two_entrants(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    code = (await ada.do("tournament", format="knockout"))["tournament"]
    await lin.do("enter", tournament=code.lower())
    assert await ada.refused("start", tournament=code) == "too_few_entrants"
    for command in ("start", "call_off", "enter"):
        assert await lin.refused(command, tournament=code, computer="cadet") == "not_organiser"
    await ada.do("enter", tournament=code)
    await ada.do("start", tournament=code)
    assert await max_.refused("enter", tournament=code) == "wrong_phase"


async def test_entries_are_limited_and_a_tournament_can_be_called_off(night):
    (ada,) = await night.seat("Ada")
    code = (await ada.do("tournament", format="knockout"))["tournament"]
    for _ in range(ENTRANTS):
        await ada.do("enter", tournament=code, computer="cadet")
    assert len(set(night.bracket(code).entrants)) == ENTRANTS
    assert await ada.refused("enter", tournament=code) == "limit_reached"
    await ada.do("call_off", tournament=code)
    assert await ada.refused("enter", tournament=code) == "no_such_tournament"


async def test_a_game_waits_for_a_busy_player_but_not_for_an_empty_table(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    friendly = await start_battle(ada, max_)
    table = (await lin.do("create"))["game"]
    code = await start_tournament([ada, lin])
    await night.passes(1000)
    assert (ada.view["game"], lin.views[table]["detail"]) == (friendly, "called away")
    await max_.do("resign", game=friendly)
    await night.passes()
    assert ada.view["tournament"] == lin.view["tournament"] == code


@pytest.mark.parametrize("command", ["withdraw", "resign"])
async def test_walking_out_is_a_forfeit(night, command):
    ada, lin = await night.seat("Ada", "Lin")
    code = await start_tournament([ada, lin])
    await night.passes()
    await lin.do(command, tournament=code, game=lin.view["game"])
    await night.passes()
    assert (night.bracket(code).champion, ada.view["reason"]) == ("Ada", "forfeit")
    assert await ada.refused("rematch", game=ada.view["game"]) == "not_allowed"


@pytest.mark.parametrize("elsewhere", [False, True], ids=["free", "seated in another game"])
async def test_a_no_show_forfeits_two_minutes_after_being_needed(night, elsewhere):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    if elsewhere:
        await start_battle(lin, max_)
    code = await start_tournament([ada, lin])
    await lin.drop()
    for seconds in (500, 119):
        await night.passes(seconds)
        assert not night.bracket(code).champion
    await night.passes(1)
    assert night.bracket(code).champion == "Ada"


async def test_a_crash_between_a_result_and_its_bracket_loses_nothing(night):
    ada, lin = await night.seat("Ada", "Lin")
    code = await start_tournament([ada, lin])
    await night.passes()
    await play_out(lin, ada)
    await night.restart()
    await night.passes()
    assert night.bracket(code).champion == "Lin"
