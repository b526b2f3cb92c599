"""The client as the SSH door starts it."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.programs import command, environment

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SSH door")


@pytest.fixture
def guest(home):
    """Start one, and return it with the door's end of its lifeline."""
    started = []

    def start(address, token):
        theirs, ours = os.pipe()
        told = {"address": address, "token": token, "password": None, "lifeline": theirs}
        process = subprocess.Popen(
            command("battleship_client", ("guest", "--plain"), None),
            env=environment(home, None, {"BATTLESHIP_GUEST": json.dumps(told)}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=[theirs],
            encoding="utf-8",
        )
        os.close(theirs)
        started.append((process, os.fdopen(ours, "wb")))
        return started[-1]

    yield start
    for process, lifeline in started:
        with process:
            lifeline.close()


async def test_a_guest_keeps_no_secret_and_sees_no_path_or_command(
    shared_server, arrive, guest, home
):
    ada = await arrive(shared_server)
    await ada.drop()
    home.mkdir()
    (home / "settings.json").write_text("{")
    process, _ = guest(shared_server.address, ada.hello["token"])
    output = process.communicate("reveal always\nhelp all\ninvite\nlink\nquit\n", timeout=40)[0]
    assert f"as {ada.name}" in output
    assert "may not be remembered" in output
    assert str(home) not in output
    assert output.count("In a browser: ") == 2
    assert "battleship join" not in output
    assert not [file for file in home.iterdir() if ada.hello["token"] in file.read_text()]
    assert json.loads((home / "settings.json").read_text())["always_reveal"]


async def test_a_guest_ends_with_the_server(shared_server, arrive, guest):
    ada = await arrive(shared_server)
    process, lifeline = guest(shared_server.address, ada.hello["token"])
    assert "Connected" in process.stdout.readline()
    lifeline.close()
    assert process.wait(40) == 1


def test_a_guest_whose_name_is_gone_is_asked_nothing(shared_server, guest):
    process, _ = guest(shared_server.address, "a-token-that-nobody-holds")
    assert "Connect again" in process.communicate("Ada\n", timeout=40)[0]
    assert process.returncode == 1


async def test_only_the_door_starts_a_guest(programs):
    stranger = await programs.client("guest")
    assert await stranger.ends() == 2
    assert "SSH door" in stranger.output
