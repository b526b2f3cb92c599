"""The plain client, as a real process on pipes."""

import asyncio
import signal
import sys
from types import SimpleNamespace

import psutil
import pytest

from tests.support.players import CELLS, SHIP_CELLS, WATER, play_out, start_battle

LOOPBACK = ("--host", "127.0.0.1", "--port", "0", "--no-announce")


async def test_lines_that_arrive_early_wait_and_bad_ones_keep_the_turn(
    shared_server, arrive, programs
):
    lin = await arrive(shared_server)
    game = (await lin.do("create", rules="1967", first="me"))["game"]
    ada = await programs.client("join", shared_server.address, "--game", game, "--name", game)
    ada.type("move carrier a1 down", "shuffle", "ready", "k4", "", "7 7", "1a", "A-01")
    ada.type(*SHIP_CELLS[1:], "board", "status", "reveal", "review", "next", "heat")
    await lin.play_on(WATER)
    assert await ada.ends() == 0
    for sentence in (
        "Carrier A1 to E1",
        "K4 is off the board. Rows are A–J and columns 1–10.",
        "You have already fired at A1.",
        "You fired at A1: hit on their Carrier.",
        "Game over. You win",
        "You: 17 of 17 shots hit.",
        "A  #  #  #  #  #  .",
        "You show your fleet",
        "Turn 1. ",
    ):
        assert sentence in ada.output
    assert all(line.isprintable() for line in ada.lines)


async def test_solo_needs_no_set_up_and_resumes_after_a_kill(programs):
    options = "--level", "cadet", "--rules", "advanced-salvo", "--name", "Cy"
    solo = await programs.client("solo", *options)
    shots = int((await solo.asks("ready", r"Your turn: fire at (\d)"))[1])
    solo.type("a1 a2", ";".join(CELLS[:shots]), "hint")
    await solo.hears(f"{shots} squares, not 2")
    await solo.hears("Hint: fire at")
    await solo.kill()
    again = await programs.client("solo", "--level", "admiral")
    await again.hears("Cy against Cadet .* Advanced Salvo")
    await again.hears("the game you left unfinished")
    await again.asks("status", "Salvo 1, A1 A2 A3")


async def test_a_hosts_server_comes_back_if_it_dies(programs):
    solo = await programs.client("solo", "--level", "cadet")
    solo.type("ready", "a1")
    await solo.hears("You fired at A1")
    psutil.Process(solo.process.pid).children()[0].kill()
    await solo.hears("you are offline")
    assert await solo.ends(*CELLS[1:]) == 0
    assert solo.output.count("You fired at A2") == 1
    assert "Game over" in solo.output


async def test_an_unwritable_home_and_an_ascii_locale_still_play(programs, tmp_path):
    (tmp_path / "file").touch()
    options = {"home": "file/home", "PYTHONIOENCODING": "ascii", "TMPDIR": str(tmp_path)}
    solo = await programs.client("solo", "--name", "Zoë", **options)
    assert await solo.ends("ready", "k4", "é", "d7") == 0
    for sentence in ("Warning: Games cannot", "Warning: Settings", "as Zoe", "A-J", "fired at D7"):
        assert sentence in solo.output


async def test_a_spectator_follows_a_game_to_its_end(shared_server, arrive, programs):
    ada, lin = await arrive(shared_server), await arrive(shared_server)
    game = await start_battle(ada, lin, "salvo")
    watcher = await programs.client("watch", shared_server.address, "--game", game.lower())
    await watcher.hears(f"{ada.name}'s turn")
    await ada.do("chat", game=game, text="[b]hi\x1b[2J\u202e")
    await play_out(ada, lin)
    assert await watcher.ends() == 0
    assert f"{ada.name} says: [b]hi[2J" in watcher.lines
    assert f"Game over. {ada.name} wins" in watcher.output


async def test_a_scripts_command_is_not_taken_for_a_name(shared_server, arrive, programs):
    taken = await arrive(shared_server)
    script = await programs.client("join", shared_server.address, "--name", taken.name)
    assert await script.ends("d7") == 1
    assert "is taken" in script.lines[-1]


async def test_scripts_wait_for_a_table_and_leave_when_no_rematch_can_come(start_server, programs):
    address = start_server().address
    ada = await programs.client("join", address, "--name", "Ada")
    ada.type("join", "ready", *CELLS, "rematch", "ready", "a1")
    await ada.hears("Connected")
    lin = await programs.client("join", address, "--name", "Lin")
    assert await asyncio.gather(ada.ends(), lin.ends("new", "ready", *CELLS)) == [0, 0]
    assert "Game over" in ada.output
    watcher = await programs.client("watch", address)
    assert await watcher.ends("standings") == 0
    assert "1 win" in watcher.output


