"""A real server process on loopback, unannounced, that a test can kill and start again."""

import json
import os
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

from tests.support.forks import ForkedProcess
from tests.support.patience import PATIENCE

# On a busy machine a test can be stalled for longer than a guest may be silent.
_PATIENT = f"ping_seconds={PATIENCE},probe_seconds={PATIENCE},hello_seconds={PATIENCE}"
# A worker whose server was killed while starting it says this, which is no fault.
_ORPHAN = re.compile(r"Traceback .*\n(?:  .*\n)+?.*in spawn_main\n(?:  .*\n)+EOFError.*\n")


def clean_environment(**extra):
    """This process's environment, less whatever would configure the game."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("BATTLESHIP_")}
    return {**kept, **{name: str(value) for name, value in extra.items()}}


class Server:
    def __init__(self, data: Path, *options, prefix=()):
        self.data = data
        self.port = 0
        self.options = [str(option) for option in options]
        self.prefix = list(prefix)
        self.log_path = data.with_suffix(".log")
        self.process = None

    @property
    def command(self):
        """Later options win, so a test can override any of these."""
        limits = [value for option, value in pairwise(self.options) if option == "--limit"]
        return [
            *(*self.prefix, sys.executable, "-m", "battleship_server", "--attached"),
            *("--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)),
            *("--no-announce", "--rate-limit", "0", "--bot-delay", "0", *self.options),
            *("--limit", ",".join([_PATIENT, *limits])),
        ]

    def start(self):
        """Returns once it listens. After the first start it keeps its port."""
        with self.log_path.open("ab") as log:
            self.process = self._launch(log)
        said = map(json.loads, self.process.stdout)
        contact = next((line for line in said if "progress" not in line), {})
        assert contact.get("started"), self.log
        self.address, self.host_key = contact["address"], contact["host_key"]
        self.port = int(self.address.rpartition(":")[2])
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process.stdin.close()
            self.process.stdout.close()
            self.process = None

    def restart(self):
        self.kill()
        return self.start()

    @property
    def password(self):
        given = "--password" in self.options
        return self.options[self.options.index("--password") + 1] if given else None

    @property
    def url(self):
        return f"http://{self.address}"

    @property
    def socket_url(self):
        return f"ws://{self.address}/ws"

    @property
    def log(self):
        return _ORPHAN.sub("", self.log_path.read_text(encoding="utf-8", errors="replace"))

    def _launch(self, log):
        pipe = subprocess.PIPE
        return subprocess.Popen(
            self.command, stdin=pipe, stdout=pipe, stderr=log, env=clean_environment()
        )


class QuickServer(Server):
    """One that skips its imports where it can. Tests of its processes use `Server`."""

    def _launch(self, log):
        if sys.platform != "linux":
            return super()._launch(log)
        arguments = self.command[self.command.index("battleship_server") + 1 :]
        return ForkedProcess("battleship_server", arguments, clean_environment(), log)
