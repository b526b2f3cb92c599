"""News that reaches the player on whichever page is up."""

import pytest

from battleship_client.tui.messages import Complain
from tests.support.fake_server import action, finished, news, notice, view
from tests.support.players import eventually, start_tournament
from tests.support.screens import client, on_fake_server

CLOCKED = {"clock": {"turn": 60, "placement": None}, "time_left": 50}
AWAY = notice("wait", "You are waiting for Lin.", time_left=90, deadline="They forfeit in")


async def test_an_announcement_shows_in_a_battle_and_leaves_the_keyboard_alone():
    async with on_fake_server(view()) as (screen, server):
        await screen.shows("YOUR TURN")
        screen.press("d")
        await server.send({**server.lobby, "notices": [news("announcement", "[b]Pizza is here")]})
        await screen.shows(r"HOST +\[b\]Pizza is here")
        screen.type("7")
        assert (await server.gets("fire"))["cells"] == ["D7"]


async def test_a_latecomer_sees_the_announcement_and_the_pause():
    notices = [notice("paused", "Clocks wait."), news("announcement", "Back at nine")]
    async with on_fake_server(notices=notices) as (screen, _):
        await screen.shows("(?s)PAUSED.*HOST +Back at nine")


async def test_a_challenge_is_answered_from_the_standings():
    async with on_fake_server() as (screen, server):
        server.answers["standings"] = {"standings": [], "computer_standings": []}
        screen.press("s")
        await screen.shows("No game between people")
        answers = action("join", game="DUEL"), action("decline", game="DUEL")
        duel = notice("challenge", "Lin challenges you to Classic.", *answers, pressing=True)
        await server.send({**server.lobby, "notices": [duel]})
        await screen.shows("Lin challenges you to Classic. +N answer")
        screen.press("n", "enter")
        assert (await server.gets("join"))["game"] == "DUEL"


async def test_a_rematch_request_shows_in_the_review_until_it_lapses():
    async with on_fake_server(finished("A1", "B1")) as (screen, server):
        server.answers["review"] = None
        await screen.choose("Your last game")
        screen.press("v")
        await server.gets("review")
        answers = action("rematch", game="KQXT"), action("dismiss", notice="1")
        asked = notice("rematch", "Lin wants a rematch.", *answers, pressing=True, game="KQXT")
        await server.send({**server.lobby, "notices": [asked]})
        await screen.shows("Lin wants a rematch. +N answer")
        screen.press("n", "enter")
        await server.gets("rematch")
        await server.send(server.lobby)
        await screen.hides("wants a rematch")


async def test_one_key_leaves_practice_for_the_tournament_game(start_server, arrive):
    lin = await arrive(server := start_server(), "Lin")
    code = (await lin.do("tournament", format="knockout", rules="classic"))["tournament"]
    await lin.do("enter", tournament=code)
    async with client(server, name="Ada") as screen:
        await screen.choose("Knockout  ")
        screen.press("e")
        await screen.shows("2 players")
        screen.press("escape")
        await screen.choose("Play the computer")
        await screen.choose("Classic")
        await screen.shows("PLACE YOUR SHIPS")
        screen.press("enter")
        await screen.shows("YOUR TURN")
        screen.type("a1")
        await screen.shows("You fired at A1")

        await lin.do("start", tournament=code)
        await screen.shows(r"Your tournament game against Lin is ready.[\s\S]*N play it")
        screen.press("n")
        await screen.shows("(?s)Ada against Lin.*PLACE YOUR SHIPS")
        standings = await lin.do("standings")
        assert not any(row["losses"] for row in standings["computer_standings"])


async def test_the_menu_in_a_game_can_withdraw_after_asking(start_server, arrive):
    lin = await arrive(server := start_server(), "Lin")
    code = await start_tournament([lin], "round-robin", computers=["cadet"])
    async with client(server, name="Ada") as screen:
        await screen.choose("Round robin  ")
        await screen.shows("E enter")
        screen.press("e")
        await screen.shows("everyone gets one more game")
        await screen.choose("Yes, enter")
        await screen.shows("3 players")
        await lin.do("withdraw", tournament=code)
        await screen.shows("PLACE YOUR SHIPS|N next game")
        screen.press("ctrl+q")
        await screen.choose("Withdraw ")
        await screen.choose("Yes, withdraw")
        await eventually(lambda: "Ada" in screen.page.session.night.bracket(code).withdrawn)


@pytest.mark.parametrize("stop", ["pause", "drop"])
async def test_countdowns_stand_still_while_paused_or_offline(stop, clock):
    async with on_fake_server(view(**CLOCKED), clock, notices=[AWAY]) as (screen, server):
        await screen.shows("YOUR TURN")
        session = screen.page.session
        clock.advance(10)
        assert (session.games.latest.time_left, session.night.elapsed) == (40, 10)
        if stop == "pause":
            await server.send(view(**CLOCKED, paused=True))
            await server.send({**server.lobby, "paused": True})
        else:
            server.drop()
        await eventually(lambda: not session.clocks_run)
        stopped = session.games.latest.time_left, session.night.elapsed
        clock.advance(10)
        assert (session.games.latest.time_left, session.night.elapsed) == stopped


async def test_an_opponent_is_told_who_is_awaited_why_and_for_how_long():
    async with on_fake_server(notices=[AWAY]) as (screen, _):
        await screen.shows(r"You are waiting for Lin. They forfeit in 1:\d\d")


async def test_a_stop_by_the_host_does_not_look_like_a_fault():
    async with on_fake_server() as (screen, server):
        await server.send({"type": "stopping"})
        await eventually(lambda: screen.page.session.host_stopped)
        server.drop()
        await screen.shows("(?s)stopped by the host.*Every game is saved")
        assert "OFFLINE" not in screen.text

        server.is_down = False
        await screen.shows("● connected")
        server.drop()
        await screen.shows("OFFLINE")


async def test_a_refused_move_is_forgotten_when_the_turn_comes():
    async with on_fake_server(view("A1")) as (screen, server):
        await screen.shows("You fired at A1")
        screen.page.post(Complain("It is not your turn."))
        await screen.shows("not your turn")
        await server.send(view("A1", "B1"))
        await screen.shows("YOUR TURN")
        assert "not your turn" not in screen.text


async def test_a_refusal_clears_once_it_no_longer_holds():
    async with on_fake_server() as (screen, server):
        await screen.shows("Find a game")
        screen.press("c")
        await screen.shows("Nobody else is here yet")
        await server.send({**server.lobby, "players": [{"name": "Lin", "game": None}]})
        await screen.shows("● +Lin")
        assert "Nobody else is here yet" not in screen.text


async def test_news_of_the_game_on_screen_is_dismissed_and_not_shown_later():
    async with on_fake_server(view("A1")) as (screen, server):
        await server.send(finished("A1"))
        await screen.shows("VICTORY")
        ended, other = news("ended", "It is over.", game="KQXT"), news("corrected", "Old news.")
        await server.send({**server.lobby, "notices": [ended, other]})
        assert (await server.gets("dismiss"))["notice"] == ended["id"]
        screen.press("l")
        await screen.shows("(?s)Lobby.*Old news. +N dismiss")
        screen.press("n")
        assert (await server.gets("dismiss", 2))["notice"] == other["id"]
        await screen.hides("Old news|It is over")


async def test_news_gives_a_game_its_row_back_after_a_while(clock):
    async with on_fake_server(view(), clock, notices=[news("started", "It is on.")]) as (screen, _):
        await screen.shows("It is on")
        screen.lets_pass(60)
        await screen.hides("It is on")
