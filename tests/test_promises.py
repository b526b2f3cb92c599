"""The two commands that the docs promise are installed, and start."""

import importlib.metadata
import subprocess
import sys

import pytest


def test_both_entry_points_load():
    scripts = importlib.metadata.distribution("battleship-lan").entry_points
    assert {script.name: script.load().__module__ for script in scripts} == {
        "battleship": "battleship_client.__main__",
        "battleship-server": "battleship_server.__main__",
    }


# Starts a command as its script does, with Ctrl+C pressed as the first library loads.
INTERRUPTED = """
import importlib.metadata, sys
main = importlib.metadata.distribution("battleship-lan").entry_points[sys.argv.pop()].load()

class Interrupter:
    def find_spec(self, *_):
        raise KeyboardInterrupt

sys.meta_path.insert(0, Interrupter())
main()
"""


@pytest.mark.parametrize("command", ["battleship", "battleship-server"])
def test_each_command_starts_and_takes_an_early_ctrl_c_quietly(command):
    line = [sys.executable, "-c", INTERRUPTED, "--help", command]
    done = subprocess.run(line, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_the_client_tells_its_version():
    told = subprocess.check_output([sys.executable, "-m", "battleship_client", "--version"])
    assert told.decode().split() == ["battleship", importlib.metadata.version("battleship-lan")]
