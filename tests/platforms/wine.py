"""A Windows machine, as near as Wine comes to one. .ci/platforms makes it and names its folders."""

import asyncio
import os
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import Program, environment
from tests.support.server import clean_environment


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def _with_python(settings):
    python = Path(os.environ["WINDOWS_PYTHON"])
    folders = ";".join(map(windows_path, (python, python / "Library/bin")))
    # In this locale Wine reads file names as UTF-8, and gives programs code page 1252.
    return {**settings, "WINEPATH": folders, "LC_ALL": "C.UTF-8"}


@contextmanager
def switched_on():
    """Switching off ends whatever still runs on it."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    # One that an earlier command started lingers for a moment, and would run in place of ours.
    subprocess.run(["wineserver", "--wait"], check=True, timeout=60)
    with subprocess.Popen(["wineserver", "--foreground", "--persistent"]) as machine:
        try:
            while subprocess.call(["wineserver", "--kill=0"]):
                assert machine.poll() is None, "Wine did not start"
                time.sleep(0.05)
            # Wine's services start with the first program, and would hold its pipes open.
            run_to_end("cmd", "/c", "exit", **quiet).check_returncode()
            yield
        finally:
            machine.send_signal(signal.SIGINT)


def run_to_end(*command, **options):
    settings = _with_python(clean_environment(BATTLESHIP_NO_DISCOVERY=1))
    return subprocess.run(["wine", *command], env=settings, stdin=subprocess.DEVNULL, **options)


class Windows:
    """Starts commands in one folder, each named home with its own settings."""

    def __init__(self, folder, homes):
        self.folder = folder
        self.homes = homes
        self.started = []

    async def start(self, *command, home="home", **extra):
        pipe, merged = subprocess.PIPE, subprocess.STDOUT
        process = await self.spawn(command, home, extra, stdin=pipe, stdout=pipe, stderr=merged)
        self.started.append(Program(process))
        return self.started[-1]

    async def run(self, *arguments, **options):
        return await self.start("python", "run", *arguments, **options)

    async def spawn(self, command, home, extra, **streams):
        settings = _with_python(environment(windows_path(self.homes / home), None, extra))
        # Output to a pipe is then in the code page, as it is for a user.
        del settings["PYTHONIOENCODING"]
        return await asyncio.create_subprocess_exec(
            "wine", *map(str, command), cwd=self.folder, env=settings, **streams
        )
