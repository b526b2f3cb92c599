"""The real OpenSSH client, with keys and known hosts of its own, against a server on loopback."""

import asyncio
import os
import shutil
import subprocess

import psutil
import pytest

from tests.support.players import Player
from tests.support.programs import Program
from tests.support.terminals import Terminal


async def door_of(server):
    """What the lobby says of the SSH door."""
    fan = Player(server, password=server.password)
    await fan.connect()
    await fan.do("lobby")
    await fan.until(lambda: fan.lobby and fan.lobby["address"])
    await fan.drop()
    return fan.lobby["ssh"]


def guest_processes(server):
    found = []
    for child in psutil.Process(server.process.pid).children():
        try:
            if "guest" in child.cmdline():
                found.append(child)
        except psutil.NoSuchProcess:
            continue
    return found


class Ssh:
    def __init__(self, folder):
        self.folder = folder
        self._programs, self._terminals = [], []

    def key(self, name):
        path = self.folder / f"{name}.key"
        if not path.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path

    async def command(self, server, user, *options, key=None):
        port = (await door_of(server))["command"].split()[2]
        settings = [
            f"UserKnownHostsFile={self.folder / 'known_hosts'}",
            f"GlobalKnownHostsFile={os.devnull}",
            # One name for every port, so that a changed host key is refused.
            "HostKeyAlias=battleship",
            "StrictHostKeyChecking=accept-new",
            "IdentityAgent=none",
            "IdentitiesOnly=yes",
            "LogLevel=ERROR",
            f"IdentityFile={self.key(key)}" if key else "PubkeyAuthentication=no",
        ]
        chosen = [*map(str, options), *(f"-o{setting}" for setting in settings)]
        return ["ssh", "-F", os.devnull, "-p", port, "-l", user, *chosen, "127.0.0.1"]

    async def plain(self, server, user, *options, key=None, run=()):
        """`ssh -T`, talked to in lines."""
        command = await self.command(server, user, "-T", *options, key=key)
        pipe, merged = asyncio.subprocess.PIPE, asyncio.subprocess.STDOUT
        process = await asyncio.create_subprocess_exec(
            *command, *run, stdin=pipe, stdout=pipe, stderr=merged
        )
        self._programs.append(Program(process))
        return self._programs[-1]

    async def terminal(self, server, user, *options, key=None):
        if not shutil.which("tmux"):
            pytest.skip("tmux is not installed")
        command = await self.command(server, user, *options, key=key)
        colour = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        # tmux hides the cursor of a pane whose program has ended, so a shell stays behind.
        shell = ["sh", "-c", '"$@"; read -r line', "sh", *command]
        self._terminals.append(Terminal(shell, {**os.environ, **colour}))
        return self._terminals[-1]

    async def close(self):
        for terminal in self._terminals:
            terminal.close()
        for program in self._programs:
            await program.kill()
            assert "Traceback" not in program.output, program.output


@pytest.fixture
async def ssh(tmp_path):
    if os.name != "posix" or not (shutil.which("ssh") and shutil.which("ssh-keygen")):
        pytest.skip("the SSH door needs Linux or macOS, and its tests need OpenSSH's client")
    yield (client := Ssh(tmp_path))
    await client.close()