async def test_a_scripted_entrant_waits_for_its_game(start_server, arrive, programs):
    lin = await arrive(server := start_server())
    code = (await lin.do("tournament", format="knockout", rules="classic"))["tournament"]
    ada = await programs.client("join", server.address, "--name", "Ada")
    ada.type("enter", "ready")
    await ada.hears("You are entered")
    await lin.do("enter", tournament=code)
    await lin.do("start", tournament=code)
    await ada.hears("You are ready")


async def test_the_same_command_returns_to_the_rematch(shared_server, arrive, programs):
    lin = await arrive(shared_server)
    game = (await lin.do("create", rules="classic"))["game"]
    await lin.place()
    command = "join", shared_server.address, "--game", game, "--name", f"Re{game}"
    first = await programs.client(*command)
    first.type("ready", "resign", "rematch")
    await lin.until(lambda: any(lin.view["rematch"]))
    await lin.do("rematch", game=game)
    await first.kill()
    again = await programs.client(*command)
    assert await again.ends("status") == 0
    assert "Game over" not in again.output
    assert "Place your ships" in again.output


async def test_a_host_with_no_input_outlasts_a_guests_dropped_link(programs, arrive):
    host = await programs.client("host", *LOOPBACK, "--name", "Ada")
    address = (await host.hears(r"battleship join (\S+)"))[1]
    lin = await arrive(SimpleNamespace(socket_url=f"ws://{address}/ws"), "Lin")
    game = (await lin.do("create", rules="classic", opponent="cadet"))["game"]
    await host.hears("has begun")
    host.process.stdin.close()
    await host.hears("guests are playing")
    await lin.drop()
    await host.hears("Lin left")
    await lin.connect()
    await host.hears("Lin arrived")
    await lin.do("resign", game=game)
    await lin.drop()
    assert await host.ends() == 0


async def test_the_newer_terminal_takes_the_seat(shared_server, programs):
    command = "join", shared_server.address, "--name", "Twice"
    older = await programs.client(*command)
    await older.hears("Connected")
    await programs.client(*command)
    await older.hears("playing on another terminal")
    assert await older.ends() == 1


async def test_a_host_runs_a_night_in_lines(programs):
    host = await programs.client("host", *LOOPBACK, "--name", "Ada", "--password", "sesame")
    address = (await host.hears(r"battleship join (\S+)"))[1]
    guest = await programs.client("join", address, home="guest")
    guest.type("Li Na", "sesame")
    await host.hears("Li Na arrived")
    await guest.asks("newnight", "Only the host")

    host.type("challenge li na salvo no touching clock 30")
    await guest.hears("Ada wants to play. Salvo: .*No touching: .*There is a clock")
    await guest.asks("decline", "You declined")
    await host.hears("would rather not play")

    host.type("tournament knockout 1967", "enter")
    await host.hears("You are entered")
    await guest.asks("enter", "You are entered")
    game = (await host.asks("start", r"Game (\w+), in tournament"))[1]
    await host.asks("quit", "Li Na is still playing")
    host.type("no")
    await host.asks(f"award {game} li na", "The host gave Li Na the win")
    await guest.hears("Li Na is the champion")
    await guest.asks("bracket", "Final: Li Na beat Ada.*host decided")
    await guest.asks("standings", "1. Li Na: 1 win, 0 losses")

    host.type("remove Li Na")
    await guest.hears("The host has removed you")
    await host.hears("Li Na left")
    await host.asks("release Li Na", "Li Na may come back")
    back = await programs.client("join", address, home="guest")
    await back.hears("Connected to .* as Li Na")
    assert await back.ends() == 0
    assert await host.ends() == 0


async def test_a_second_host_command_joins_the_first_server(programs):
    first = await programs.client("host", *LOOPBACK, "--name", "Ada")
    await first.hears("Connected")
    second = await programs.client("host", *LOOPBACK, "--name", "Lin")
    await first.hears("Lin arrived")
    assert await second.ends("quit") == 0
    await first.asks("lobby", "Here: Ada")


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
async def test_ctrl_c_warns_a_host_whose_guests_are_playing(programs):
    host = await programs.client("host", *LOOPBACK, "--name", "Ada")
    address = (await host.hears(r"battleship join (\S+)"))[1]
    guest = await programs.client("join", address, "--name", "Lin")
    await host.hears("Lin arrived")
    host.process.send_signal(signal.SIGINT)
    await host.hears("Lin is still playing")
    await guest.asks("say still here", "Lin says")
    host.process.send_signal(signal.SIGINT)
    await guest.hears("The host has stopped hosting")
    assert await host.ends() == 130


async def test_a_server_that_cannot_start_says_why(shared_server, programs):
    host = await programs.client("host", *LOOPBACK, "--port", shared_server.port)
    assert await host.ends() == 1
    assert f"Port {shared_server.port} is in use" in host.output
