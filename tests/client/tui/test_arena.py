"""Organising, entering and following an arena in the full-screen client."""

from datetime import datetime, timedelta

import pytest

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_time
from battleship_client.tui.messages import ShowGame
from tests.support.fake_server import action, bell, bracket, notice, view
from tests.support.screens import client, on_fake_server

EVENING = datetime(2030, 5, 3, 20, 15)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((it, "03 22:30") for it in ("22:30", " 22.30 ", "2230", "10:30", "10:30 P.M.")),
        ("11pm", "03 23:00"),
        ("12", "04 00:00"),
        ("0:30", "04 00:30"),
        ("09:00", "04 09:00"),
    ],
)
def test_a_time_of_day_is_the_next_that_fits(typed, meant):
    assert f"{typed_time(typed, EVENING):%d %H:%M}" == meant


@pytest.mark.parametrize("typed", ["soon", "24:00", "13 pm", "22:61", ""])
def test_what_is_no_time_of_day_is_refused(typed):
    with pytest.raises(CommandFailed, match="22:30"):
        typed_time(typed, EVENING)


@pytest.mark.parametrize("typed", ["20:15", "8:15", "8:15 pm", "20:14", "8"])
def test_a_time_that_has_just_gone_is_not_tomorrows(typed):
    with pytest.raises(CommandFailed, match="It is 20:15 already"):
        typed_time(typed, EVENING.replace(second=30))


def test_nor_is_one_just_before_midnight():
    with pytest.raises(CommandFailed, match="already"):
        typed_time("23:59", EVENING.replace(hour=0, minute=1))


async def test_the_form_offers_an_hours_arena_with_clocks_which_can_be_turned_off():
    async with on_fake_server() as (screen, server):
        server.answers["tournament"] = {"tournament": "CUPS"}
        await screen.choose("New tournament")
        await screen.shows("(?s)‹ Arena ›.*‹ 60 minutes ›.*‹ 45 s ›.*‹ 120 s ›")
        screen.press("tab", "down", "left", "left", "left")
        await screen.shows("‹ 20 minutes ›")
        screen.press("left", "left", "down", "right", "right", "right")
        screen.press("down", "right", "tab", "enter")
        await screen.shows("When does it end")
        screen.type(f"{datetime.now():%H:%M}")
        await screen.shows("already. Type a later time")
        screen.type(later := f"{datetime.now() + timedelta(hours=2):%H:%M}")
        sent = await server.gets("tournament")
        assert (sent["format"], sent["options"]["clock"]) == ("arena", {})
        assert "duration" not in sent
        assert f"{datetime.fromtimestamp(sent['until']):%H:%M}" == later


async def test_one_key_enters_from_the_lobby_and_the_page_follows_it_to_the_end(
    start_server, arrive
):
    lin = await arrive(server := start_server(), "Lin")
    code = (await lin.do("tournament", format="arena", duration=1800))["tournament"]
    async with client(server, name="Ada") as screen:
        await screen.shows("▸ Enter the arena")
        screen.press("enter")
        await screen.shows("30 minutes to play +You are in")
        await lin.do("start", tournament=code)
        await screen.shows(r"(?s)\d\d:\d\d left.*Waiting for someone else.*Ada.*waiting")
        await lin.do("finish", tournament=code)
        await screen.shows(r"Over, with no champion\.")


async def test_the_organiser_moves_the_end():
    move = action("set_end", "Change the end", tournament="CUPS")
    arena = bracket("arena", started=True, time_left=90, actions=[move])
    async with on_fake_server(tournaments=[arena]) as (screen, server):
        server.answers["set_end"] = {"tournament": "CUPS"}
        await screen.choose("Arena  ")
        for label in ("10 minutes", "Until a time"):
            await screen.click("M manage")
            await screen.choose("Change the end")
            await screen.choose(label)
        assert (await server.gets("set_end"))["duration"] == 600
        await screen.shows("When does it end")
        screen.type(later := f"{datetime.now() + timedelta(hours=2):%H:%M}")
        assert (
            f"{datetime.fromtimestamp((await server.gets('set_end', 2))['until']):%H:%M}" == later
        )


@pytest.mark.parametrize("seat", [{}, {"you": None, "fleet": None}])
async def test_players_and_spectators_see_the_bell_coming(clock, seat):
    async with on_fake_server(view(bell=bell(300), **seat), clock) as (screen, server):
        screen.page.post(ShowGame("KQXT"))
        await screen.shows("5:00 left")
        assert "Most hits" not in screen.text
        await server.send(view(bell=bell(100, (7, 5), near=True), **seat))
        await screen.shows("1:40 left. Hits: you 7, Lin 5. Most hits wins when time is up.")
        assert screen.page.needs_ticks
        screen.lets_pass(10)
        await screen.shows("(?s)1:30 left.*1:30 left. Hits")
        await server.send(view(bell=bell(90, near=True), paused=True, **seat))
        await screen.shows("1:30 left, paused")
        screen.lets_pass(10)
        assert "1:30 left, paused. Hits" in screen.text


async def test_those_who_share_first_place_are_named_together():
    won = bracket("arena", started=True, champion="Ada", podium=[["Ada", "Lin"], [], ["Max"]])
    async with on_fake_server(tournaments=[won]) as (screen, _):
        await screen.choose("Arena  ")
        await screen.shows("Ada and Lin share first place")


async def test_an_entrant_sees_their_place_and_the_time_left_during_a_game(clock):
    table = [{"name": "Ada", "wins": 1, "losses": 0, "place": 1}]
    arena = bracket("arena", started=True, entrants=["Ada"], table=table, time_left=90)
    async with on_fake_server(view(), clock, tournaments=[arena]) as (screen, _):
        await screen.shows("1st, 1:30 left")
        screen.lets_pass(90)
        await screen.shows("Time is up")


async def test_a_countdown_that_has_run_out_is_not_shown(clock):
    queue = notice("queue", "Waiting a moment.", time_left=5, deadline="You play in")
    async with on_fake_server(clock=clock, notices=[queue]) as (screen, _):
        await screen.shows("You play in 0:05")
        screen.lets_pass(5)
        await screen.hides("You play in")
        assert "Waiting a moment." in screen.text
