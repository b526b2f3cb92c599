"""Which Python makes the environment, for `./run` and the pasted command alike."""

import sys

import pytest

from battleship_server.web import bootstrap

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="shell scripts stand in for Python")

TOO_OLD = "exit 1"
# The folder to make is the last argument.
ABLE = 'case "$*" in *"venv --"*) for folder; do :; done; echo "${0##*/}" >"$folder";; esac'


@pytest.fixture
def maker(tmp_path, monkeypatch):
    """The name of the program chosen from these, when the running Python will not do."""

    def choose(programs):
        for name, script in {"python3": TOO_OLD, **programs}.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path / 'missing'}:{tmp_path}")
        bootstrap.make_environment(tmp_path / "made")
        return (tmp_path / "made").read_text().strip()

    monkeypatch.setattr(bootstrap, "_OLDEST_PYTHON", (99, 0))
    return choose


def test_a_newer_python_on_the_path_comes_before_uv(maker, tmp_path):
    (tmp_path / "python").symlink_to("uninstalled")
    others = {"python3.10": TOO_OLD, "python3.12-config": ABLE, "uv": ABLE}
    assert maker({**others, "python3.13": ABLE}) == "python3.13"


def test_uv_is_asked_when_no_python_will_do(maker):
    assert maker({"uv": ABLE}) == "uv"


def test_with_neither_an_old_python_says_which_one_is_needed(maker):
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        maker({})


def test_a_python_without_venv_is_told_what_to_install(maker, monkeypatch):
    monkeypatch.setattr(bootstrap, "_OLDEST_PYTHON", (3, 11))
    monkeypatch.setattr(sys, "executable", "python3")
    with pytest.raises(SystemExit, match="python3-venv"):
        maker({})
