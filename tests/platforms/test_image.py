"""The image builds, and the compose file is valid. No container is run."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from battleship_server.cli import read_config
from tests.support.server import clean_environment

ROOT = Path(__file__).parents[2]


def output_of(*command, **settings):
    done = subprocess.run(
        command, cwd=ROOT, env=clean_environment(**settings), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@pytest.fixture
def buildah(tmp_path):
    """With a store of its own, so the machine's images are left alone."""
    store = "--root", tmp_path / "store", "--runroot", tmp_path / "state", "--storage-driver=vfs"

    def run(*arguments):
        return output_of("buildah", *store, *arguments)

    yield run
    run("rm", "--all")
    run("rmi", "--all", "--force")


@pytest.mark.timeout(1200)
def test_the_image_builds(buildah):
    base = buildah("from", "scratch")
    buildah("add", base, os.environ["STAND_IN_BASE"], "/")
    buildah("config", "--env", "PATH=/usr/local/bin:/usr/sbin:/usr/bin", base)
    buildah("commit", "--rm", base, "stand-in")
    # Only Docker's format has a place for the health check.
    options = "--isolation=chroot", "--format=docker", "--pull-never"
    buildah("bud", *options, "--from=localhost/stand-in", "--tag=battleship", ".")

    config = json.loads(buildah("inspect", "--type=image", "battleship"))["Docker"]["config"]
    assert config["User"] == "10001"
    assert "/health" in config["Healthcheck"]["Test"][-1]
    files = Path(buildah("mount", buildah("from", "--pull-never", "localhost/battleship")))
    assert (files / "usr/local/bin" / config["Cmd"][0]).is_file()
    assert list(files.glob("usr/local/lib/*/site-packages/battleship_web/play/index.html"))
    assert (files / "data").stat().st_uid == 10001


def services(*options, **settings):
    command = "docker-compose", "--env-file", os.devnull, *options, "config", "--format=json"
    return json.loads(output_of(*command, **settings))["services"]


def test_compose_starts_one_server_unless_asked_for_the_other():
    assert list(services()) == ["server"]
    assert services("--profile=lan")["lan"]["network_mode"] == "host"


def test_compose_publishes_the_ports_that_are_chosen():
    server = services(BATTLESHIP_PORT=9100, BATTLESHIP_SSH_PORT=2222)["server"]
    ports = [(port["published"], port["target"]) for port in server["ports"]]
    assert ports == [("9100", 9100), ("2222", 2222)]
    assert server["environment"]["BATTLESHIP_PORT"] == "9100"


@pytest.mark.parametrize(("ssh", "door"), [("on", 9022), ("off", None), ("", None), ("2222", 9022)])
def test_the_ssh_door_is_shut_or_on_the_port_that_compose_publishes(monkeypatch, ssh, door):
    server = services(BATTLESHIP_SSH=ssh)["server"]
    assert (server["ports"][1]["published"], server["ports"][1]["target"]) == ("9022", 9022)
    for name, value in server["environment"].items():
        monkeypatch.setenv(name, value)
    assert (read_config([]).ssh, read_config([]).bridged) == (door, True)
