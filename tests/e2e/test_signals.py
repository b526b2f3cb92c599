"""Whatever signal can be caught, the terminal ends up usable and a host's server stops cleanly."""

import os
import shlex
import shutil
import signal
import socket

import psutil
import pytest

from tests.support.fake_server import fake_server, view
from tests.support.players import eventually
from tests.support.programs import command, environment
from tests.support.terminals import Terminal

HOST = ("host", "--name", "Ada", "--host", "127.0.0.1", "--port", "0", "--no-announce")


class Shell(Terminal):
    def start(self, *arguments):
        self.type(f"clear; {shlex.join(command('battleship_client', arguments, None))}")

    @property
    def client(self):
        return psutil.Process(self.pid).children()[0]

    @property
    def modes(self):
        return self.tmux("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}").strip()

    @property
    def line_settings(self):
        import termios

        tty = os.open(self.tmux("display", "-p", "#{pane_tty}").strip(), os.O_RDWR | os.O_NOCTTY)
        try:
            return termios.tcgetattr(tty)
        finally:
            os.close(tty)

    async def is_usable(self):
        await eventually(lambda: self.modes == "001" and self.line_settings == self.at_first)


@pytest.fixture
async def shell(home):
    """One that, unlike bash, does not put the terminal right by itself."""
    if not shutil.which("tmux") or not shutil.which("dash"):
        pytest.skip("tmux or dash is not installed")
    extra = {"TERM": "xterm-256color", "COLORTERM": "", "LC_ALL": "C.UTF-8", "PS1": "ready> "}
    opened = Shell(["dash", "-i"], environment(home, None, extra))
    await opened.shows("ready>")
    opened.at_first = opened.line_settings
    yield opened
    opened.close()
    assert not (home / "fault.log").exists(), (home / "fault.log").read_text()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGUSR1"])
async def test_a_signal_leaves_the_terminal_usable(shell, name):
    async with fake_server(view()) as server:
        shell.start("join", server.address, "--name", "Ada")
        await shell.shows("YOUR TURN")
        assert shell.modes == "110"
        client = shell.client
        client.send_signal(getattr(signal, name))
        await eventually(lambda: has_ended(client))
        await shell.is_usable()
        shell.type("echo status $?")
        await shell.shows(f"status {128 + getattr(signal, name)}")


async def test_quitting_at_the_first_question_leaves_nothing_on_the_terminal(shell):
    async with fake_server() as server:
        shell.start("join", server.address)
        await shell.shows("What is your name")
        shell.press("C-q")
        await shell.shows("ready>")
        assert shell.screen.split() == ["ready>"]


async def test_a_warning_is_told_even_if_no_page_ever_comes_up(shell, home):
    home.mkdir()
    (home / "settings.json").write_text("{")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        shell.start("join", f"127.0.0.1:{unheard.getsockname()[1]}", "--name", "Ada")
        await shell.shows("(?s)settings file was damaged.*Nothing is answering.*ready>")


async def test_a_kill_at_the_password_question_brings_the_echo_back(shell, start_server):
    shell.start("join", start_server("--password", "swordfish").address, "--name", "Ada", "--plain")
    await shell.shows("What is the password")
    assert shell.line_settings != shell.at_first
    shell.client.terminate()
    await shell.is_usable()


async def test_the_game_survives_being_suspended_in_every_way(shell):
    async with fake_server(view()) as server:
        shell.start("join", server.address, "--name", "Ada")
        await shell.shows("YOUR TURN")
        client = shell.client

        stops = (lambda: shell.press("C-z"), lambda: client.send_signal(signal.SIGTSTP))
        for turn, stop in enumerate(stops):
            stop()
            await eventually(lambda: client.status() == psutil.STATUS_STOPPED)
            await shell.is_usable()
            shell.type(f"bg; echo turn-$(({turn}))")
            await shell.shows(f"turn-{turn}")
            await eventually(lambda: client.status() == psutil.STATUS_STOPPED)
            await shell.is_usable()
            shell.type("fg")
            await eventually(lambda: shell.modes == "110")
            await shell.shows("YOUR TURN")

        shell.type("d7")
        assert (await server.gets("fire"))["cells"] == ["D7"]
        client.send_signal(signal.SIGCONT)
        await server.send(view("D7"))
        await shell.shows("Lin's turn")
        client.terminate()
        await eventually(lambda: has_ended(client))
        await shell.is_usable()


@pytest.mark.parametrize("how", ["kill", "kill the plain client", "close the window"])
async def test_a_hosts_guests_are_told_that_the_server_was_stopped(shell, programs, how):
    shell.start(*HOST, *(["--plain"] if "plain" in how else []))
    address = (await shell.shows(r"127\.0\.0\.1:\d+"))[0]
    guest = await programs.client("join", address, "--name", "Lin", home="lin")
    await guest.hears("Connected")
    processes = [shell.client, *shell.client.children()]

    if how == "close the window":
        shell.tmux("respawn-pane", "-k", "cat")
    else:
        shell.client.terminate()
    await guest.hears("(?i)host (has )?stopped")
    await eventually(lambda: all(map(has_ended, processes)))
