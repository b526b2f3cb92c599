"""Windows Python under Wine, from a fresh copy of the project to a fired shot."""

import asyncio
import html
import os
import re
import shutil
import sqlite3
import subprocess
import termios
import time
from contextlib import closing
from functools import partial
from operator import contains
from pathlib import Path

import httpx
import pytest

from tests.platforms.wine import Windows, run_to_end, switched_on, windows_path
from tests.support.patience import PATIENCE
from tests.support.players import eventually

pytestmark = pytest.mark.timeout(900)

ROOT = Path(__file__).parents[2]
LOOPBACK = "--host", "127.0.0.1", "--port", "0", "--no-announce"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """Installed by its own first `python run`, from the package index."""
    folder = tmp_path_factory.mktemp("windows") / "Zoë"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "node_modules", "tests"))
    with switched_on():
        first = run_to_end("python", "run", "--help", cwd=folder, capture_output=True)
    assert b"usage: battleship" in first.stdout, first.stderr.decode("cp1252", "replace")
    return folder


@pytest.fixture
async def windows(checkout, tmp_path):
    with switched_on():
        yield (machine := Windows(checkout, tmp_path / "Zoë"))
    for program in machine.started:
        await program.kill()
        assert "Traceback" not in program.output, program.output
        assert "fault of its own" not in program.output, program.output


async def open_server(windows, *options):
    server = await windows.run("server", *LOOPBACK, *options)
    return server, (await server.hears(r"battleship join (\S+)"))[1]


async def trade_shots_with_admiral(client):
    """Whoever starts, Admiral has fired by the time of the second shot."""
    client.type("ready", "a1", "b2")
    await client.hears("You fired at A1")
    await client.hears("They fired at")
    await client.hears("You fired at B2")


async def test_solo_against_admiral(windows):
    solo = await windows.run("solo", "--level", "admiral", "--name", "Ada")
    await trade_shots_with_admiral(solo)
    assert await solo.ends("quit") == 0
    assert "Installing" not in solo.output


async def test_a_host_plays_the_computer_and_its_server_ends_with_it(windows):
    host = await windows.run("host", *LOOPBACK, "--name", "Ada")
    address = (await host.hears(r"battleship join (\S+)"))[1]
    host.type("new admiral")
    await trade_shots_with_admiral(host)
    assert await host.ends("quit") == 0
    with pytest.raises(httpx.ConnectError):
        httpx.get(f"http://{address}/health", trust_env=False, timeout=PATIENCE)


async def test_the_server_runs_on_without_ssh_and_is_backed_up_meanwhile(windows, tmp_path):
    server, address = await open_server(windows, "--ssh", "0")
    assert "Guests cannot join by SSH. Windows has no terminals" in server.output
    guest = await windows.run("join", address, "--name", "Lin", home="guest")
    guest.type("new admiral")
    await trade_shots_with_admiral(guest)

    copy = tmp_path / "Zoë" / "copy #1.db"
    backup = await windows.run("server", "--backup", windows_path(copy))
    assert await backup.ends() == 0, backup.output
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    restore = await windows.run("server", "--restore", windows_path(copy), home="spare")
    assert await restore.ends() == 0, restore.output
    spare = await windows.run("server", *LOOPBACK, home="spare")
    address = (await spare.hears(r"battleship join (\S+)"))[1]
    assert await guest.ends("quit") == 0
    guest = await windows.run("join", address, home="guest")
    await guest.hears("Sign in there")
    await guest.asks("yes", "Lin against Admiral")
    await guest.asks("c3", "You fired at C3")


async def test_a_closed_output_pipe_ends_the_client_quietly(windows):
    pipe = subprocess.PIPE
    reading, writing = os.pipe()
    command = "python", "run", "solo", "--name", "Ada"
    solo = await windows.spawn(command, "home", {}, stdin=pipe, stdout=writing, stderr=pipe)
    os.close(writing)
    assert await asyncio.to_thread(os.read, reading, 1)
    os.close(reading)
    _, complaints = await solo.communicate(b"ready\na1\nb2\n")
    # Debian's `wine` command has advice of its own, about 32-bit programs.
    assert not re.search(rb"Error|Exception|fault", complaints), complaints
    assert solo.returncode == 0


