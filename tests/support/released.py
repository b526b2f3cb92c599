"""Earlier releases, taken from git history, to run against today's server."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

RELEASES = {"1.0.0": "e83040f", "1.1.0": "fa32893"}
_ROOT = Path(__file__).parents[2]
_READ_FRAMES = """
import sys
from battleship_shared.wire import read_message
print(sum(read_message(line) is not None for line in sys.stdin.buffer))
"""


class Release:
    def __init__(self, folder):
        self.folder = folder

    @classmethod
    def unpacked_in(cls, folder, version):
        commit = RELEASES[version]
        command = ["git", "-C", _ROOT, "archive", commit, "shared", "client"]
        try:
            archive = subprocess.run(command, capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError):
            pytest.skip(f"This needs git, and a checkout whose history has {commit}.")
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            for member in filter(tarfile.TarInfo.isfile, tar):
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / member.name).write_bytes(tar.extractfile(member).read())
        return cls(folder)

    @property
    def environment(self):
        """Puts its packages ahead of today's."""
        return {"PYTHONPATH": os.pathsep.join(str(self.folder / d) for d in ("shared", "client"))}

    def run(self, script, text=""):
        done = subprocess.run(
            [sys.executable, "-c", script],
            input=text.encode(),
            capture_output=True,
            env={**os.environ, **self.environment},
        )
        assert not done.returncode, done.stderr.decode()
        return done.stdout.decode()

    def frames_read(self, lines):
        """How many of these frames it knows. One that it would drop or crash on fails the test."""
        return int(self.run(_READ_FRAMES, "\n".join(lines)))
