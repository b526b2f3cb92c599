"""Which player a hello is: a returning one, a new one, or nobody."""

import asyncio
import secrets
import time

from battleship_server.config import RELEASE_SECONDS, Limits
from battleship_server.storage import players
from battleship_server.storage.database import Database
from battleship_shared.errors import Refusal
from battleship_shared.text import check_name


class Names:
    def __init__(self, db: Database, limits: Limits) -> None:
        self._db = db
        self._limits = limits
        self._lock = asyncio.Lock()

    def knows(self, token: str | None) -> bool:
        return bool(token and players.by_token(self._db, token))

    def find(self, name: str) -> str:
        """A player's name as they wrote it, from any way of casing it."""
        if player := players.by_name(self._db, name):
            return player.name
        raise Refusal("no_such_player", "Nobody of that name has been here.")

    async def identify(self, name: str | None, token: str | None) -> tuple[str, str] | None:
        """The player's name and token, or None for an anonymous spectator."""
        async with self._lock:
            if token and (player := players.by_token(self._db, token)):
                if player.removed:
                    raise Refusal("removed", "The host has removed you from this server.")
                return player.name, token
            if name is None:
                return None
            name, token = self._free(check_name(name)), token or secrets.token_urlsafe(24)
            await self._db.commit(players.register(self._db, name, token))
            return name, token

    async def remove(self, name: str) -> None:
        async with self._lock:
            await self._db.commit(players.remove(name))

    async def release(self, name: str) -> None:
        async with self._lock:
            await self._db.commit(players.release(name, time.time() + RELEASE_SECONDS))

    def _free(self, name: str) -> str:
        owner = players.by_name(self._db, name)
        if owner and owner.released_until < time.time():
            raise Refusal(
                "name_taken",
                f"The name {owner.name} is taken. Pick another, or, if it is yours from another "
                "computer, ask the host to release it.",
            )
        if not owner and players.new_tonight(self._db) >= self._limits.players:
            raise Refusal("limit_reached", "No more players can sign in until a new night starts.")
        return owner.name if owner else name
