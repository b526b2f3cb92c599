"""What a host learns from their own server."""

import socket


async def test_a_host_is_told_the_servers_warnings_and_its_log_is_kept(programs, home):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        quiet = ("--host", "127.0.0.1", "--port", 0, "--no-announce")
        host = await programs.client("host", "--ssh", port, "--name", "Ada", *quiet)
        await host.hears("Warning: .*SSH")
        assert await host.ends() == 0
    assert "SSH" in (home / "server" / "server.log").read_text(encoding="utf-8")
