"""From an arena game's result to the next game."""

from contextlib import asynccontextmanager

import pytest

from battleship_shared.commands import Enter
from battleship_shared.fleet import ship_cells
from tests.support.fake_server import (
    action,
    bracket,
    finished,
    placing,
    rules,
    table,
    view,
)
from tests.support.players import CELLS, start_tournament
from tests.support.screens import client, on_fake_server

NEXT = action("enter", "Next game", tournament="CUPS")
STOP = action("withdraw", "Stop waiting", tournament="CUPS")
WAITING = {
    "why": "someone new",
    "text": "Waiting a moment.",
    "time_left": 60,
    "deadline": "You play in",
}


@asynccontextmanager
async def at_the_result(clock, *actions, **changes):
    arena = bracket("arena", yours="You are 2nd of 5, with 1 win.")
    lobby = {"tournaments": [arena], "games": [table("LIVE", "Bo", "Cy")]}
    game = {"tournament": "CUPS", "rules": rules("salvo", house_rules=["no_touching"])}
    async with on_fake_server(view("J1", **game), clock, actions=[action("create")], **lobby) as (
        screen,
        server,
    ):
        await screen.shows("Lin's turn")
        await server.send(finished("J1", actions=actions, **game, **changes))
        await screen.shows("You are 2nd of 5")
        yield screen, server


async def test_enter_asks_for_the_next_game_unless_it_was_meant_as_a_shot(clock, monkeypatch):
    monkeypatch.setattr("battleship_client.tui.shell.stray_keys.NOTICING_SECONDS", 1)
    async with at_the_result(clock, NEXT) as (screen, server):
        screen.press("enter")
        await screen.shows("was ignored")
        clock.advance(10)
        screen.type("d7")
        await screen.shows("Press Enter again")
        await screen.is_heard_out()
        assert not server.got("enter")
        screen.press("enter")
        assert (await server.gets("enter"))["tournament"] == "CUPS"


async def test_a_wait_counts_down_and_never_stays_at_zero(clock):
    async with at_the_result(clock, STOP, waiting=WAITING) as (screen, _):
        await screen.shows("Waiting a moment. You play in 1:00")
        assert screen.page.needs_ticks
        screen.lets_pass(59)
        await screen.shows("You play in 0:01")
        screen.lets_pass(1)
        await screen.hides("You play in")


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        (["enter", "x"], {"type": "withdraw", "tournament": "CUPS"}),
        (["w", "enter"], {"type": "watch", "game": "LIVE"}),
        (["p", "enter"], {"type": "create", "opponent": "cadet", "rules": "salvo"}),
    ],
)
async def test_whoever_waits_may_stop_watch_or_play_the_computer(clock, keys, command):
    async with at_the_result(clock, STOP, waiting=WAITING) as (screen, server):
        await screen.shows("X stop waiting +W watch +P play the computer")
        server.game = view(game="LIVE", you=None, fleet=None)
        screen.press(*keys)
        assert (await server.gets(command["type"])).items() >= command.items()


async def test_the_next_game_opens_even_from_under_a_menu(clock):
    async with at_the_result(clock, STOP, waiting=WAITING) as (screen, server):
        screen.press("w")
        await screen.shows("Bo against Cy")
        await server.send(placing(game="NEXT", tournament="CUPS", opens_at_once=True))
        await screen.shows("PLACE YOUR SHIPS")
        await screen.hides("Bo against Cy")


async def test_the_bell_decides_a_real_game_and_says_so(start_server, arrive):
    lin = await arrive(server := start_server())
    arena = {"tournament": await start_tournament([lin], "arena", "classic", duration=600)}
    async with client(server) as screen:
        await screen.shows("Lobby")
        await screen.page.session.request(Enter(**arena))
        await screen.shows(r"(?s)\d:\d\d left.*PLACE YOUR SHIPS")
        screen.press("enter")
        await lin.sees(phase="placing")
        await lin.place()
        await screen.shows("waters")
        if (await lin.sees(phase="battle"))["to_move"] == lin.view["you"]:
            own = screen.page.record.view
            await lin.fire(min({*CELLS} - {*map(str, ship_cells(own.rules, own.fleet))}))
        await screen.shows("YOUR TURN")
        screen.type("a1")
        await screen.shows("You fired at A1: hit")
        await lin.do("finish", **arena)
        await screen.shows("VICTORY.*hits")


async def test_one_key_leads_from_result_to_game_in_a_real_arena(start_server, arrive):
    lin = await arrive(server := start_server())
    opened = await lin.do("tournament", format="arena", rules="classic", duration=600)
    arena = {"tournament": opened["tournament"]}
    await lin.do("enter", **arena)
    await lin.do("start", **arena)
    async with client(server) as screen:
        await screen.shows("Lobby")
        await screen.page.session.request(Enter(**arena))
        await screen.shows("PLACE YOUR SHIPS")
        await lin.sees(phase="placing")
        await lin.do("resign", game=lin.view["game"])
        await screen.shows("(?s)You are 1st of 2.*Enter next game")
        screen.press("enter")
        await screen.shows("(?s)Waiting for someone else.*X stop waiting")
        await lin.do("enter", **arena)
        await screen.shows("PLACE YOUR SHIPS")
