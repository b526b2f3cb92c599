"""What the host is told: the ways in, the code to scan, warnings, and the log."""

import io
import json
import re
import subprocess
import sys

import pytest
import segno

from battleship_server import console
from battleship_server.config import LOG_BYTES, Config
from battleship_shared.address import Address

ADDRESS = Address("192.168.1.20")


def start_up_text(monkeypatch, tmp_path, *, terminal=True, encoding="utf-8", term="xterm-256color"):
    screen = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="")
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdout", screen)
    monkeypatch.setenv("TERM", term)
    monkeypatch.setenv("NO_COLOR", "1")
    console.say_open(Config(tmp_path), ADDRESS, None)
    return screen.buffer.getvalue().decode(encoding)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a real console")
def test_a_terminal_gets_a_dark_on_light_code_for_the_browser_client(monkeypatch, tmp_path):
    white_on_black = r"\x1b\[38;5;231;48;5;16m(.*)\x1b\[0m"
    lines = re.findall(white_on_black, start_up_text(monkeypatch, tmp_path))
    drawn = [[int(it not in light) for it in line] for line in lines for light in ("▀█", "▄█")]
    code = segno.make_qr("http://192.168.1.20:9000/play", error="L")
    assert drawn[:-1] == [list(row) for row in code.matrix_iter(border=4)]


@pytest.mark.parametrize("place", [{"terminal": False}, {"encoding": "ascii"}, {"term": "dumb"}])
def test_where_a_code_cannot_be_drawn_there_are_only_words(monkeypatch, tmp_path, place):
    text = start_up_text(monkeypatch, tmp_path, **place)
    assert text.startswith("Battleship is open")
    assert "http://192.168.1.20:9000/play" in text


def test_the_banner_says_who_can_get_in(capsys, tmp_path):
    console.say_open(Config(tmp_path), ADDRESS, None)
    assert "no password: anyone on this network" in capsys.readouterr().out
    console.say_open(Config(tmp_path, password="sesame"), ADDRESS, None)
    banner = capsys.readouterr().out
    assert "Guests need the password" in banner
    assert "sesame" not in banner


def test_a_host_link_that_no_phone_could_open_says_what_to_change(capsys):
    console.say_host_link(Address("127.0.0.1"), "CODE")
    assert "LAN address in place of 127.0.0.1" in capsys.readouterr().out
    console.say_host_link(ADDRESS, "CODE")
    assert "in place of" not in capsys.readouterr().out


def test_warnings_reach_the_parent_and_a_bounded_log_even_if_nobody_reads(tmp_path):
    script = """if True:
        import logging, pathlib, sys
        from battleship_server import config, console
        console.start_logging(config.Config(pathlib.Path(sys.argv[1])))
        parent, log = console.WarningsToParent(), logging.getLogger("battleship_server.part")
        log.warning("From %s.", "start-up")
        parent.start()
        sys.stdin.readline()
        for number in range(3000):
            log.warning("%s %d", "x" * 1000, number)
    """
    pipe = subprocess.PIPE
    command = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as server:
        assert json.loads(server.stdout.readline()) == {"warning": "From start-up."}
        server.stdin.close()
        assert server.wait(60) == 0

    assert (tmp_path / "server.log").read_text().endswith(" 2999\n")
    assert sum(log.stat().st_size for log in tmp_path.glob("server.log*")) <= 2 * LOG_BYTES
