"""Giving out names: to a new player, a returning one, a second device, or a computer."""

import asyncio
import itertools
import secrets
import time
from collections.abc import Collection

from battleship_server.config import RELEASE_SECONDS, Limits
from battleship_server.engine.moves import PlayerId
from battleship_server.night.codes import random_code
from battleship_server.night.people.directory import Directory
from battleship_server.storage import Write, forgetting, notices, players
from battleship_server.storage.database import Database
from battleship_server.storage.players import Player
from battleship_shared.errors import Refusal
from battleship_shared.rules import LEVELS, Level
from battleship_shared.text import COMPUTER_SUFFIX, check_name, name_key, parse_code

LINK_SECONDS = 10 * 60
_LINK_LETTERS = 6

SignedIn = tuple[PlayerId, str]
"""A player, and the token of the device that they are on."""


class Names:
    def __init__(self, db: Database, directory: Directory, limits: Limits) -> None:
        self._lock = asyncio.Lock()
        """Held while a name is given out or changed, and taken after any other."""
        self._db = db
        self._directory = directory
        self._limits = limits

    def owner_of(self, token: str | None) -> PlayerId | None:
        player = players.by_token(self._db, token) if token else None
        return player.id if player else None

    async def identify(self, name: str | None, token: str | None) -> SignedIn | None:
        """The player and their token, or None for an anonymous spectator."""
        async with self._lock:
            if token and (player := players.by_token(self._db, token)):
                return await self._welcome_back(player), token
            if name is None:
                return None
            token = token or _new_token()
            await self._db.commit(*self._claiming(check_name(name), token))
            claimed = self._directory.find(name)
            self._directory.changed(claimed)
            return claimed, token

    async def offer_link(self, player: PlayerId) -> str:
        async with self._lock:
            while players.by_link(self._db, link := random_code(_LINK_LETTERS)):
                pass
            await self._db.commit(*players.offer_link(player, link, time.time() + LINK_SECONDS))
            return link

    async def follow_link(self, link: str, token: str | None) -> SignedIn:
        """The player that a link code stands for, and a token for this device alone."""
        link = parse_code(link)
        async with self._lock:
            known = players.by_token(self._db, token) if token else None
            # The same hello again, after a welcome that was lost on the way.
            if token and known and players.came_from_link(self._db, token, link):
                return await self._welcome_back(known), token
            if not (player := players.by_link(self._db, link)):
                raise Refusal(
                    "bad_link",
                    "That link code is wrong, used or too old. Get another on your other device.",
                )
            await self._welcome_back(player)
            token = token if token and not known else _new_token()
            await self._db.commit(*players.use_link(player.id, link, token))
            return player.id, token

    async def add_device(self, player: PlayerId, token: str | None) -> SignedIn:
        """On a host's or the owner's word. The player's other devices stay signed in."""
        async with self._lock:
            await self._welcome_back(self._directory[player])
            token = token if token and self.owner_of(token) in (None, player) else _new_token()
            news = notices.post(player, "new_device", "Another device has signed in as you.")
            await self._db.commit(players.add_token(player, token), news)
            return player, token

    async def computer(self, level: Level, taken: Collection[PlayerId] = ()) -> PlayerId:
        """`Admiral (CPU)` or, if that one is taken, `Admiral 2 (CPU)`."""
        async with self._lock:
            numbers = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
            while True:
                name = f"{LEVELS[level].title}{next(numbers)}{COMPUTER_SUFFIX}"
                if not players.by_name(self._db, name):
                    await self._db.commit(players.add_computer(name, level))
                if (computer := self._directory.find(name, or_computer=True)) not in taken:
                    return computer

    async def rename(self, player: PlayerId, wanted: str) -> None:
        async with self._lock:
            name, old = check_name(wanted), self._directory.name(player)
            owner = players.by_name(self._db, name)
            if owner and owner.id != player and (owner.name == name or _differ(name, old)):
                raise Refusal("name_taken", f"The name {owner.name} is taken. Pick another.")
            await self._change(player, players.rename(player, name))

    async def remove(self, player: PlayerId) -> None:
        async with self._lock:
            await self._change(player, players.set_access(player, removed=True))

    async def forget(self, player: PlayerId) -> None:
        async with self._lock:
            await self._change(player, *forgetting.forget(self._directory[player]))
            forgetting.scrub(self._db)

    async def release(self, player: PlayerId) -> None:
        """Open a name to its next taker. A removed player is only let back, with their token."""
        async with self._lock:
            until = 0 if self._directory[player].removed else time.time() + RELEASE_SECONDS
            await self._change(player, players.set_access(player, released_until=until))

    async def _welcome_back(self, player: Player) -> PlayerId:
        if player.removed:
            raise Refusal("removed", "The host has removed you from this server.")
        if player.released_until > time.time():
            await self._change(player.id, players.set_access(player.id))
        return player.id

    async def _change(self, player: PlayerId, *writes: Write) -> None:
        await self._db.commit(*writes)
        self._directory.changed(player)

    def _claiming(self, name: str, token: str) -> list[Write]:
        if not (owner := players.by_name(self._db, name)):
            if players.new_tonight(self._db) >= self._limits.players:
                raise Refusal(
                    "limit_reached", "No more players can sign in until a new night starts."
                )
            return players.add(self._db, name, token)
        if owner.released_until < time.time():
            raise Refusal(
                "name_taken",
                f"The name {owner.name} is taken. Pick another, or ask for it back.",
            )
        return players.hand_over(owner.id, token)


def _differ(name: str, other: str) -> bool:
    return name_key(name) != name_key(other)


def _new_token() -> str:
    return secrets.token_urlsafe(24)
