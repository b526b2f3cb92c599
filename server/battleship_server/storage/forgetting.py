"""Erasing a forgotten player from the files: the database, and the server's own copies of it."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from battleship_server.config import CannotStart
from battleship_server.storage import Write, players, sqlite_files
from battleship_server.storage.database import Damaged, Database, unusable
from battleship_server.storage.players import Player, hashed
from battleship_shared.text import name_key

log = logging.getLogger(__name__)


def forget(player: Player) -> list[Write]:
    """The writes that forget someone. Once they are committed, call `scrub`."""
    name = hashed(name_key(player.name))
    return [*players.forget(player), ("INSERT OR IGNORE INTO names_to_forget VALUES (?)", (name,))]


def scrub(db: Database) -> None:
    """Finish the work that `forget` left. What a crash or a full disk stops, the next call does."""
    if not _needs_vacuum(db) and not db.rows("SELECT 1 FROM names_to_forget"):
        return
    folder = db.path.parent
    for draft in folder.glob(f"{sqlite_files.SCRATCH}*"):
        shutil.rmtree(draft, ignore_errors=True)

    kinds = f"{db.path.name}.format-*[0-9]", "replaced-*.db", "stray-*.wal"
    failures: list[Path] = []
    for copy in [copy for kind in kinds for copy in folder.glob(kind)]:
        with _reporting(copy, failures):
            _scrub_copy(copy, db)
    with _reporting(db.path, failures):
        if not failures:
            db.transact([("DELETE FROM names_to_forget", ())])
        _vacuum(db)


def _scrub_copy(path: Path, live: Database) -> None:
    """Erase forgotten players from a copy. It is upgraded first, as old logs hold names."""
    with closing(Database(path)) as copy:
        found = _forgotten_in(copy, live)
        if not found and not _needs_vacuum(copy):
            return
        copy.keep_upgrade(leave_copy=False)
        copy.transact([write for player in found for write in players.forget(player)])
        _vacuum(copy)
    if path.suffix.startswith(".format-"):
        path.rename(sqlite_files.unused_name(path.parent))


def _forgotten_in(copy: Database, live: Database) -> list[Player]:
    """The copy's players who match by name or device. After a restore, ids prove nothing."""
    names = {name for (name,) in live.rows("SELECT hash FROM names_to_forget")}
    owners = "FROM players LEFT JOIN tokens ON player = id WHERE level IS NULL AND key IS"
    devices = {device for (device,) in live.rows(f"SELECT hash {owners} NULL") if device}
    people = copy.rows(f"SELECT id, name, hash {owners} NOT NULL")
    ids = {
        id for id, name, device in people if device in devices or hashed(name_key(name)) in names
    }
    return [players.by_id(copy, id) for id in ids]


def _needs_vacuum(db: Database) -> bool:
    return bool(db.rows("SELECT 1 FROM server WHERE needs_vacuum"))


def _vacuum(db: Database) -> None:
    """Rebuild the file, since a deleted row can linger in a page that it was moved from."""
    if _needs_vacuum(db):
        db.rows("VACUUM")
        db.transact([("UPDATE server SET needs_vacuum = 0", ())])


@contextmanager
def _reporting(path: Path, failures: list[Path]) -> Iterator[None]:
    """Tell the host of a file that was not scrubbed, and list it if it is worth another try."""
    try:
        yield
    except (CannotStart, OSError, sqlite3.Error) as error:
        fault = error if isinstance(error, CannotStart) else unusable(path, error)
        if isinstance(fault, Damaged):
            advice = "It is damaged, so it was left as it is. Delete it unless you need it."
        else:
            advice = f"{fault} The next start tries again."
            failures.append(path)
        log.warning("A forgotten player may still be in %s. %s", path, advice)
