"""Telling a database's own WAL from one that another copy left, since SQLite applies either.

Every commit puts a new stamp in the database's header: half of the stamp before it, and a random
half. So a WAL names the state that it began from, and each state that a checkpoint could have left.
The layouts read here are at https://www.sqlite.org/fileformat2.html.
"""

import secrets
import sqlite3
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from battleship_server.storage import files

_HALF = 1 << 15
_WAL_HEADER = struct.Struct(">I4xI4x8s8s")
_FRAME_HEADER = struct.Struct(">I4x8s8s")


def stamp(db: sqlite3.Connection) -> None:
    """Call before each commit. The suggested cache size is the header's only spare field."""
    for (last,) in db.execute("PRAGMA default_cache_size").fetchall():
        new = max(last, 0) % _HALF * _HALF + 1 + secrets.randbelow(_HALF - 1)
        db.execute(f"PRAGMA default_cache_size = {new}")
    db.execute(files.USUAL_CACHE)


def is_stray(database: Path) -> bool:
    """Whether the WAL beside it is some other file's. Ask before this process opens it."""
    wal = files.wal_of(database)
    if not wal.exists() or wal.stat().st_size <= _WAL_HEADER.size:
        return False
    header = files.header(database) if database.exists() else b""
    if not header or files.is_single_file(header):
        return True

    with wal.open("rb") as file:
        stamps = list(_stamps_in(file))
    own = _stamp_in(header)
    return bool(stamps) and own not in stamps and own % _HALF != stamps[0] // _HALF


def _stamp_in(header: bytes) -> int:
    return int.from_bytes(header[48:52])


def _stamps_in(wal: BinaryIO) -> Iterator[int]:
    """Oldest first, less any from an earlier use of the file or from a write that was cut short."""
    magic, page_size, salt, before = _WAL_HEADER.unpack(wal.read(_WAL_HEADER.size))
    if page_size not in (2**power for power in range(9, 17)):
        return
    frame_size = _FRAME_HEADER.size + page_size
    while len(frame := wal.read(frame_size)) == frame_size:
        number, frame_salt, checksum = _FRAME_HEADER.unpack_from(frame)
        page = frame[_FRAME_HEADER.size :]
        if (number, frame_salt) == (1, salt):
            if checksum != _checksum(before, frame[:8] + page, big_endian=bool(magic & 1)):
                return
            yield _stamp_in(page)
        before = checksum


def _checksum(before: bytes, data: bytes, *, big_endian: bool) -> bytes:
    first, second = struct.unpack(">II", before)
    for one, other in struct.iter_unpack(">II" if big_endian else "<II", data):
        first = (first + one + second) % 2**32
        second = (second + other + first) % 2**32
    return struct.pack(">II", first, second)
