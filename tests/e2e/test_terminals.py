"""The full-screen client as a real process in a real terminal."""

import asyncio
import re
from types import SimpleNamespace

import psutil
import pytest

from tests.support.players import CELLS, WATER, eventually, start_battle

GO_FIRST = ["Tab", "Down", "Right", "Home"]
SWITCH_BOARD = ["Tab", *["Down"] * 8, "Right", "Home"]
SMALL_CELLS = [f"{row}{column}" for row in "ABCDEFG" for column in range(1, 8)]


async def sink_the_fleet(winner, loser, board):
    async def take_turn(player, cells):
        if board is CELLS:
            await player.fire(cells)
        else:
            await player.call(cells)
            await player.shows("'s turn +Next shot|VICTORY")

    own, targets = await asyncio.gather(winner.accept_fleet(), loser.accept_fleet())
    spare = [cell for cell in board if cell not in own]
    shots = targets + [cell for cell in board if cell not in targets]
    await take_turn(winner, shots)
    while set(targets) & set(shots):
        await take_turn(loser, spare)
        await take_turn(winner, shots)
    await winner.shows("VICTORY")
    await loser.shows("DEFEAT")


async def test_two_machines_play_every_rule_set_to_a_win_and_start_a_rematch(
    lan, programs, terminal
):
    host = lan.machine()
    await programs.server(host)
    ada, lin = (
        terminal("join", host.ip, "--name", name, home=name, on=lan.machine())
        for name in ("Ada", "Lin")
    )
    # At one shot a turn, the full board takes long. The form remembers what was changed.
    games = (
        ("Classic", GO_FIRST + SWITCH_BOARD, SMALL_CELLS),
        ("Named hits", [], SMALL_CELLS),
        ("Salvo", SWITCH_BOARD, CELLS),
        ("Advanced Salvo", [], CELLS),
    )
    for row, (title, changes, board) in enumerate(games):
        if row:
            await asyncio.gather(*(player.chooses("l", "Find a game") for player in (ada, lin)))
        await ada.shows("▸ Find a game")
        ada.press("Down", "Down", "Down", "Enter")
        await ada.shows("Turn clock")
        ada.press("Home", *changes, *["Down"] * row, "Enter")
        await lin.shows(rf"▸ Join Ada +{title}")
        lin.press("Enter")
        await sink_the_fleet(ada, lin, board)

    ada.press("r", "Enter")
    await lin.shows("Ada wants a rematch")
    lin.press("r")
    await asyncio.gather(ada.accept_fleet(), lin.accept_fleet())
    await lin.shows("(?s)Lin 0–1 Ada.*YOUR TURN")
    lin.press("C-q")
    await lin.shows("Keep playing")
    lin.press("End", "Enter")
    for player in (ada, lin):
        await player.shows("resigned")
        await player.chooses("l", "Find a game")


async def test_a_killed_client_is_back_in_its_seat(shared_server, arrive, terminal):
    lin = await arrive(shared_server)
    game = (await lin.do("create", rules="classic", first="opponent"))["game"]
    await lin.place()
    ada = terminal("join", shared_server.address, "--game", game.lower())
    await ada.shows("What is your name")
    ada.type(f"Ada {game}")
    await ada.accept_fleet()
    await ada.fire(["A1"])
    ada.kill()
    await lin.until(lambda: not lin.view["players"][1]["online"])
    await lin.fire("J10")

    again = terminal("join", shared_server.address)
    await again.shows("(?s)You fired at A1: hit.*fired at J10.*YOUR TURN")


async def test_the_host_is_warned_before_stopping_a_guests_game(terminal, arrive):
    host = terminal("host", "--host", "127.0.0.1", "--port", "0", "--no-announce", "--name", "Ada")
    address = (await host.shows(r"battleship join (\S+)"))[1]
    server = SimpleNamespace(socket_url=f"ws://{address}/ws")
    await start_battle(await arrive(server, "Lin"), await arrive(server, "Max"))
    await host.shows("Watch Lin against Max")
    (child,) = psutil.Process(host.pid).children()
    host.press("C-q")
    await host.shows("Lin and Max are still playing")
    assert child.is_running()
    host.press("Down", "Enter")
    await eventually(lambda: not child.is_running())


@pytest.mark.parametrize(
    "settings",
    [
        {"NO_COLOR": "1"},
        {"TERM": "xterm", "COLORTERM": "", "LC_ALL": "C"},
        {"COLORFGBG": "0;15"},
    ],
    ids=["no colour", "ASCII in 16 colours", "light"],
)
async def test_any_terminal_can_play(shared_server, arrive, terminal, settings):
    lin = await arrive(shared_server)
    game = (await lin.do("create", rules="classic", first="opponent"))["game"]
    await lin.place()
    ada = terminal(
        "join", shared_server.address, "--game", game, "--name", f"Zoë{game}", **settings
    )
    await ada.shows("PLACE YOUR SHIPS")
    ada.press("-H", "e9", "ff")  # Bytes from a Latin-1 keyboard, which are not UTF-8.
    ada.press("Enter")
    for cell, reply in zip(("I1", "I2", "A1", "J9"), WATER, strict=False):
        await ada.fire([cell])
        await lin.sees(to_move=0)
        await lin.fire(reply)
    await ada.shows(r"(?s)A .X.*I .Des[×x].*J .*[o○]")

    colours = re.findall(r"\x1b\[([\d;]+)m", ada.tmux("capture-pane", "-p", "-e"))
    colours = {code for code in colours if re.search(r"(^|;)(3[0-8]|4[0-8]|9\d|10\d)", code)}
    assert bool(colours) == ("NO_COLOR" not in settings)
    assert any("8;2;" in code for code in colours) == ("COLORFGBG" in settings)
    assert ada.screen.isascii() == ("LC_ALL" in settings)


async def test_resizing_redraws_and_a_small_terminal_is_told_what_it_needs(terminal):
    solo = terminal("solo", "--level", "captain", COLUMNS="80", LINES="24")
    await solo.shows("PLACE YOUR SHIPS")
    solo.tmux("resize-window", "-x", "60", "-y", "20")
    await solo.shows("needs 80×24, and this terminal is 60×20")
    solo.tmux("resize-window", "-x", "170", "-y", "50")
    await solo.shows("1      2      3")


async def test_a_dumb_terminal_gets_the_plain_client_and_hides_a_password(start_server, terminal):
    server = start_server("--password", "sesame")
    ada = terminal("join", server.address, "--name", "Ada", TERM="dumb")
    await ada.shows("What is the password")
    ada.type("sesame")
    await ada.shows("Connected")
    assert "sesame" not in ada.screen
    ada.type("new\rd7")
    await ada.shows("Place your fleet first")
    ada.type("ready")
    await ada.shows("You are ready")
    ada.type("d7\rfleet\rcancel")
    await ada.shows("(?s)That will wait.*Carrier.*No move is waiting")
    server.kill()
    await ada.shows("you are offline")
    ada.type("unready\rrules")
    await ada.shows("(?s)once the connection is back.*Sink the other fleet")
    server.start()
    await ada.shows("(?s)connected again.*Proposed fleet")
