"""The browser's files, which live in `battleship_web`, and how they are sent."""

import gzip
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template

from fastapi import HTTPException, Request, Response

from battleship_server.web.security_headers import security_headers

# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_MEDIA_TYPES = {
    "css": "text/css",
    "html": "text/html",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}
FOR_A_YEAR = "private, max-age=31536000, immutable"


@dataclass(frozen=True)
class File:
    content: bytes
    media_type: str

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    def sent_to(self, request: Request, cache_control: str) -> Response:
        headers = security_headers(request.headers) | {
            "Cache-Control": cache_control,
            "Vary": "Accept-Encoding",
        }
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(self.content, headers=headers, media_type=self.media_type)
        headers["Content-Encoding"] = "gzip"
        return Response(self.compressed, headers=headers, media_type=self.media_type)


class Files:
    """The files of `battleship_web`. They are read once, so no request names a real path.

    Their addresses hold the version. A browser can then keep them, and an upgrade still shows.
    """

    def __init__(self) -> None:
        found = (it for it in files("battleship_web").iterdir() if it.is_dir())
        self._files = {path: file for folder in found for path, file in _read(folder, folder.name)}

    def __getitem__(self, path: str) -> File:
        if path not in self._files:
            raise HTTPException(404)
        return self._files[path]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._files))

    @cached_property
    def version(self) -> str:
        """A digest that changes whenever any of the files does."""
        everything = b"\0".join(path.encode() + self[path].content for path in self)
        return hashlib.sha256(everything).hexdigest()[:16]

    @property
    def root(self) -> str:
        """Where a page finds the files."""
        return f"static/{self.version}"

    def page(self, path: str, **fields: str) -> str:
        """That HTML file, with `$static` and these fields filled in."""
        return Template(self[path].content.decode()).substitute(fields, static=self.root)


def _read(entry: Traversable, path: str) -> Iterator[tuple[str, File]]:
    if entry.is_dir():
        for child in entry.iterdir():
            if not child.name.startswith("."):
                yield from _read(child, f"{path}/{child.name}")
    elif media_type := _MEDIA_TYPES.get(entry.name.rpartition(".")[2]):
        yield path, File(entry.read_bytes(), media_type)
