"""When `./run` installs, and what it starts. pip is faked here; CI runs the real thing."""

import shutil
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parents[2]


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        self.pip = lambda: True
        self.steps = []

    def run(self, *arguments):
        """What it did: made the environment, installed a target, started a program."""
        self.steps = []
        script = ModuleType("run")
        script.__file__ = str(self.folder / "run")
        SourceFileLoader("run", script.__file__).exec_module(script)

        def make_environment():
            script.PROGRAMS.mkdir(parents=True, exist_ok=True)
            script.PYTHON.touch()
            self.steps.append("venv")

        script.make_environment = make_environment
        script.install = lambda target: self.steps.append(target) or self.pip()
        script.become = lambda program, *rest: self.steps.append(" ".join([program.stem, *rest]))
        script.main(list(arguments))
        return self.steps


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    # The script changes both, and monkeypatch puts them back.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    (tmp_path / "game").mkdir()
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / "game")
    return Checkout(tmp_path / "game")


def test_only_the_first_run_installs(checkout):
    assert checkout.run() == ["venv", ".", "battleship"]
    assert checkout.run("join", "den-pc") == ["battleship join den-pc"]
    assert checkout.run("server", "--port", "1") == ["battleship-server --port 1"]


def test_the_test_tools_are_installed_only_for_tests(checkout):
    checkout.run()
    assert checkout.run("test", "-x") == [".[test]", "python -m pytest -n 4 --dist worksteal -x"]
    assert checkout.run("test") == ["python -m pytest -n 4 --dist worksteal"]
    assert checkout.run() == ["battleship"]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_changed_requirements_are_installed(checkout, name):
    checkout.run()
    (checkout.folder / name).write_text("# changed")
    assert checkout.run() == [".", "battleship"]


def test_a_moved_checkout_gets_a_new_environment(checkout):
    checkout.run()
    checkout.folder = checkout.folder.rename(checkout.folder.with_name("moved"))
    assert checkout.run() == ["venv", ".", "battleship"]


def test_an_interrupted_install_starts_afresh(checkout):
    def interrupted():
        raise KeyboardInterrupt

    checkout.run()
    checkout.pip = interrupted
    with pytest.raises(SystemExit, match="Stopped"):
        checkout.run("test")
    checkout.pip = lambda: True
    assert checkout.run() == ["venv", ".", "battleship"]


def test_a_failed_install_says_so_and_is_tried_again(checkout):
    checkout.pip = lambda: False
    for _ in range(2):
        with pytest.raises(SystemExit, match="package index"):
            checkout.run()


def test_failing_to_get_the_test_tools_leaves_the_game_playable(checkout):
    checkout.run()
    checkout.pip = lambda: False
    with pytest.raises(SystemExit):
        checkout.run("test")
    assert checkout.run() == ["battleship"]
