"""Making a device a host with a link, so that the host's key never leaves the host's machine."""

import time

from battleship_server.night.codes import random_code
from battleship_server.night.people.guest import Guest
from battleship_server.night.people.names import LINK_SECONDS
from battleship_server.storage import Write, hosts
from battleship_server.storage.database import Database
from battleship_server.storage.players import hashed
from battleship_shared.errors import Refusal
from battleship_shared.text import parse_code

HOST_LINK_LETTERS = 10


class Hosts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def is_host(self, token: str | None) -> bool:
        return bool(token and hosts.is_host(self._db, hashed(token)))

    def offer_link(self, guest: Guest) -> str:
        link, maker = random_code(HOST_LINK_LETTERS), None if guest.has_host_key else guest.device
        self._db.commit(*hosts.offer_link(link, time.time() + LINK_SECONDS, maker))
        return link

    def check_link(self, link: str) -> None:
        if not hosts.is_good(self._db, parse_code(link)):
            raise Refusal("bad_link", "That host link is wrong, used or too old. Get another.")

    def using_link(self, link: str, token: str) -> list[Write]:
        """The writes that make a device a host, to be committed with its sign-in."""
        return hosts.use_link(parse_code(link), hashed(token))
