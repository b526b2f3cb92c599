"""The front page's command, run by a shell as a guest would run it."""

import asyncio
import hashlib
import html
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import time

import httpx
import pytest

from battleship_server.web import bootstrap
from tests.support.patience import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="pastes into a Linux shell")


def pasted_command(server):
    page = httpx.get(server.url, auth=("", "sesame"), trust_env=False, timeout=PATIENCE).text
    arguments = html.unescape(re.search(r'data-command="unix">python3(.*?)<', page)[1])
    return shlex.quote(sys.executable) + arguments


async def test_the_pasted_command_installs_once_and_joins_past_a_proxy(
    start_server, arrive, tmp_path
):
    server = start_server("--password", "sesame")
    command = pasted_command(server)
    environment = {
        **os.environ,
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        # A request sent through this proxy fails, since the server is not one.
        **{"http_proxy": f"{server.url}/", "no_proxy": "", "NO_PROXY": ""},
        # The libraries are borrowed from this environment, so the test needs no package index.
        **{"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "PYTHONPATH": sysconfig.get_path("purelib")},
    }
    watcher = await arrive(server, None, password="sesame")
    await watcher.do("lobby", follow=True)

    async def paste(name):
        line = f"exec {command} --name {name} --password sesame"
        guest = await asyncio.create_subprocess_shell(
            line, env=environment, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        try:
            present = {"name": name, "game": None}
            await watcher.until(lambda: present in watcher.lobby["players"], patience=90)
        finally:
            guest.kill()
        return (await guest.communicate())[0].decode()

    assert "Installing" in await paste("Ada")
    assert "Installing" not in await paste("Lin")


def test_a_stale_ticket_or_a_stopped_server_gets_one_sentence(start_server):
    server = start_server("--password", "sesame")
    command = pasted_command(server)
    server.options = ["--password", "another"]
    for change in (server.restart, server.kill):
        change()
        pasted = subprocess.run(command, shell=True, capture_output=True, text=True)
        assert (pasted.returncode, pasted.stdout) == (1, "")
        assert pasted.stderr == f"{bootstrap.UNREACHABLE}\n"


@pytest.fixture
def join(shared_server, tmp_path, monkeypatch):
    """Run the script on a download from the server, and return the message it gives up with."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    health = httpx.get(f"{shared_server.url}/health", trust_env=False, timeout=PATIENCE).content

    def run(path="health", content=health):
        digest = hashlib.sha256(content).hexdigest()
        with pytest.raises(SystemExit) as stop:
            bootstrap.join(shared_server.address, f"{shared_server.url}/{path}", "a.whl", digest)
        assert not list(tmp_path.rglob("installed.txt"))
        return stop.value.code

    return run


def test_a_missing_or_damaged_download_is_not_installed(join):
    assert "Could not download" in join(path="gone")
    assert "damaged" in join(content=b"something else")


def test_a_failed_install_points_to_the_package_index(join, monkeypatch):
    monkeypatch.setattr(bootstrap, "make_environment", lambda folder: None)
    monkeypatch.setattr("subprocess.call", lambda *_, **__: 1)
    assert "package index" in join()


def installed(cache, name, days_ago):
    """What the script takes for a finished install, last started so long ago."""
    folder = cache / "battleship" / name
    (folder / "bin").mkdir(parents=True)
    (folder / "bin" / "python").symlink_to(sys.executable)
    (folder / "installed.txt").touch()
    then = time.time() - days_ago * 24 * 3600
    os.utime(folder / "installed.txt", (then, then))
    return folder


@pytest.fixture
def rejoin(tmp_path, monkeypatch):
    """Run the script for the installed version `aaaa…`, and return the program that it starts."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    started = []
    monkeypatch.setattr(bootstrap, "become", lambda program, *_: started.append(str(program)))

    def run():
        bootstrap.join("den:9000", "unused", "a.whl", "a" * 64)
        return started[0]

    return run


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_only_versions_that_are_old_and_idle_are_pruned(rejoin, tmp_path, monkeypatch, platform):
    if platform != "linux" and not shutil.which("ps"):
        pytest.skip("ps is not on PATH")
    ages = {"a" * 16: 90, "b" * 16: 90, "c" * 16: 29, "d" * 16: 31, "saved-games": 90}
    current, running, recent, idle, other = (installed(tmp_path, *age) for age in ages.items())
    waiting = [running / "bin" / "python", "-c", "print(flush=True); input()"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        monkeypatch.setattr(sys, "platform", platform)
        rejoin()
        game.communicate(b"\n")
    assert not idle.exists()
    assert all((kept / "installed.txt").exists() for kept in (current, running, recent, other))


def test_the_game_is_started_from_where_its_files_really_are(rejoin, tmp_path):
    """A link stands in for the redirection that the Microsoft Store's Python is under."""
    real = installed(tmp_path / "LocalCache", "a" * 16, days_ago=0)
    (tmp_path / "battleship").symlink_to(real.parent)
    assert rejoin() == str(real / "bin" / "battleship")
