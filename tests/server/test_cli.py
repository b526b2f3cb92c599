"""The server's options, and what it says when it cannot start."""

import socket
import subprocess
from importlib.metadata import version
from pathlib import Path

import pytest

from battleship_server.cli import read_config
from battleship_server.config import CannotStart, Limits
from battleship_server.net.listen import listen
from battleship_server.storage import data_folder
from tests.support.server import Server, clean_environment


@pytest.mark.parametrize(
    ("option", "typed", "field", "value"),
    [
        ("host", "127.0.0.1", "host", "127.0.0.1"),
        ("port", "9100", "port", 9100),
        ("data", "games", "data", Path("games")),
        ("name", "Den\x1b\u202e", "name", "Den"),
        ("advertise", "den-pc", "advertise", "den-pc"),
        ("password", "0", "password", "0"),
        ("rate-limit", "0", "rate_limit", 0),
        ("bot-delay", "0.5", "bot_delay", 0.5),
        ("limit", "games=3,tables=2", "limits", Limits(games=3, tables=2)),
    ],
)
def test_every_option_is_also_an_environment_variable(monkeypatch, option, typed, field, value):
    assert getattr(read_config([]), field) != value
    assert getattr(read_config([f"--{option}", typed]), field) == value
    monkeypatch.setenv(f"BATTLESHIP_{option.upper().replace('-', '_')}", typed)
    assert getattr(read_config([]), field) == value


@pytest.mark.parametrize(("value", "announce"), [("1", False), ("0", True), ("false", True)])
def test_announcing_is_switched_off_by_a_true_value_only(monkeypatch, value, announce):
    monkeypatch.setenv("BATTLESHIP_NO_ANNOUNCE", value)
    assert read_config([]).announce == announce
    assert not read_config(["--no-announce"]).announce


def test_version_names_the_release(capsys):
    with pytest.raises(SystemExit, match="0"):
        read_config(["--version"])
    assert capsys.readouterr().out == f"battleship-server {version('battleship-lan')}\n"


@pytest.mark.parametrize(("ssh", "door"), [("on", 2200), ("2222", 2200), ("off", None), ("", None)])
def test_a_containers_published_port_moves_the_ssh_door_but_never_opens_it(monkeypatch, ssh, door):
    monkeypatch.setenv("BATTLESHIP_SSH", ssh)
    monkeypatch.setenv("BATTLESHIP_SSH_PORT", "2200")
    assert read_config([]).ssh == door


def test_an_option_beats_its_variable(monkeypatch):
    monkeypatch.setenv("BATTLESHIP_PORT", "nonsense")
    assert read_config(["--port", "9100"]).port == 9100


@pytest.mark.parametrize(
    "typed",
    ["--port=65536", "--port=000000000099999", "--rate-limit=-1", "--bot-delay=nan", "--limit=x=1"],
)
def test_a_senseless_value_is_refused_by_name(capsys, typed):
    with pytest.raises(SystemExit):
        read_config([typed])
    assert f"argument {typed.partition('=')[0]}" in capsys.readouterr().err


def test_a_second_server_on_a_folder_says_so_in_one_line(shared_server):
    command = [word for word in Server(shared_server.data).command if word != "--attached"]
    second = subprocess.run(command, capture_output=True, text=True, env=clean_environment())
    (line,) = second.stderr.splitlines()
    assert (second.returncode, "already using" in line) == (1, True)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(CannotStart, match=f"Port {port} is in use"):
            listen("127.0.0.1", port)


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with (
        pytest.raises(CannotStart, match="Cannot use the folder"),
        data_folder.claim(tmp_path / "file"),
    ):
        pass


def test_a_starting_server_leaves_no_earlier_address_for_a_second_to_join(tmp_path):
    data_folder.leave_contact(tmp_path, "an address from last week")
    with data_folder.claim(tmp_path):
        assert data_folder.AlreadyServed(tmp_path).contact == ""
