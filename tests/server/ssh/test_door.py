"""The door opens only when asked, leads only to the game, and keeps to its limits."""

import asyncio
import os
import socket
import subprocess
import sys
from contextlib import AsyncExitStack
from types import SimpleNamespace

import asyncssh
import pytest
from asyncssh.packet import Boolean, String, UInt32

from battleship_server import serve
from battleship_server.cli import read_config
from battleship_server.config import Config
from tests.support.players import eventually, play_out, start_battle
from tests.support.ssh import door_of, guest_processes


@pytest.mark.parametrize(
    ("typed", "variable", "port"),
    [
        ([], "", None),
        (["--ssh"], "", 9022),
        (["--ssh", "2222"], "off", 2222),
        ([], "2222", 2222),
        ([], "1", 9022),
        ([], "True", 9022),
        ([], "0", None),
        ([], "no", None),
    ],
)
def test_the_door_is_shut_unless_asked_for(monkeypatch, typed, variable, port):
    monkeypatch.setenv("BATTLESHIP_SSH", variable)
    assert read_config(typed).ssh == port


async def test_with_its_port_busy_the_server_says_so_and_runs_on(start_server, ssh):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        server = start_server("--ssh", busy.getsockname()[1])
    assert await door_of(server) is None
    assert b"is in use" in server.process.stdout.readline()


