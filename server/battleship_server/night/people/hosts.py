"""Making a device a host with a link, so that the host's key never leaves the host's machine."""

import asyncio
import time

from battleship_server.night.codes import random_code
from battleship_server.night.people.names import LINK_SECONDS
from battleship_server.storage import hosts
from battleship_server.storage.database import Database
from battleship_server.storage.players import hashed
from battleship_shared.errors import Refusal
from battleship_shared.text import parse_code

_LINK_LETTERS = 10


class Hosts:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._lock = asyncio.Lock()

    def is_host(self, token: str | None) -> bool:
        return bool(token and hosts.is_host(self._db, hashed(token)))

    async def offer_link(self) -> str:
        link = random_code(_LINK_LETTERS)
        await self._db.commit(*hosts.offer_link(link, time.time() + LINK_SECONDS))
        return link

    def check_link(self, link: str) -> None:
        if not hosts.is_good(self._db, parse_code(link)):
            raise Refusal("bad_link", "That host link is wrong, used or too old. Get another.")

    async def use_link(self, link: str, token: str) -> None:
        async with self._lock:
            self.check_link(link)
            await self._db.commit(*hosts.use_link(parse_code(link), hashed(token)))
