"""What was written against an earlier release still works."""

import importlib.metadata
import json
import subprocess
import sys

import pytest

from tests.support.players import SHIP_CELLS, WATER

# For each public name that battleship_shared defines: its members, and its arguments in order.
PUBLIC_NAMES = """
import ast, importlib, inspect, json, pkgutil
import battleship_shared as package

def arguments(thing):
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    return [[p.name, p.kind.name, p.default is p.empty] for p in parameters]

def defined_in(module):
    for node in ast.parse(inspect.getsource(module)).body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        yield from (getattr(t, "id", None) or getattr(t, "name", "_") for t in targets)

found = {}
names = [module.name for module in pkgutil.iter_modules(package.__path__)]
paths = [f"battleship_shared.{name}" for name in names if not name.startswith("_")]
for module in (package, *map(importlib.import_module, paths)):
    for name in defined_in(module):
        if not name.startswith("_"):
            thing = getattr(module, name)
            if hasattr(thing, "model_rebuild"):
                thing.model_rebuild()
            is_code = inspect.isclass(thing) or inspect.isfunction(thing)
            found[f"{module.__name__}.{name}"] = arguments(thing) if is_code else []
            for member, value in vars(thing).items() if inspect.isclass(thing) else ():
                if not member.startswith("_"):
                    found[f"{module.__name__}.{name}.{member}"] = arguments(value)
print(json.dumps(found))
"""


def test_every_public_name_of_the_shared_package_takes_the_same_arguments(release):
    then = json.loads(release.run(PUBLIC_NAMES))
    now = json.loads(subprocess.check_output([sys.executable, "-c", PUBLIC_NAMES]))
    assert len(then) > 200
    assert str(release.folder) in release.run("import battleship_shared as it; print(it.__file__)")
    assert then.keys() - now.keys() == set()

    for name, old in then.items():
        positional = [a[0] for a in old if a[1] != "KEYWORD_ONLY"]
        assert [a[0] for a in now[name][: len(positional)]] == positional, name
        assert {a[0] for a in old} <= {a[0] for a in now[name]}, name
        assert {a[0] for a in now[name] if a[2]} <= {a[0] for a in old if a[2]}, name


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


async def test_the_released_client_plays_reviews_and_rematches(
    shared_server, arrive, programs, release
):
    lin = await arrive(shared_server)
    game = (await lin.do("create", rules="1967", first="me"))["game"]
    arguments = "join", shared_server.address, "--game", game, "--name", game
    ada = await programs.client(*arguments, **release.environment)
    ada.type("ready", *SHIP_CELLS)
    await lin.play_on(WATER)
    await ada.hears("Game over. You win")
    await ada.asks("review", "Turn 1|hits")
    await ada.asks("standings", game)
    await lin.do("rematch", game=game)
    ada.type("rematch")
    await lin.sees(phase="placing", score=[0, 1])
    assert await ada.ends() == 0
