"""The real commands, run as processes and talked to in lines."""

import asyncio
import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.support.lan import Machine
from tests.support.patience import PATIENCE


def command(package: str, arguments: tuple[object, ...], on: Machine | None) -> list[str]:
    return [*(on.prefix if on else ()), sys.executable, "-m", package, *map(str, arguments)]


def environment(home: Path, on: Machine | None, extra: dict[str, str]) -> dict[str, str]:
    """Only a machine of a test LAN may browse for servers."""
    own = {"BATTLESHIP_HOME": str(home), "BATTLESHIP_NO_DISCOVERY": "0" if on else "1"}
    return {**os.environ, "PYTHONIOENCODING": "utf-8", "BATTLESHIP_BOT_DELAY": "0", **own, **extra}


class Program:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.lines: list[str] = []
        self.heard_at = 0.0
        """When the line that `hears` last found was printed, by `time.monotonic`."""
        self._times: list[float] = []
        self._read = 0
        self._listener = asyncio.create_task(self._listen())

    @property
    def output(self) -> str:
        return "\n".join(self.lines)

    def type(self, *lines: str) -> None:
        assert self.process.stdin
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def hears(self, pattern: str) -> re.Match[str]:
        """The next line that matches, after the one found last."""
        deadline = time.monotonic() + PATIENCE
        while True:
            for index in range(self._read, len(self.lines)):
                if found := re.search(pattern, self.lines[index]):
                    self._read, self.heard_at = index + 1, self._times[index]
                    return found
            waiting = time.monotonic() < deadline and not self._listener.done()
            assert waiting, f"No {pattern!r} after line {self._read} of:\n{self.output}"
            await asyncio.sleep(0.01)

    async def asks(self, line: str, pattern: str) -> re.Match[str]:
        self.type(line)
        return await self.hears(pattern)

    async def ends(self, *last_lines: str) -> int:
        """Close its input, and return its exit status."""
        assert self.process.stdin
        self.type(*last_lines)
        self.process.stdin.close()
        async with asyncio.timeout(PATIENCE):
            await self._listener
            return await self.process.wait()

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.ends()

    async def _listen(self) -> None:
        assert self.process.stdout
        async for line in self.process.stdout:
            self._times.append(time.monotonic())
            self.lines.append(line.decode(errors="replace").rstrip("\r\n"))


class Programs:
    """Starts commands, each named home with its own settings, and stops them all at the end."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._started: list[Program] = []

    async def client(
        self, *arguments: object, home: str = "home", on: Machine | None = None, **extra: str
    ) -> Program:
        return await self._start("battleship_client", arguments, home, on, extra)

    async def server(self, on: Machine, *options: object) -> Program:
        """One that listens everywhere and announces itself, and so runs only on a test LAN."""
        server = await self._start("battleship_server", options, on.namespace, on, {})
        await server.hears("is open")
        return server

    async def close(self) -> None:
        await asyncio.gather(*(program.kill() for program in self._started))
        for program in self._started:
            assert "Traceback" not in program.output, program.output
            assert "fault of its own" not in program.output, program.output

    async def _start(
        self,
        package: str,
        arguments: tuple[object, ...],
        home: str,
        on: Machine | None,
        extra: dict[str, str],
    ) -> Program:
        pipe, merged = asyncio.subprocess.PIPE, asyncio.subprocess.STDOUT
        process = await asyncio.create_subprocess_exec(
            *command(package, arguments, on),
            stdin=pipe,
            stdout=pipe,
            stderr=merged,
            env=environment(self.folder / home, on, extra),
        )
        self._started.append(Program(process))
        return self._started[-1]
