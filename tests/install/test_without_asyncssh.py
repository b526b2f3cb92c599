"""A guest's copy of the game has no asyncssh, and can still host."""

import asyncio
import sys

import pytest

from tests.support.programs import Program, command, environment


@pytest.mark.skipif(sys.platform == "win32", reason="Windows gives another reason")
async def test_asking_for_ssh_says_what_to_install_and_the_server_runs_on(tmp_path):
    (tmp_path / "asyncssh.py").write_text("raise ModuleNotFoundError")
    options = ("--host", "127.0.0.1", "--port", 0, "--no-announce", "--ssh", 0)
    process = await asyncio.create_subprocess_exec(
        *command("battleship_server", (*options, "--data", tmp_path / "data"), None),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        env=environment(tmp_path, None, {"PYTHONPATH": str(tmp_path)}),
    )
    server = Program(process)
    try:
        await server.hears("cannot join by SSH.*install asyncssh")
        await server.hears("is open")
    finally:
        await server.kill()
