"""The browser's files, which live in `battleship_web`, and how they are sent."""

import gzip
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable

from fastapi import HTTPException, Request, Response

from battleship_server.web.security_headers import security_headers

# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_MEDIA_TYPES = {
    "css": "text/css",
    "html": "text/html",
    "js": "text/javascript",
    "svg": "image/svg+xml",
}


@dataclass(frozen=True)
class File:
    content: bytes
    media_type: str

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    @cached_property
    def tag(self) -> str:
        return f'"{hashlib.sha256(self.content).hexdigest()[:16]}"'

    def sent_to(self, request: Request) -> Response:
        """The response. A browser may keep its copy, but asks each time, so an upgrade shows."""
        headers = security_headers(request.headers) | {
            "Cache-Control": "private, no-cache",
            "ETag": f"W/{self.tag}",
            "Vary": "Accept-Encoding",
        }
        if self.tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(self.content, headers=headers, media_type=self.media_type)
        headers["Content-Encoding"] = "gzip"
        return Response(self.compressed, headers=headers, media_type=self.media_type)


class Files:
    """The files of `battleship_web`. They are read once, so no request names a real path."""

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
        tags = "".join(path + self[path].tag for path in self)
        return hashlib.sha256(tags.encode()).hexdigest()[:16]


def _read(entry: Traversable, path: str) -> Iterator[tuple[str, File]]:
    if entry.is_dir():
        for child in entry.iterdir():
            if not child.name.startswith("."):
                yield from _read(child, f"{path}/{child.name}")
    elif media_type := _MEDIA_TYPES.get(entry.name.rpartition(".")[2]):
        yield path, File(entry.read_bytes(), media_type)
