"""Giving out names: to a new player, a returning one, a second device, or a computer."""

import itertools
import secrets
import time
from collections.abc import Callable, Collection

from battleship_server.config import Limits
from battleship_server.engine.moves import PlayerId
from battleship_server.night.changes import Change, commit
from battleship_server.night.codes import random_code
from battleship_server.night.people.directory import Directory
from battleship_server.storage import Write, forgetting, notices, players
from battleship_server.storage.database import Database
from battleship_shared.errors import Refusal
from battleship_shared.rules import LEVELS, Level
from battleship_shared.text import COMPUTER_SUFFIX, check_name, name_key, parse_code

LINK_SECONDS = 10 * 60
LINK_LETTERS = 6

FORGOTTEN = "Your name has been erased here, so you are signed out."

SignedIn = tuple[PlayerId, str]
"""A player, and the token of the device that they are on."""
Vet = Callable[[PlayerId | None, str], list[Write]]
"""The last word on a sign-in, given its player (None if new) and token, before anything is stored.
It refuses, or gives more to store in the same commit."""


def _let_in(player: PlayerId | None, token: str) -> list[Write]:
    return []


class Names:
    def __init__(self, db: Database, directory: Directory, limits: Limits) -> None:
        self._db = db
        self._directory = directory
        self._limits = limits

    def owner_of(self, token: str | None) -> PlayerId | None:
        player = players.by_token(self._db, token) if token else None
        return player.id if player else None

    def is_forgotten(self, token: str) -> bool:
        player = self.owner_of(token)
        return bool(player and self._directory[player].is_forgotten)

    def identify(self, name: str | None, token: str | None, vet: Vet = _let_in) -> SignedIn | None:
        """The player and their token, or None for an anonymous spectator."""
        if token and (player := self.owner_of(token)):
            return self._sign_in(player, token, vet)
        if name is None:
            return None
        name, token = check_name(name), token or _new_token()
        self._check_is_free(name)
        self._db.commit(*players.add(self._db, name, token), *vet(None, token))
        return self._directory.find(name), token

    def offer_link(self, player: PlayerId) -> str:
        while players.by_link(self._db, link := random_code(LINK_LETTERS)):
            pass
        self._db.commit(*players.offer_link(player, link, time.time() + LINK_SECONDS))
        return link

    def follow_link(self, link: str, token: str | None, vet: Vet = _let_in) -> SignedIn:
        """The player that a link code stands for, and a token for this device alone."""
        link = parse_code(link)
        known = self.owner_of(token)
        # The same hello again, after a welcome that was lost on the way.
        if token and known and players.came_from_link(self._db, token, link):
            return self._sign_in(known, token, vet)
        if not (player := players.by_link(self._db, link)):
            raise Refusal(
                "bad_link",
                "That sign-in code is wrong, used or too old. Get another on your other device.",
            )
        token = token if token and not known else _new_token()
        using = players.use_link(player.id, link, token)
        return self._sign_in(player.id, token, vet, *using)

    def add_device(self, player: PlayerId, token: str | None, vet: Vet = _let_in) -> SignedIn:
        """Sign in a device that a host or the owner has let in. Other devices stay signed in."""
        token = token if token and self.owner_of(token) in (None, player) else _new_token()
        text = "Another device has signed in as you."
        news = notices.post(player, "new_device", text, topic=players.hashed(token))
        return self._sign_in(player, token, vet, players.add_token(player, token), news)

    def computer(self, level: Level, taken: Collection[PlayerId] = ()) -> PlayerId:
        """`Admiral (computer)` or, if that one is taken, `Admiral 2 (computer)`."""
        numbers = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
        while True:
            name = f"{LEVELS[level].title}{next(numbers)}{COMPUTER_SUFFIX}"
            if not players.by_name(self._db, name):
                self._db.commit(players.add_computer(name, level))
            computer = self._directory.find(name, or_computer=True)
            if self._directory.is_computer(computer) and computer not in taken:
                return computer

    def rename(self, player: PlayerId, wanted: str) -> None:
        name, old = check_name(wanted), self._directory.name(player)
        owner = players.by_name(self._db, name)
        is_alike = name_key(name) == name_key(old)
        if owner and owner.id != player and (owner.name == name or not is_alike):
            raise Refusal("name_taken", f"The name {owner.name} is taken. Pick another.")
        commit(self._db, self._changing(players.rename(player, name)))

    def remove(self, player: PlayerId, *also: Change) -> None:
        commit(self._db, self._changing(players.set_removed(player, True)), *also)

    def forget(self, player: PlayerId, *also: Change) -> None:
        # The erasing is written last, to take with it any news that `also` has for them.
        erasing = Change(
            forgetting.forget(self._directory[player]), lambda: forgetting.scrub(self._db)
        )
        commit(self._db, self._changing(), *also, erasing)

    def release(self, player: PlayerId) -> None:
        """Let a removed player back in."""
        if not self._directory[player].is_forgotten:
            commit(self._db, self._changing(players.set_removed(player, False)))

    def _sign_in(self, player: PlayerId, token: str, vet: Vet, *writes: Write) -> SignedIn:
        if self._directory[player].is_forgotten:
            raise Refusal("forgotten", FORGOTTEN)
        if self._directory[player].removed:
            raise Refusal("removed", "The host has removed you.")
        if everything := [*writes, *vet(player, token)]:
            self._db.commit(*everything)
        return player, token

    def _changing(self, *writes: Write) -> Change:
        return Change(writes, self._directory.changed)

    def _check_is_free(self, name: str) -> None:
        if owner := players.by_name(self._db, name):
            raise Refusal(
                "name_taken", f"The name {owner.name} is taken. Pick another, or ask for it back."
            )
        if players.new_tonight(self._db) >= self._limits.players:
            raise Refusal("limit_reached", "No more players can sign in until a new night starts.")


def _new_token() -> str:
    return secrets.token_urlsafe(24)
