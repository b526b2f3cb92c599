"""constraints.txt keeps up with pyproject.toml."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]


def applies(pin, need):
    for_another_platform = pin.marker and need.marker and pin.marker != need.marker
    return pin.name == need.name and not for_another_platform


def test_every_requirement_is_pinned_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for need in map(Requirement, group):
            versions = [spec.version for p in pins if applies(p, need) for spec in p.specifier]
            assert versions and all(version in need.specifier for version in versions), need
