"""Giving a name back to a guest who has lost their token, on the word of a host or its owner."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from random import Random
from typing import Any

from battleship_server.config import RECLAIMS, RECLAIMS_FOR_A_NAME, Limits
from battleship_server.engine.moves import PlayerId
from battleship_server.night.people.directory import Directory
from battleship_server.night.people.guest import Viewer
from battleship_server.night.people.names import Names, SignedIn
from battleship_server.storage.players import hashed
from battleship_shared.errors import Refusal
from battleship_shared.messages import AwaitingAdmission
from battleship_shared.text import parse_code

# Easy to say across a room, and more of them than there can be requests.
_WORDS = """ANCHOR BARNACLE BEACON CANNON COMPASS CORAL CRAB DOLPHIN GALLEY HAMMOCK HARBOUR ISLAND
JELLYFISH KRAKEN LAGOON LANTERN LOBSTER MERMAID OCTOPUS OTTER OYSTER PARROT PELICAN PENGUIN PIRATE
PUFFIN RUDDER SARDINE SEAWEED SHARK SQUID STARFISH TREASURE TURTLE WALRUS WHALE"""

Wait = Callable[[AwaitingAdmission], Coroutine[object, object, None]]
"""Tells the asker what to do, and ends if they give up."""


@dataclass(eq=False)
class Reclaim:
    player: PlayerId
    token: str | None = field(repr=False)
    answer: asyncio.Future[SignedIn | None] = field(default_factory=asyncio.Future, repr=False)


class Reclaims:
    def __init__(self, directory: Directory, names: Names, limits: Limits) -> None:
        self.waiting: dict[str, Reclaim] = {}
        self.listeners: list[Callable[[PlayerId], None]] = []
        """Told whose name it is, whenever a request for one comes or goes."""
        self._directory = directory
        self._names = names
        self._limits = limits
        self._salt = secrets.token_hex()

    async def ask(self, player: PlayerId, token: str | None, wait: Wait) -> SignedIn:
        """Ask for a name, and wait until that is answered, lapses, or the asker hangs up."""
        if self._directory[player].removed:
            raise Refusal("removed", "The host has removed that player.")
        for word, earlier in list(self.waiting.items()):
            if token and earlier.token == token and not earlier.answer.done():
                earlier.answer.set_result(None)
                self._drop(word, earlier)
        same = sum(it.player == player for it in self.waiting.values())
        if len(self.waiting) >= RECLAIMS or same >= RECLAIMS_FOR_A_NAME:
            raise Refusal("limit_reached", "Too many are asking for names. Try again in a while.")
        # A page that is reloaded asks again with its token, and should show the same word.
        words = Random(hashed(f"{self._salt}{token}") if token else None).sample(
            _WORDS.split(), RECLAIMS + 1
        )
        word = next(word for word in words if word not in self.waiting)
        reclaim = self.waiting[word] = Reclaim(player, token)
        self._changed(player)

        text = f"Show the word {word} to the host, or answer on your other device."
        name, seconds = self._directory.name(player), self._limits.reclaim_seconds
        told = AwaitingAdmission(name=name, word=word, text=text, time_left=seconds)
        waiting = asyncio.create_task(wait(told))
        either: list[asyncio.Future[Any]] = [reclaim.answer, waiting]
        try:
            done, _ = await asyncio.wait(either, timeout=seconds, return_when="FIRST_COMPLETED")
        finally:
            self._drop(word, reclaim)
            waiting.cancel()
            await asyncio.wait([waiting])
        if waiting in done:
            # This raises if they have hung up.
            waiting.result()
        if reclaim.answer in done and (signed_in := reclaim.answer.result()):
            return signed_in
        if done:
            raise Refusal("not_admitted", "You were not given that name. Pick another.")
        raise Refusal("not_admitted", "Nobody answered in time. Ask again, or pick another name.")

    def is_asked_for(self, player: PlayerId) -> bool:
        return any(reclaim.player == player for reclaim in self.waiting.values())

    def check(self, viewer: Viewer, word: str) -> Reclaim:
        """The request with that word. A viewer who may not answer it is told there is none."""
        reclaim = self.waiting.get(parse_code(word))
        if not reclaim or not (viewer.is_host or viewer.id == reclaim.player):
            raise Refusal("no_such_word", "Nobody is waiting for your answer with that word.")
        return reclaim

    def answer(self, viewer: Viewer, word: str, *, admit: bool) -> None:
        reclaim = self.check(viewer, word)
        signed_in = self._names.add_device(reclaim.player, reclaim.token) if admit else None
        if not reclaim.answer.done():
            reclaim.answer.set_result(signed_in)
        self._drop(parse_code(word), reclaim)

    def refuse_all(self, player: PlayerId) -> None:
        for reclaim in self.waiting.values():
            if reclaim.player == player and not reclaim.answer.done():
                reclaim.answer.set_result(None)

    def _drop(self, word: str, reclaim: Reclaim) -> None:
        if self.waiting.get(word) is reclaim:
            del self.waiting[word]
            self._changed(reclaim.player)

    def _changed(self, player: PlayerId) -> None:
        for listener in self.listeners:
            listener(player)
