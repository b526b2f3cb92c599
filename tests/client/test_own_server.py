"""What a host learns from their own server."""

import shutil
import socket
from pathlib import Path

OLD_DATABASE = Path(__file__).parents[1] / "fixtures" / "database-2.db"


async def test_a_host_is_told_the_servers_warnings_and_its_log_is_kept(programs, home):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        quiet = ("--host", "127.0.0.1", "--port", 0, "--no-announce")
        host = await programs.client("host", "--ssh", port, "--name", "Ada", *quiet)
        await host.hears("Warning: .*SSH")
        assert await host.ends() == 0
    assert "SSH" in (home / "server" / "server.log").read_text(encoding="utf-8")


async def test_an_upgrade_is_told_of_during_the_wait_and_not_after(programs, home):
    (home / "server").mkdir(parents=True)
    shutil.copy(OLD_DATABASE, home / "server" / "battleship.db")
    quiet = ("--host", "127.0.0.1", "--port", 0, "--no-announce")
    host = await programs.client("host", "--name", "Newcomer", *quiet)
    assert await host.ends() == 0
    waiting, playing = host.output.split("Connected to")
    assert "Upgrading the database: 0 of" in waiting
    assert "Upgrading" not in playing


async def test_a_solo_player_who_was_forgotten_can_play_under_that_name_again(programs):
    solo = await programs.client("solo")
    await solo.hears("Proposed fleet")
    await solo.asks("forget me", "You are signed out")
    await solo.asks("Player", "Connected to Solo as Player")
