"""The SSH door's secrets, and the words by which guests with no key come back."""

from collections.abc import Callable
from typing import NamedTuple

from battleship_server.engine.moves import PlayerId
from battleship_server.storage import Write
from battleship_server.storage.database import Database
from battleship_shared.text import name_key


class Word(NamedTuple):
    guest: str
    salt: bytes
    hash: bytes


def secret(db: Database, name: str, make: Callable[[], str]) -> str:
    """A stored secret, which is made the first time that it is asked for."""
    if rows := db.rows("SELECT value FROM server_secrets WHERE name = ?", name):
        return str(rows[0][0])
    value = make()
    db.commit(("INSERT INTO server_secrets VALUES (?, ?)", (name, value)))
    return value


def words_for(db: Database, name: str, owner: PlayerId | None) -> list[Word]:
    """The words of whoever has this name now, and then others that were made up under it."""
    query = (
        "SELECT guest, salt, hash FROM ssh_words WHERE name_key = ? OR player = ?"
        " ORDER BY player IS NOT ?"
    )
    return [Word(*row) for row in db.rows(query, name_key(name), owner, owner)]


def keep_word(word: Word, name: str, player: PlayerId | None = None) -> Write:
    statement = "INSERT OR REPLACE INTO ssh_words VALUES (?, ?, ?, ?, ?)"
    return statement, (word.guest, name_key(name), word.salt, word.hash, player)


def forget_word(word: Word) -> Write:
    return "DELETE FROM ssh_words WHERE guest = ?", (word.guest,)
