"""The full-screen client in a real terminal, through tmux."""

import asyncio
import os
import re
import secrets
import shlex
import signal
import subprocess
import time
from pathlib import Path

from tests.support.lan import Machine
from tests.support.patience import PATIENCE
from tests.support.programs import command, environment

_SHIP = re.compile(r"(■+) +([A-J])(\d+) (across|down)")
_COLOUR = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}


class Terminal:
    """A tmux server of its own, with one 80 by 24 pane."""

    def __init__(self, line: list[str], settings: dict[str, str]) -> None:
        self._tmux = ["tmux", "-u", "-f", os.devnull, "-L", f"battleship-{secrets.token_hex(4)}"]
        chosen = {name: value for name, value in settings.items() if name != "PYTHONIOENCODING"}
        setup = shlex.split("set -g status off ; set -g remain-on-exit on ; new -d -x 80 -y 24")
        pane = ["env", f"TERM={chosen['TERM']}", f"COLORTERM={chosen['COLORTERM']}", *line]
        subprocess.run([*self._tmux, *setup, *pane], env=chosen, check=True)

    @classmethod
    def client(
        cls, home: Path, *arguments: object, on: Machine | None = None, **extra: str
    ) -> "Terminal":
        settings = environment(home, on, {**_COLOUR, **extra})
        return cls(command("battleship_client", arguments, on), settings)

    @property
    def screen(self) -> str:
        return self.tmux("capture-pane", "-p", "-S", "-")

    @property
    def pid(self) -> int:
        return int(self.tmux("display", "-p", "#{pane_pid}"))

    def press(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def type(self, text: str) -> None:
        """The text, then Enter."""
        self.tmux("send-keys", "-l", f"{text}\r")

    def send(self, raw: str) -> None:
        """Exactly these characters, as a terminal would send them."""
        self.tmux("send-keys", "-H", *(f"{byte:x}" for byte in raw.encode()))

    def paste(self, text: str) -> None:
        self.tmux("set-buffer", text, ";", "paste-buffer", "-p")

    async def chooses(self, key: str, pattern: str) -> None:
        """Press it for that effect, after a meaningless key, which ends a new screen's guard."""
        self.press("=", key)
        await self.shows(pattern)

    async def shows(self, pattern: str, patience: float = PATIENCE) -> re.Match[str]:
        """Each look starts a process, so a long wait looks less often."""
        deadline, pause = time.monotonic() + patience, 0.04
        while not (found := re.search(pattern, screen := self.screen)):
            assert time.monotonic() < deadline, f"No {pattern!r} on:\n{screen}"
            await asyncio.sleep(pause := min(1.3 * pause, 0.3))
        return found

    async def accept_fleet(self) -> list[str]:
        """Press Enter on the proposed fleet, and return its cells."""
        screen = (await self.shows("(?s)Destroyer.*PLACE YOUR SHIPS")).string
        await self.chooses("Enter", "READY|YOUR TURN|Next shot|Salvo \\d+/")
        return [
            f"{chr(ord(row) + step)}{column}" if way == "down" else f"{row}{int(column) + step}"
            for hull, row, column, way in _SHIP.findall(screen)
            for step in range(len(hull))
        ]

    async def call(self, cells: list[str]) -> list[str]:
        """Type as many of these as the turn allows, and take them off the list."""
        turn = await self.shows(r"YOUR TURN +(?:Salvo 0/(\d+)|Fire at)")
        volley = [cells.pop(0) for _ in range(int(turn[1] or 1))]
        self.type(" ".join(volley) + ("\r" if turn[1] else ""))
        return volley

    async def fire(self, cells: list[str]) -> None:
        """Call them, and wait for the answer to be marked. For the full-sized board."""
        volley = await self.call(cells)
        # The log can scroll past a long salvo, so look for the mark on the board.
        row, column = volley[-1][0], int(volley[-1][1:])
        await self.shows(rf"(?m)^  . {row} .{{{3 * column - 2}}}[^~≈·.+]")

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)

    def close(self) -> None:
        self.tmux("kill-server")

    def tmux(self, *arguments: str) -> str:
        done = subprocess.run([*self._tmux, *arguments], check=True, capture_output=True)
        return done.stdout.decode(errors="replace")
