"""Server processes to measure, and how a figure is printed beside its target."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from battleship_server.net.listen import raise_open_file_limit


@dataclass(frozen=True)
class Running:
    process: psutil.Process
    address: str

    @property
    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    @property
    def mebibytes(self) -> float:
        return self.process.memory_info().rss / 2**20


@contextmanager
def battleship(*options: str, data: Path | None = None) -> Iterator[Running]:
    """The real server, with its usual durability, on a fresh folder unless given one."""
    with (
        tempfile.TemporaryDirectory() as fresh,
        _launch(
            *("battleship_server", "--attached", "--no-announce", "--data", str(data or fresh)),
            *("--host", "127.0.0.1", "--port", "0", "--rate-limit", "0", *options),
        ) as server,
    ):
        yield server


def report(what: str, figure: float, unit: str, at_most: float | None = None) -> None:
    line = f"{what:<52}{figure:>9.2f} {unit:<4}"
    if at_most is not None:
        line += f" target {at_most:g} or less: {'met' if figure <= at_most else 'MISSED'}"
    print(line.rstrip(), flush=True)


def report_answers(seconds: list[float]) -> None:
    ordered = sorted(seconds)
    report(f"Median of {len(ordered):,} answers", ordered[len(ordered) // 2] * 1000, "ms")
    report("99th percentile", ordered[len(ordered) * 99 // 100] * 1000, "ms", at_most=50)
    report("Slowest", ordered[-1] * 1000, "ms")


@contextmanager
def _launch(*module: str) -> Iterator[Running]:
    raise_open_file_limit()
    command = [sys.executable, "-m", *module]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            said = map(json.loads, process.stdout)
            address = next(line for line in said if "progress" not in line)["address"]
            yield Running(psutil.Process(process.pid), address)
        finally:
            process.terminate()
