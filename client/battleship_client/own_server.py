"""The server that `battleship host` and `battleship solo` run as a child process."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from battleship_client.errors import SessionError
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_shared.address import Address, parse_address
from battleship_shared.folders import server_folder, solo_folder
from battleship_shared.text import printable


class OwnServer:
    """A server process that stops when its input closes, and so never outlives this client."""

    address: Address
    host_key: str

    def __init__(self, plan: SessionPlan, settings: Settings, tell: Callable[[str], None]) -> None:
        self._settings = settings
        self._tell = tell
        self._is_solo = plan.is_solo
        self._loop = asyncio.get_running_loop()
        self._options = list(plan.server_options)
        self._environment = dict(os.environ)
        if plan.is_solo:
            self._options = ["--host=127.0.0.1", "--port=0", "--no-announce", "--name=Solo"]
            self._environment.update(
                BATTLESHIP_PASSWORD="", BATTLESHIP_ADVERTISE="", BATTLESHIP_SSH=""
            )
        elif plan.password:
            # Not on the command line, where other users of this machine could read it.
            self._environment["BATTLESHIP_PASSWORD"] = plan.password
        if not any(option.startswith("--data") for option in self._options):
            wanted = solo_folder() if plan.is_solo else server_folder()
            self._options.append(f"--data={_writable(wanted, settings)}")
        self._child: subprocess.Popen[bytes] | None = None
        self._starting: asyncio.Future[None] | None = None

    @property
    def is_ours(self) -> bool:
        """Whether this client started the server, and did not just join one that was running."""
        return self._child is not None and self._child.poll() is None

    @property
    def is_hosting(self) -> bool:
        """Whether other people's games would stop with this client."""
        return self.is_ours and not self._is_solo

    async def keep_running(self) -> None:
        """Start the server, or start it again if it has died."""
        if not self._starting or (self._starting.done() and not self.is_ours):
            self._starting = asyncio.ensure_future(asyncio.to_thread(self._start))
        await asyncio.shield(self._starting)

    async def stop(self) -> None:
        if child := self._child:
            assert child.stdin
            child.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(child.wait, 5)
            child.kill()

    def _start(self) -> None:
        with tempfile.TemporaryFile() as complaints:
            self._child = child = subprocess.Popen(
                [sys.executable, "-P", "-m", "battleship_server", "--attached", *self._options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=complaints,
                env=self._environment,
                # Ctrl+C is for the client, which asks before it stops everyone's games.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            assert child.stdout
            while "progress" in (card := json.loads(child.stdout.readline() or "{}")):
                self._loop.call_soon_threadsafe(self._tell, card["progress"])
            threading.Thread(target=self._relay_warnings, args=[child.stdout], daemon=True).start()
            if not card.get("started"):
                child.wait()
            if "address" not in card:
                complaints.seek(0)
                last = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise SessionError(card.get("error") or f"The server did not start. {last}")
        self.address, self.host_key = parse_address(card["address"]), card["host_key"]

    def _relay_warnings(self, output: IO[bytes]) -> None:
        with output:
            for line in output:
                # The loop may have closed, and a server that is killed leaves half a line.
                with suppress(ValueError, RuntimeError):
                    if warning := json.loads(line).get("warning"):
                        self._loop.call_soon_threadsafe(self._settings.warn, printable(warning))


def _writable(folder: Path, settings: Settings) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        spare = Path(tempfile.mkdtemp(prefix="battleship-"))
        settings.warn(f"Games cannot be saved in {folder}, so they go to {spare} for now.")
        return spare
    return folder
