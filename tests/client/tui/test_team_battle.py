"""A team battle on the full screen, against a real server."""

from contextlib import asynccontextmanager

import pytest

from tests.support.players import eventually
from tests.support.screens import client

SMALL = {"small_board": True, "clock": {"turn": 600}}


@pytest.fixture
def server(start_server):
    return start_server("--limit", "volley_seconds=0")


@asynccontextmanager
async def in_red(server, arrive, rules="salvo"):
    """Ada's screen in a battle that has begun, with Lin beside her and Max against them."""
    lin, max = await arrive(server, "Lin"), await arrive(server, "Max")
    opened = await lin.do("create", teams=True, rules=rules, first="me", options=SMALL)
    await max.do("join", game=opened["game"])
    await lin.do("begin", game=opened["game"])
    async with client(server, name="Ada") as screen:
        await screen.shows("▸ Join the team battle")
        screen.press("enter")
        await screen.shows("YOUR TEAM'S TURN +Picks 0/")
        yield screen, lin, max


async def pick(player, *cells):
    await player.do("pick", game=player.view["game"], cells=cells)


def counts(player):
    return [frame for frame in player.frames if frame["type"] == "picks"][-1]["counts"][0]


async def test_one_is_opened_named_changed_sides_in_and_started(server, arrive):
    lin = await arrive(server, "Lin")
    async with client(server, name="Ada") as screen:
        await screen.choose("Team battle")
        await screen.shows("(?s)▸ Salvo.*‹ 15 s ›")
        await screen.choose("Team names")
        screen.press("tab", "enter")
        await screen.shows("The teams' names")
        screen.type("Cats")
        await screen.shows("Name two teams")
        screen.type("Cats and Dogs")
        await screen.shows("(?s)Cats, 1 player.*Dogs, 0 players.*YOU ARE IN CATS")
        await lin.do("join", game=screen.page.code, seat=0)
        await screen.shows("(?s)Ada.*Lin")
        screen.press("t")
        await screen.shows("YOU ARE IN DOGS")
        screen.press("enter")
        await screen.shows("(?s)Cats' waters.*Your team, Dogs.*Picks 0/5")


async def test_picks_are_sent_as_they_change_and_cleared_by_the_volley(server, arrive):
    async with in_red(server, arrive) as (screen, lin, max):
        board = screen.page.far_board
        await pick(lin, "B2", "G7")
        await pick(max, "C3")
        screen.type("a1 b2")
        screen.point(board, "C3")
        screen.point(board, "D4")
        await screen.shows("Picks 3/3: B2 C3 D4")
        screen.point(board, "C3")
        screen.press("backspace", "up")
        await eventually(lambda: counts(lin) == {"B2": 2, "G7": 1})
        await eventually(lambda: "+2" in screen.mark(board, "B2", row=1))
        assert "•1" in screen.mark(board, "G7", row=1)
        assert "•1" in screen.mark(screen.page.near_board, "C3", row=1)

        await pick(lin, "B2", "G7", "E5")
        await screen.shows("1 of 2 have finished picking")
        screen.type("g7 e5")
        await screen.shows("(?s)Your team fired at.*Blue's turn +Picks 0/3")
        screen.type("b2")
        await screen.shows("already fired at B2")


async def test_picks_outlast_a_crash_of_the_server(server, arrive):
    async with in_red(server, arrive) as (screen, lin, _):
        screen.type("a1")
        await eventually(lambda: counts(lin) == {"A1": 1})
        server.kill()
        await screen.shows("OFFLINE")
        screen.type("b2")
        server.start()
        await lin.connect()
        await eventually(lambda: counts(lin) == {"A1": 1, "B2": 1})


async def test_a_member_leaves_watches_and_joins_again(server, arrive):
    async with in_red(server, arrive) as (screen, lin, _):
        screen.press("ctrl+q")
        await screen.choose("Leave the team")
        await screen.choose("Watch Red")
        await screen.shows("WATCHING")
        await pick(lin, "A1")
        await screen.shows("•1")
        screen.press("t")
        await screen.choose("Join Blue")
        await screen.shows("Your team, Blue")


async def test_a_battle_is_played_out_and_played_again(server, arrive):
    async with in_red(server, arrive) as (screen, lin, max):
        await lin.do("leave", game=lin.view["game"])
        page, heard = screen.page, set()
        while not (record := page.record).is_over:
            cells = [str(it) for it in record.view.rules.ocean]
            if record.is_my_turn:
                called = {str(it) for it in record.called_by(0)}
                screen.type(" ".join([it for it in cells if it not in called][: record.my_shots]))
            else:
                await max.sees(turn=record.view.turn)
                await pick(max, *max.next_cells(cells))
            await eventually(lambda turn=record.view.turn: page.record.view.turn > turn)
            heard |= {it.text for it in page.record.volleys_by(0)}
        assert any("Called by Ada" in text for text in heard)
        await screen.shows(r"(?s)Red: Ada \(\d\).*Best gunners: .*You have \d point.*R play again")
        assert all(page.record.fleet(seat) for seat in (0, 1))
        screen.press("r")
        await screen.shows("Picks 0/3")
