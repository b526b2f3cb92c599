"""Which player a hello is: a returning one, a new one, a second device, or nobody."""

import asyncio
import secrets
import time

from battleship_server.config import RELEASE_SECONDS, Limits
from battleship_server.night.codes import random_code
from battleship_server.storage import players
from battleship_server.storage.database import Database
from battleship_server.storage.players import Player
from battleship_shared.errors import Refusal
from battleship_shared.text import check_name, name_key, parse_code

LINK_SECONDS = 10 * 60
_LINK_LETTERS = 6


class Names:
    def __init__(self, db: Database, limits: Limits) -> None:
        self.lock = asyncio.Lock()
        """Held while a name is given out or changed, and taken after any other."""
        self._db = db
        self._limits = limits

    def owner_of(self, token: str | None) -> str | None:
        player = players.by_token(self._db, token) if token else None
        return player.name if player else None

    def find(self, name: str) -> str:
        """A player's name as they wrote it, from any way of casing it."""
        if player := players.by_name(self._db, name):
            return player.name
        raise Refusal("no_such_player", "Nobody of that name has been here.")

    def is_removed(self, name: str) -> bool:
        player = players.by_name(self._db, name)
        return bool(player and player.removed)

    async def identify(self, name: str | None, token: str | None) -> tuple[str, str] | None:
        """The player's name and token, or None for an anonymous spectator."""
        async with self.lock:
            if token and (player := players.by_token(self._db, token)):
                return _admitted(player), token
            if name is None:
                return None
            name, token = self._free(check_name(name)), token or _new_token()
            await self._db.commit(*players.register(self._db, name, token))
            return name, token

    async def offer_link(self, name: str) -> str:
        async with self.lock:
            while players.by_link(self._db, link := random_code(_LINK_LETTERS)):
                pass
            await self._db.commit(*players.offer_link(name, link, time.time() + LINK_SECONDS))
            return link

    async def follow_link(self, link: str, token: str | None) -> tuple[str, str]:
        """The name that a link code stands for, and a token for this device alone."""
        link = parse_code(link)
        async with self.lock:
            known = players.by_token(self._db, token) if token else None
            # The same hello again, after a welcome that was lost on the way.
            if token and known and players.came_from_link(self._db, token, link):
                return _admitted(known), token
            if not (player := players.by_link(self._db, link)):
                raise Refusal(
                    "bad_link",
                    "That link code is wrong, used or too old. Get another on your other device.",
                )
            name = _admitted(player)
            token = token if token and not known else _new_token()
            await self._db.commit(*players.use_link(name, link, token))
            return name, token

    def check_rename(self, old: str, wanted: str) -> str:
        """The new name, if this player may have it."""
        new = check_name(wanted)
        if name_key(new) != name_key(old) and (owner := players.by_name(self._db, new)):
            raise Refusal("name_taken", f"The name {owner.name} is taken. Pick another.")
        return new

    async def remove(self, name: str) -> None:
        async with self.lock:
            await self._db.commit(players.remove(name))

    async def release(self, name: str) -> None:
        async with self.lock:
            await self._db.commit(players.release(self.find(name), time.time() + RELEASE_SECONDS))

    def _free(self, name: str) -> str:
        owner = players.by_name(self._db, name)
        if owner and owner.released_until < time.time():
            raise Refusal(
                "name_taken",
                f"The name {owner.name} is taken. Pick another. If it is yours, get a link code "
                "on your other device, or ask the host to release it.",
            )
        if not owner and players.new_tonight(self._db) >= self._limits.players:
            raise Refusal("limit_reached", "No more players can sign in until a new night starts.")
        return owner.name if owner else name


def _admitted(player: Player) -> str:
    if player.removed:
        raise Refusal("removed", "The host has removed you from this server.")
    return player.name


def _new_token() -> str:
    return secrets.token_urlsafe(24)
