"""What the client borrows from inside Textual. A failure here means that an upgrade moved it."""

import ast
import inspect
import itertools
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from textual.app import App
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static

from battleship_client.tui.terminal import textual_internals
from battleship_client.tui.terminal.textual_internals import QuietApp
from tests.support.fake_server import view
from tests.support.screens import on_fake_server

MODULE = Path(textual_internals.__file__)
BORROWED = {"_exception", "_print_error_renderables"}


def moved(name, user="tui/terminal/textual_internals.py"):
    return f"This version of Textual has moved or changed {name}. Update {user}."


def private_names(path):
    """The private attributes that a file touches, and the private methods that it defines."""
    names = set()
    for top in ast.parse(path.read_text(encoding="utf-8")).body:
        # A class with no base has only names of its own.
        if isinstance(top, ast.ClassDef) and not top.bases:
            continue
        for node in ast.walk(top):
            if isinstance(node, ast.Attribute):
                names.add(node.attr)
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node is not top:
                names.add(node.name)
    return {name for name in names if name.startswith("_") and not name.endswith("__")}


@pytest.mark.parametrize("name", sorted(BORROWED))
def test_the_app_still_has(name):
    assert hasattr(App(), name), moved(f"App.{name}")


def test_a_screen_can_still_be_read():
    compositor = getattr(Screen(), "_compositor", None)
    assert hasattr(compositor, "render_strips"), moved("_compositor", "tests/support/screens.py")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a driver of its own")
def test_the_key_reader_still_gets_its_decoder_where_we_replace_it():
    from textual.drivers import linux_driver

    name = "getincrementaldecoder"
    assert name in vars(linux_driver), moved(f"linux_driver.{name}")
    assert f"{name}(" in inspect.getsource(linux_driver.LinuxDriver), moved(f"its use of {name}")


@pytest.mark.parametrize("driver", ["linux_driver", "win32"])
def test_each_driver_still_gets_its_parser_where_we_replace_it(driver):
    source = (Path(inspect.getfile(App)).parent / "drivers" / f"{driver}.py").read_text("utf-8")
    for use in ("import XTermParser", "parser = XTermParser(", "parser.feed", "parser.tick"):
        assert use in source, moved(f"{driver}'s `{use}`")


async def test_a_fault_stops_the_app_and_is_kept_instead_of_printed(capfd):
    app, fault = QuietApp(), RuntimeError("a leak below the waterline")

    async def fail():
        raise fault

    async def start_work(_pilot):
        app.run_worker(fail)

    await app.run_async(headless=True, auto_pilot=start_work)
    assert app.fault is fault, moved("how App keeps a fault")
    assert "waterline" not in "".join(capfd.readouterr()), moved("how App prints a fault")


async def test_no_other_module_uses_or_overwrites_a_private_name_of_textuals():
    app = App()
    async with app.run_test():
        common = {*dir(app), *dir(Screen()), *dir(Static())}
        special = {"(Input)": dir(Input()), "(OptionList)": dir(OptionList())}

    used = {}
    for path in MODULE.parents[1].rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        theirs = common.union(*(names for base, names in special.items() if base in source))
        used[path] = private_names(path) & theirs
    assert {path: names for path, names in used.items() if names} == {MODULE: BORROWED}


async def test_a_resize_is_drawn_however_late_its_timer_starts(monkeypatch):
    async with on_fake_server(view()) as (screen, _):
        await screen.shows("YOUR TURN")
        # Each look at the time finds 10 ms gone, as if the machine had been busy elsewhere.
        lost = itertools.count(step=0.01)
        stalling = SimpleNamespace(get_time=lambda: time.monotonic() + next(lost))
        monkeypatch.setattr("textual.timer._time", stalling)
        await screen.resize(120, 36)
        await screen.shows("Nobody has spoken yet")
