"""The wheel that a server makes of itself."""

import io
import os
import re
from importlib.metadata import PathDistribution, distribution
from zipfile import Path, ZipFile

from battleship_server.web.wheel import own_wheel, pack


def test_a_wheel_that_is_installed_packs_into_the_same_wheel(tmp_path):
    ZipFile(io.BytesIO(own_wheel().content)).extractall(tmp_path)
    (metadata,) = tmp_path.glob("*.dist-info")
    packages = [folder for folder in tmp_path.iterdir() if folder != metadata]
    for path in tmp_path.rglob("*"):
        os.utime(path, (1e9, 1e9))
    for leftover in ("__pycache__/cli.pyc", ".env", ".cache/notes.txt", "cli.py~"):
        (packages[0] / leftover).parent.mkdir(exist_ok=True)
        (packages[0] / leftover).touch()
    assert pack(PathDistribution(metadata), packages) == own_wheel()


def test_the_wheel_has_both_commands_the_pages_and_only_what_playing_needs():
    archive = ZipFile(io.BytesIO(own_wheel().content))
    names = archive.namelist()
    version = distribution("battleship-lan").version
    packed = PathDistribution(Path(archive, f"battleship_lan-{version}.dist-info/"))
    assert packed.entry_points.names == {"battleship", "battleship-server"}
    assert any(need.startswith("textual") for need in packed.requires)
    assert not re.search("pytest|asyncssh|cryptography", " ".join(packed.requires))
    assert "battleship_web/wall/wall.js" in names
    recorded = [line.partition(",")[0] for line in packed.read_text("RECORD").splitlines()]
    assert recorded == names
