"""An arrow key in a battle, until it is fully drawn, beside a bare Textual app. Needs a POSIX pty.

python -m benchmarks.arrow
"""

import asyncio
import os
import select
import statistics
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random

from battleship_shared.cells import OCEAN
from benchmarks.client import Launch, launched
from tests.support.programs import Programs, command

SIZES = ((80, 24), (200, 55))
KEYS = 200
SHOTS = 30
QUIET_SECONDS = 0.05
UP, DOWN, RIGHT, LEFT = (b"\x1b[" + letter for letter in (b"A", b"B", b"C", b"D"))
LAP = [RIGHT] * 4 + [DOWN] * 4 + [LEFT] * 4 + [UP] * 4
BARE_APP = """
from textual.app import App
from textual.widgets import Label
class Bare(App):
    presses = 0
    def compose(self):
        self.label = Label("Bare")
        yield self.label
    def on_key(self):
        self.presses += 1
        self.label.update(f"Bare {self.presses}")
Bare().run()
"""


def press(launch: Launch, key: bytes) -> tuple[float, int]:
    """The seconds until the last byte that the key brings, and how many bytes those are."""
    began = last = time.perf_counter()
    os.write(launch.pty, key)
    size = 0
    while select.select([launch.pty], [], [], QUIET_SECONDS if size else 20)[0]:
        size += len(os.read(launch.pty, 65536))
        last = time.perf_counter()
    if not size:
        raise TimeoutError("A key drew nothing")
    return last - began, size


def compare(bare: Launch, battle: Launch) -> str:
    launches = (bare, battle)
    for launch in launches:
        launch.drain(2)
        press(launch, UP)
    before = [launch.cpu_seconds() for launch in launches]
    rounds = [[press(launch, key) for launch in launches] for key in islice(cycle(LAP), KEYS)]
    cpu = [(it.cpu_seconds() - was) / KEYS for it, was in zip(launches, before, strict=True)]
    wall = [statistics.median(pair[side][0] for pair in rounds) for side in (0, 1)]
    written = statistics.median(pair[1][1] for pair in rounds)
    return (
        f"{wall[1] / wall[0]:.2f}x ({wall[1] * 1000:.1f} ms over {wall[0] * 1000:.1f} ms); "
        f"CPU {cpu[1] / cpu[0]:.2f}x ({cpu[1] * 1000:.1f} ms over {cpu[0] * 1000:.1f} ms); "
        f"{written:.0f} bytes"
    )


def measure(home: Path, address: str) -> None:
    join = command("battleship_client", ("join", address, "--name", "Ada"), None)
    print(f"An arrow key, median of {KEYS} (target: 3x or less; the aim is 2x)")
    for size in SIZES:
        with (
            launched([sys.executable, "-c", BARE_APP], home, size) as bare,
            launched(join, home, size) as battle,
        ):
            bare.seconds_until("Bare")
            battle.seconds_until("YOUR TURN")
            print(f"  {size[0]}x{size[1]}: {compare(bare, battle)}")


async def play_some_turns(programs: Programs) -> str:
    """Leave Ada's seat waiting in the middle of a battle, and return the server's address."""
    loopback = "--host", "127.0.0.1", "--port", "0", "--no-announce"
    lin = await programs.client("host", *loopback, "--name", "Lin", home="host")
    address = (await lin.hears(r"battleship join (\S+)"))[1]
    calls = [str(cell) for cell in Random(1).sample(OCEAN, SHOTS + 1)]
    lin.type("new", "ready", *calls)
    code = (await lin.hears(r"with the code (\w+)"))[1]
    ada = await programs.client("join", address, "--game", code, "--name", "Ada", home="guest")
    ada.type("ready", *calls[:SHOTS])
    await ada.ends()
    return str(address)


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        programs = Programs(Path(folder))
        try:
            address = await play_some_turns(programs)
            await asyncio.to_thread(measure, Path(folder) / "guest", address)
        finally:
            await programs.close()


if __name__ == "__main__":
    asyncio.run(main())
