"""This very installation, packed as a wheel for guests: the game is on no package index."""

import base64
import csv
import hashlib
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import Distribution, distribution
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_DISTRIBUTION = "battleship_lan"
_PACKAGES = ("battleship_client", "battleship_server", "battleship_shared", "battleship_web")
_LEFTOVERS = (".pyc", ".orig", ".rej", ".bak", "~", "#")
_FOR_THE_SSH_DOOR = ("asyncssh", "cryptography")
_TAG = "py3-none-any"


@dataclass(frozen=True, slots=True)
class Wheel:
    filename: str
    sha256: str
    content: bytes = field(repr=False)

    @property
    def path(self) -> str:
        """Its address, with a digest: installers cache by URL, and code can change in a version."""
        return f"wheel/{self.sha256[:12]}/{self.filename}"


@cache
def own_wheel() -> Wheel:
    """This installation's wheel. The first call is slow, so keep it off the event loop."""
    folders = [
        Path(spec.origin).parent for spec in map(find_spec, _PACKAGES) if spec and spec.origin
    ]
    return pack(distribution(_DISTRIBUTION), folders)


def pack(installed: Distribution, packages: list[Path]) -> Wheel:
    """Build a wheel. The same files give the same bytes, so a returning guest installs nothing."""
    stem = f"{_DISTRIBUTION}-{installed.version}"
    files = dict(sorted(file for package in packages for file in _files(package)))
    for name, lines in _metadata(installed).items():
        files[f"{stem}.dist-info/{name}"] = "".join(f"{line}\n" for line in lines).encode()
    record = f"{stem}.dist-info/RECORD"
    files[record] = _record(files, record)
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            # Unix's code and a plain file's mode, whichever system packs it.
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    content = packed.getvalue()
    return Wheel(f"{stem}-{_TAG}.whl", hashlib.sha256(content).hexdigest(), content)


def _files(package: Path) -> Iterator[tuple[str, bytes]]:
    """A package's files, less the caches and editors' leftovers that a checkout holds."""
    for path in package.rglob("*"):
        name = path.relative_to(package.parent)
        hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not hidden and not path.name.endswith(_LEFTOVERS):
            yield name.as_posix(), path.read_bytes()


def _metadata(installed: Distribution) -> dict[str, list[str]]:
    headers = ("Name", "Version", "Summary", "Requires-Python")
    needs = sorted(
        need
        for need in installed.requires or ()
        if "extra ==" not in need and not need.startswith(_FOR_THE_SSH_DOOR)
    )
    scripts = installed.entry_points.select(group="console_scripts")
    return {
        "METADATA": [
            "Metadata-Version: 2.1",
            *(f"{header}: {installed.metadata[header]}" for header in headers),
            *(f"Requires-Dist: {need}" for need in needs),
        ],
        "WHEEL": [
            "Wheel-Version: 1.0",
            "Generator: battleship-server",
            "Root-Is-Purelib: true",
            f"Tag: {_TAG}",
        ],
        "entry_points.txt": [
            "[console_scripts]",
            *sorted(f"{script.name} = {script.value}" for script in scripts),
        ],
    }


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        rows.writerow([name, f"sha256={digest.decode()}", len(content)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()
