"""The client's time to its first screen, and its cost while idle. Needs a POSIX pty.

python -m benchmarks.client
"""

import asyncio
import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.programs import Programs, command, environment

LAUNCHES = 15
IDLE_SECONDS = 20


class Launch:
    def __init__(self, line: list[str], home: Path, size: tuple[int, int]) -> None:
        self.pty, inner = pty.openpty()
        fcntl.ioctl(inner, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONDONTWRITEBYTECODE": ""}
        settings = environment(home, None, usual)
        self._began = time.perf_counter()
        self.process = subprocess.Popen(line, stdin=inner, stdout=inner, stderr=inner, env=settings)
        os.close(inner)

    def seconds_until(self, text: str) -> float:
        seen = b""
        while text.encode() not in seen:
            if not select.select([self.pty], [], [], 20)[0]:
                raise TimeoutError(f"{text!r} never appeared")
            seen += os.read(self.pty, 65536)
        return time.perf_counter() - self._began

    def idle(self) -> str:
        self.drain(3)
        before = self.cpu_seconds()
        self.drain(IDLE_SECONDS)
        share = (self.cpu_seconds() - before) / IDLE_SECONDS
        memory = psutil.Process(self.process.pid).memory_info().rss
        return f"{share:.2%} of a core, {memory / 2**20:.0f} MiB"

    def cpu_seconds(self) -> float:
        return float(sum(psutil.Process(self.process.pid).cpu_times()[:2]))

    def drain(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            if select.select([self.pty], [], [], left)[0]:
                os.read(self.pty, 65536)


@contextmanager
def launched(line: list[str], home: Path, size: tuple[int, int] = (80, 24)) -> Iterator[Launch]:
    launch = Launch(line, home, size)
    try:
        yield launch
    finally:
        launch.process.kill()
        launch.process.wait()
        os.close(launch.pty)


def measure(home: Path, address: str) -> None:
    join = command("battleship_client", ("join", address, "--name", "Ada"), None)
    screens = {
        "battleship": (command("battleship_client", (), None), "Host a game"),
        "battleship join": (join, "Find a game"),
    }
    times: dict[str, list[float]] = {name: [] for name in screens}
    for _ in range(LAUNCHES):
        for name, (line, sign) in screens.items():
            with launched(line, home) as launch:
                times[name].append(launch.seconds_until(sign))
    print(f"Launch to first usable screen, median of {LAUNCHES}")
    for name, seconds in times.items():
        median, quickest = statistics.median(seconds) * 1000, min(seconds) * 1000
        print(f"  {name:<18} {median:4.0f} ms; the quickest took {quickest:.0f} ms")

    print(f"Idle for {IDLE_SECONDS} s (target: under 1% of a core and 80 MiB)")
    with launched(screens["battleship"][0], home) as launch:
        print(f"  first screen  {launch.idle()}")
    with launched(join, home) as launch:
        launch.seconds_until("Find a game")
        print(f"  lobby         {launch.idle()}")
        for sign in ("PLACE YOUR SHIPS", "waters"):
            os.write(launch.pty, b"\r")
            launch.seconds_until(sign)
        print(f"  battle        {launch.idle()}")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        programs = Programs(Path(folder))
        try:
            loopback = "--host", "127.0.0.1", "--port", "0", "--no-announce"
            host = await programs.client("host", *loopback, "--name", "Lin", home="host")
            address = await host.hears(r"battleship join (\S+)")
            host.type("new", "ready")
            await host.hears("You are ready")
            await asyncio.to_thread(measure, Path(folder) / "guest", address[1])
        finally:
            await programs.close()


if __name__ == "__main__":
    asyncio.run(main())
