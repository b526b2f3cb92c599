"""What makes a game felt, and the traps of its first five minutes."""

import pytest

from battleship_client.tui.game.placing import PlacingPage
from tests.support.fake_server import action, finished, news, notice, rules, view, with_words
from tests.support.players import WATER, eventually, play_out, start_battle
from tests.support.screens import client, on_fake_server

TIMED = {"clock": {"placement": None, "turn": 30}, "time_left": 30}


async def test_a_sinking_stays_on_its_board_through_the_rest_of_that_run_of_shots():
    game = view("J1", "I1", "J2", "I2", "J3", "J9")
    game["volleys"] = [it for turn, it in enumerate(game["volleys"]) if turn not in (2, 4)]
    async with on_fake_server(with_words(game | {"turn": 4})) as (screen, _):
        await screen.shows("You missed at J1.*THEY SANK YOUR DESTROYER!")
        assert screen.mark(screen.page.near_board, "J9") == "(○)"


async def test_a_salvo_that_sank_a_ship_keeps_a_mark_of_it():
    game = view("I1 I2 B1 B2 B3", "J1 J2 J3 J4", rules=rules("advanced-salvo"))
    async with on_fake_server(game) as (screen, _):
        screen.press(*"b1")
        await screen.shows("2 of these 5 hit, and sank the Destroyer")
        assert screen.mark(screen.page.far_board, "B3") == " 2*"


async def test_a_typed_salvo_needs_one_enter():
    async with on_fake_server(view(rules=rules("salvo"))) as (screen, server):
        screen.type("a1 a2 a3 a4 a5")
        assert len((await server.gets("fire"))["cells"]) == 5


async def test_a_clock_that_runs_low_rings_once(clock):
    async with on_fake_server(view(**TIMED), clock) as (screen, _):
        await screen.shows("YOUR TURN")
        for seconds, rings in ((19, 0), (2, 1), (2, 1)):
            screen.lets_pass(seconds)
            assert len(screen.bells) == rings


async def test_a_shot_held_past_the_clock_is_told_so():
    async with on_fake_server(view(**TIMED)) as (screen, server):
        server.answers["fire"] = None
        screen.type("a1")
        shot, late = await server.gets("fire"), view("J9")
        late["volleys"][0]["timed_out"] = True
        await server.send(late)
        refusal = {"code": "not_your_turn", "message": "It is not your turn yet."}
        await server.send({"type": "error", "id": shot["id"], **refusal})
        await screen.shows("Your time ran out before that shot arrived")


async def test_a_long_announcement_hides_no_call():
    call = notice("challenge", "Lin wants to play.", action("join", game="DUEL"), pressing=True)
    notices = [call, notice("paused", "Clocks wait."), news("announcement", "Pizza! " * 42)]
    async with on_fake_server(notices=notices) as (screen, _):
        await screen.shows("(?s)Lin wants to play.*PAUSED")


@pytest.mark.parametrize("then", ["computer", "challenge", "pairing"])
async def test_an_arranged_fleet_follows_its_player_to_another_game(start_server, arrive, then):
    lin = await arrive(server := start_server(), "Lin")
    if then == "pairing":
        await lin.do("create", rules="classic")
        await lin.drop()
    async with client(server, name="Ada") as screen:
        await screen.choose("Find a game")
        await screen.shows("PLACE YOUR SHIPS")
        screen.press("s", "enter")
        await screen.shows("READY")
        first, fleet = screen.page.code, screen.page.draft.fleet
        if then == "computer":
            screen.press("p", "enter")
        elif then == "challenge":
            await lin.do("create", rules="salvo", invite="Ada")
            await screen.shows("Lin wants to play")
            screen.press("n", "enter")
        else:
            await lin.connect()
        await eventually(lambda: isinstance(screen.page, PlacingPage) and screen.page.code != first)
        assert screen.page.draft.fleet == fleet
        await screen.shows("U rearrange" if then == "pairing" else "Enter ready")


async def test_a_loser_asks_to_see_the_ships_and_proposes_other_rules(start_server, arrive):
    lin, ada = await arrive(server := start_server(), "Lin"), await arrive(server, "Ada")
    game = await start_battle(lin, ada, "salvo", options={"no_touching": True})
    await play_out(lin, ada)
    await ada.drop()
    async with client(server, name=None, guest_token=ada.hello["token"]) as screen:
        await screen.choose("Your last game")
        await screen.click("O see theirs")
        await lin.until(lambda: "would like to see" in (lin.view["prompt"] or ""))
        await lin.do("reveal", game=game)
        await eventually(lambda: screen.page.record.fleet(0))
        screen.press("r")
        await screen.choose("Named hits")
        await lin.until(lambda: lin.view["rematch"][1])
        await lin.do("rematch", game=game)
        await screen.shows("(?s)Named hits · Ada 0–1 Lin.*No touching.*PLACE YOUR SHIPS")


async def test_one_key_accepts_a_rematch():
    async with on_fake_server(view(WATER[0])) as (screen, server):
        await server.send(finished(WATER[0], rematch=[False, True]))
        await screen.shows("Press R to accept")
        screen.press("r")
        assert "rules" not in await server.gets("rematch")


async def test_one_box_takes_a_games_code_or_a_tournaments(start_server, arrive):
    lin = await arrive(server := start_server(), "Lin")
    cup = (await lin.do("tournament", format="knockout"))["tournament"]
    game = (await lin.do("create"))["game"]
    async with client(server) as screen:
        for code, outcome in ((cup, "Knockout · Open"), (game, "against Lin")):
            await screen.choose("Type a code")
            await screen.shows("The code")
            screen.type(" ".join(code.lower()))
            await screen.shows(outcome)
            screen.press("escape")