async def test_on_windows_the_server_says_so_and_runs_on(monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(serve, "sys", SimpleNamespace(platform="win32"))
    service = SimpleNamespace(config=Config(tmp_path, ssh=0))
    await serve._open_ssh_door(service, AsyncExitStack())
    assert "Guests cannot join by SSH. Windows" in caplog.text


async def test_the_fingerprint_shown_is_the_real_one_and_survives_a_restore(
    server, start_server, ssh, tmp_path
):
    await (await ssh.plain(server, "NAME")).ends()
    fingerprint = (await door_of(server))["fingerprint"]
    seen = subprocess.check_output(["ssh-keygen", "-lf", tmp_path / "known_hosts"], text=True)
    assert fingerprint in seen.split()

    moved, backup = tmp_path / "moved", tmp_path / "backup.db"
    for data, option in ((server.data, "--backup"), (moved, "--restore")):
        command = [sys.executable, "-m", "battleship_server", "--data", data, option, backup]
        subprocess.run(command, check=True)
    assert (await door_of(start_server("--ssh", "0", data=moved)))["fingerprint"] == fingerprint


async def test_commands_and_file_transfer_are_refused(server, ssh, tmp_path):
    guest = await ssh.plain(server, "Ada", key="ada", run=["touch", str(tmp_path / "made")])
    assert (await guest.ends(), (tmp_path / "made").exists()) == (1, False)
    assert "This is only Battleship" in guest.output

    guest = await ssh.plain(server, "Ada", "-s", key="ada", run=["sftp"])
    assert await guest.ends() == 255
    assert "subsystem request failed" in guest.output


async def test_forwarding_is_refused_in_both_directions(server, ssh, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        place = f"127.0.0.1:{ours.getsockname()[1]}"
        for option, value in (("-W", place), ("-R", f"127.0.0.1:0:{place}")):
            guest = await ssh.plain(server, "Ada", option, value, "-oExitOnForwardFailure=yes")
            await guest.hears("forwarding failed")
            assert await guest.ends() == 255

        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()


async def test_no_agent_or_display_is_forwarded(server):
    port = int((await door_of(server))["command"].split()[2])
    # OpenSSH's client asks for neither where it has none, and keeps quiet about a refusal.
    nothing_of_the_users = {"config": None, "known_hosts": None, "agent_path": None}
    key = asyncssh.generate_private_key("ssh-ed25519")
    async with asyncssh.connect(
        "127.0.0.1", port, username="Fay", client_keys=[key], **nothing_of_the_users
    ) as connection:
        channel, _ = await connection.create_session(asyncssh.SSHClientSession)
        display = Boolean(False), String("MIT-MAGIC-COOKIE-1"), String("00"), UInt32(0)
        assert not await channel._make_request(b"x11-req", *display)
        assert not await channel._make_request(b"auth-agent-req@openssh.com")
        assert await channel._make_request(b"env", String("LANG"), String("C"))


async def test_nothing_that_a_guest_sends_reaches_their_process(server, ssh, tmp_path):
    sent = f"-oSetEnv=BATTLESHIP_HOME={tmp_path} PYTHONPATH={tmp_path} COLORTERM={tmp_path}"
    await eventually(lambda: not guest_processes(server))
    guest = await ssh.plain(server, "../--ascii", sent, key="odd")
    await guest.hears("Connected to .* as ../--ascii")

    (process,) = guest_processes(server)
    assert process.cmdline()[1:] == ["-P", "-m", "battleship_client", "guest", "--plain"]
    assert str(tmp_path) not in str(process.environ())
    assert "PYTEST_CURRENT_TEST" not in process.environ()
    assert os.path.dirname(process.cwd()) == str(server.data / "ssh-guests")  # noqa: PTH120
    assert process.nice() > os.nice(0) or os.nice(0) == 19

    guest.process.kill()
    await eventually(lambda: not process.is_running())


async def test_guests_and_their_folders_are_limited(start_server, ssh):
    server = start_server("--ssh", "0", "--limit", "ssh_guests=1,ssh_folders=1")
    ada = await ssh.plain(server, "Ada", key="ada")
    await ada.hears("Connected")
    (adas_folder,) = (server.data / "ssh-guests").iterdir()
    await (await ssh.plain(server, "Lin", key="lin")).hears("no room for another")

    assert await ada.ends() == 0
    lin = await ssh.plain(server, "Lin", key="lin")
    await lin.hears("Connected")
    (only_folder,) = (server.data / "ssh-guests").iterdir()
    assert only_folder != adas_folder

    server.process.terminate()
    await lin.hears("The host has stopped the server. Connect again")
    assert await asyncio.to_thread(server.process.wait, 30) == 0


async def test_signing_in_has_a_deadline_even_for_a_silent_line(start_server, ssh):
    server = start_server("--ssh", "0", "--limit", "ssh_sign_in_seconds=3")
    port = int((await door_of(server))["command"].split()[2])
    silent, line = await asyncio.open_connection("127.0.0.1", port)
    await (await ssh.plain(server, "Ada")).hears("Signing in took too long")
    assert (await silent.read()).startswith(b"SSH-2.0-Battleship")
    line.close()


async def test_a_guest_who_floods_is_slowed_and_others_play_on(server, ssh, arrive):
    flooder = await ssh.plain(server, "Flood")
    await flooder.hears("Your word")
    flooder.process.stdin.write(b"x" * 8_000_000)

    ada, lin = await arrive(server), await arrive(server)
    await start_battle(ada, lin, "salvo")
    assert (await play_out(ada, lin))["reason"] == "fleet sunk"
    # Unslowed, the flood would be over long before another guest is through the door.
    await (await ssh.plain(server, "Calm")).hears("Your word")
    assert flooder.process.stdin.transport.get_write_buffer_size() > 5_000_000
    flooder.process.stdin.transport.abort()


async def test_no_command_leads_a_guest_away_from_this_game(server, ssh, start_server):
    other = start_server()
    guest = await ssh.plain(server, "Rover", key="rover")
    await guest.hears("Connected")
    process = max(guest_processes(server), key=lambda process: process.create_time())

    guest.type("host", "solo", "find", f"connect {other.address}", f"join {other.address}")
    await guest.asks("rename Homebody", "Homebody")
    assert process.children() == []
    assert {line.raddr.port for line in process.net_connections()} == {server.port}
    assert str(server.data) not in guest.output