async def test_a_password_typed_at_a_console_is_hidden(windows, start_server):
    server = start_server("--password", "Noël")
    keyboard, console = os.openpty()
    termios.tcsetwinsize(console, (24, 120))
    shown = bytearray()
    loop = asyncio.get_running_loop()
    loop.add_reader(keyboard, lambda: shown.extend(os.read(keyboard, 4096)))
    command = "python", "run", "join", server.address, "--plain", "--name", "Ada"
    guest = await windows.spawn(command, "home", {}, stdin=console, stdout=console, stderr=console)
    try:
        for prompt, answer in ((b"password?", "Noël"), (b"Connected", "quit")):
            await eventually(partial(contains, shown, prompt), 90)
            # As nobody types sooner, and Wine takes a moment to claim the keyboard.
            await asyncio.sleep(2)
            os.write(keyboard, f"{answer}\r".encode())
        assert await asyncio.wait_for(guest.wait(), 90) == 0
    finally:
        loop.remove_reader(keyboard)
        os.close(keyboard)
        os.close(console)
    assert "ë".encode() not in shown


def pasted_into_cmd(address, cache, batch_file):
    page = httpx.get(
        f"http://{address}", auth=("", "sesame"), trust_env=False, timeout=PATIENCE
    ).text
    command = html.unescape(re.search(r'data-command="store">(.*?)<', page)[1])
    # A batch file reads a line as the prompt does, but for this sign.
    assert "%" not in command
    lines = [f"@set LOCALAPPDATA={windows_path(cache)}", f"@{command} --name Lin --password sesame"]
    batch_file.write_text("\r\n".join([*lines, ""]), "cp437")
    return "cmd", "/c", windows_path(batch_file)


def left_long_ago(folder):
    (folder / "installed.txt").touch()
    os.utime(folder / "installed.txt", (time.time() - 90 * 24 * 3600,) * 2)
    return folder


async def test_the_pasted_command_installs_once_plays_and_prunes_what_is_idle(windows, tmp_path):
    _, address = await open_server(windows, "--password", "sesame")
    cache = tmp_path / "Zoë" / "App Data"
    paste = pasted_into_cmd(address, cache, tmp_path / "paste.bat")
    guest = await windows.start(*paste, home="guest")
    await guest.hears("Installing")
    cached = cache / "battleship"
    await eventually(lambda: guest.process.returncode or any(cached.glob("*/installed.txt")), 600)
    await guest.hears("Connected")
    guest.type("new admiral")
    await trade_shots_with_admiral(guest)
    assert await guest.ends("quit") == 0

    [current] = cached.glob("*/")
    running, idle = current.with_name("b" * 16), current.with_name("c" * 16)
    for older in (running, idle):
        left_long_ago(shutil.copytree(current, older, ignore=shutil.ignore_patterns("Lib")))
    python = windows_path(running / "Scripts/python.exe")
    old_game = await windows.start(python, "-uc", "print('playing'); input()")
    await old_game.hears("playing")

    guest = await windows.start(*paste, home="guest")
    await guest.hears("Lin against Admiral")
    assert "Installing" not in guest.output
    assert not idle.exists()
    assert (running / "installed.txt").exists()


async def test_the_pasted_command_says_one_sentence_when_the_server_is_off(
    windows, start_server, tmp_path
):
    server = start_server("--password", "sesame")
    paste = pasted_into_cmd(server.address, tmp_path, tmp_path / "paste.bat")
    server.kill()
    guest = await windows.start(*paste)
    await guest.ends()
    assert guest.lines[-1].startswith("Could not download the game")


async def test_windows_says_which_adapters_are_plugged_in_and_which_are_tunnels(windows, checkout):
    script = """from battleship_server.net.adapters import adapters
print("States:", {(it.has_carrier, it.is_tunnel) for it in adapters()})"""
    asking = await windows.start(windows_path(checkout / ".venv/Scripts/python.exe"), "-c", script)
    await asking.hears(r"States: .*\(True, False\)")
