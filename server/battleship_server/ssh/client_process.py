"""The thin client that runs for one guest, and the relay between it and their terminal."""

import asyncio
import json
import os
import signal
import site
import socket
import sys
import termios
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from battleship_server.config import GOODBYE_SECONDS
from battleship_server.ssh.sign_in import Seat
from battleship_server.ssh.terminal import Terminal
from battleship_shared.address import Address

_COMMAND = (sys.executable, "-P", "-m", "battleship_client", "guest")
# All that is passed on from the server's environment: what Python needs to find its libraries.
_INHERITED = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH")
_FEW_COLOURS = ("linux", "vt100", "vt102", "vt220", "ansi")
# Behind the server, but ahead of the computer's workers.
_NICENESS = 5
_READ_BYTES = 16 * 1024


class ClientProcess:
    """A guest's client. It has no controlling terminal, so no key can suspend it."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._has_pty = terminal.kind is not None

    async def run(self, server: Address, seat: Seat, folder: Path, lifeline: int) -> int:
        """Run the client until it exits or this is cancelled. It ends if `lifeline` closes."""
        handed_over = {"address": str(server), **asdict(seat), "lifeline": lifeline}
        environment = {
            **_environment(self._terminal, folder),
            "BATTLESHIP_GUEST": json.dumps(handed_over),
        }
        self._our_end, its_end = os.openpty() if self._has_pty else _socket_pair()
        try:
            try:
                self._fit_window()
                process = await asyncio.create_subprocess_exec(
                    *_COMMAND,
                    *([] if self._has_pty else ["--plain"]),
                    stdin=its_end,
                    stdout=its_end,
                    stderr=its_end,
                    cwd=folder,
                    env=environment,
                    pass_fds=[lifeline],
                    start_new_session=True,
                )
            finally:
                os.close(its_end)
            return await self._attend(process)
        finally:
            os.close(self._our_end)

    async def _attend(self, process: asyncio.subprocess.Process) -> int:
        def resize() -> None:
            self._fit_window()
            _signal(process, signal.SIGWINCH)

        _lower_priority(process.pid)
        os.set_blocking(self._our_end, False)
        self._terminal.on_resize = resize
        resize()
        typing = asyncio.create_task(self._relay_keys())
        try:
            await self._relay_screen()
            return await process.wait()
        finally:
            self._terminal.on_resize = lambda: None
            typing.cancel()
            await _end(process)
            await asyncio.wait([typing])
            if process.returncode not in (0, 1):
                self._terminal.put_back_to_normal()

    async def _relay_screen(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await self._ready(loop.add_reader, loop.remove_reader)
            try:
                output = os.read(self._our_end, _READ_BYTES)
            except BlockingIOError:
                continue
            except OSError:
                # This is how Linux says that a pty's other end has closed.
                return
            if not output:
                return
            await self._terminal.write(output)

    async def _relay_keys(self) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while keys := await self._terminal.read():
                while keys:
                    try:
                        keys = keys[os.write(self._our_end, keys) :]
                    except BlockingIOError:
                        await self._ready(loop.add_writer, loop.remove_writer)

            if not self._has_pty:
                with socket.socket(fileno=os.dup(self._our_end)) as same_end:
                    same_end.shutdown(socket.SHUT_WR)

    async def _ready(self, watch: Callable[..., None], unwatch: Callable[[int], bool]) -> None:
        ready = asyncio.Event()
        watch(self._our_end, ready.set)
        try:
            await ready.wait()
        finally:
            unwatch(self._our_end)

    def _fit_window(self) -> None:
        columns, rows = self._terminal.size
        if self._has_pty:
            with suppress(termios.error):
                termios.tcsetwinsize(self._our_end, (rows, columns))


def _environment(terminal: Terminal, folder: Path) -> dict[str, str]:
    """The client's environment. What the guest sent only chooses among fixed values."""
    environment = {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        "PYTHONUSERBASE": site.getuserbase(),
        "HOME": str(folder),
        "TMPDIR": str(folder),
        "BATTLESHIP_HOME": str(folder),
        "BATTLESHIP_NO_DISCOVERY": "1",
        # OpenSSH often sends no locale, and the host may lack the guest's.
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONIOENCODING": "utf-8",
        "TERM": "xterm-256color",
    }
    if terminal.kind in (None, "dumb", "unknown"):
        environment["TERM"] = "dumb"
    elif terminal.kind in _FEW_COLOURS:
        environment["TERM"] = "xterm"
    if terminal.environment.get(b"COLORTERM") in (b"truecolor", b"24bit"):
        environment["COLORTERM"] = "truecolor"
    if terminal.environment.get(b"NO_COLOR"):
        environment["NO_COLOR"] = "1"
    return environment


def _socket_pair() -> tuple[int, int]:
    ours, its = socket.socketpair()
    return ours.detach(), its.detach()


def _lower_priority(pid: int) -> None:
    """Lower a client's priority, so that drawing its screen does not delay the server."""
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)
    # A Linux desktop shares the processor between sessions first, and each guest is one.
    with suppress(OSError), Path(f"/proc/{pid}/autogroup").open("r+") as group:
        group.write(str(_NICENESS))


def _signal(process: asyncio.subprocess.Process, number: signal.Signals) -> None:
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.kill(process.pid, number)


async def _end(process: asyncio.subprocess.Process) -> None:
    _signal(process, signal.SIGHUP)
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), GOODBYE_SECONDS)
    finally:
        _signal(process, signal.SIGKILL)
    await process.wait()
