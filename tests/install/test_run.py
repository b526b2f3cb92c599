"""When `./run` installs, and what it starts. pip is faked here; CI runs the real thing."""

import shutil
import site
import subprocess
import sys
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
        self.program = None

    def run(self, *arguments):
        """What it did: made the environment, installed a target, started a program."""
        self.steps = []
        script = ModuleType("run")
        script.__file__ = str(self.folder / "run")
        SourceFileLoader("run", script.__file__).exec_module(script)

        def make_environment(environment):
            (environment / script.PROGRAMS).mkdir(exist_ok=True)
            (environment / script.PYTHON).touch()
            self.steps.append("venv")

        def become(program, *rest):
            self.program = program
            self.steps.append(" ".join([program.stem, *rest]))

        script.make_environment = make_environment
        script.install = lambda *what, cwd: self.steps.append(what[-1]) or self.pip()
        script.become = become
        script.main(list(arguments))
        return self.steps


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    # The script changes all three, and monkeypatch puts them back.
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    (tmp_path / "game").mkdir()
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / "game")
    return Checkout(tmp_path / "game")


def test_the_script_loads_with_nothing_installed():
    load = f"import runpy; runpy.run_path({str(ROOT / 'run')!r})"
    subprocess.run([sys.executable, "-I", "-S", "-c", load], check=True)


def test_only_the_first_run_installs(checkout):
    assert checkout.run() == ["venv", ".", "battleship"]
    assert checkout.run("join", "den-pc") == ["battleship join den-pc"]
    assert checkout.run("server", "--port", "1") == ["battleship-server --port 1"]


def test_the_test_tools_are_installed_only_for_tests(checkout):
    checkout.run()
    assert checkout.run("test", "-x") == [".[test]", "python -m pytest -n 4 --maxschedchunk 1 -x"]
    assert checkout.run("test") == ["python -m pytest -n 4 --maxschedchunk 1"]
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


def test_a_folders_name_is_found_whatever_the_code_page(checkout, tmp_path, monkeypatch):
    listing = checkout.folder / ".venv" / "_editable_impl_battleship_lan.pth"
    folders = [str(tmp_path), str(tmp_path / "Zoë's Á 船")]
    checkout.pip = lambda: listing.write_text("\n".join(folders), "utf-8")
    checkout.run()
    assert listing.read_bytes().isascii()
    monkeypatch.setattr(sys, "path", [])
    site.addsitedir(str(listing.parent))
    assert sys.path[1:] == folders


@pytest.mark.skipif(sys.platform == "win32", reason="makes a symbolic link")
def test_the_game_is_started_from_where_its_files_really_are(checkout, tmp_path):
    """A link stands in for the redirection that the Microsoft Store's Python is under."""
    (real := tmp_path / "LocalCache").mkdir()
    (checkout.folder / ".venv").symlink_to(real)
    checkout.run()
    assert checkout.program == real / "bin" / "battleship"
