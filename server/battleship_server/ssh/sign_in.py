"""Finding out which player an SSH guest is, before any process is started for them."""

import asyncio
import hashlib
import hmac
import re
import secrets
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from battleship_server import config
from battleship_server.engine.moves import PlayerId
from battleship_server.net.gate import Gate
from battleship_server.net.rate_limit import Allowance
from battleship_server.night.night import Night
from battleship_server.night.people.names import SignedIn
from battleship_server.ssh.keys import Fit
from battleship_server.ssh.terminal import Left, Terminal
from battleship_server.ssh.visit import Visit
from battleship_server.storage import players, ssh
from battleship_server.storage.ssh import Word
from battleship_shared.errors import Refusal
from battleship_shared.messages import AwaitingAdmission
from battleship_shared.text import check_name, name_key

NAME_TO_REPLACE = "NAME"
"""What stands for the guest's name in the command that they are shown."""

_PASSWORD_TRIES = 3
_NAME_TRIES = 20
_SHORTEST_WORD = 3
_LINK = re.compile(r"\s*link\s+(\S.*)", re.IGNORECASE)
_WORTH_ANOTHER_TRY = ("bad_name", "name_taken", "bad_link", "not_admitted")
_WAYS_BACK_IN = (
    "  That's me     press Enter, and the host or your other device lets you in\n"
    "  Someone else  type another name\n"
    "  Have a code?  type: link CODE"
)


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    token: str = field(repr=False)
    password: str | None = field(repr=False)


class SignIn:
    """Signs guests in. A token is derived from a key or a word's record, so none is stored."""

    def __init__(self, night: Night, gate: Gate, token_secret: str) -> None:
        self._db = night.db
        self._names = night.names
        self._directory = night.directory
        self._reclaims = night.reclaims
        self._gate = gate
        self._token_secret = token_secret
        self._word_guesses = lru_cache(10_000)(_fresh_guesses)
        self._hashing = asyncio.Lock()

    def fit(self, key: str, user: str) -> Fit:
        if not (player := self._owner_of(key)):
            return Fit.NEW
        is_named = name_key(self._directory.name(player)) == name_key(user)
        return Fit.THAT_NAME if is_named else Fit.OTHER_NAME

    async def seat_for(self, visit: Visit, terminal: Terminal) -> Seat:
        """Ask questions until the guest has a name, or raise `Left` or a `Refusal`."""
        password = await self._ask_password(visit, terminal)
        if visit.key and (known := self._names.identify(None, self._token(visit.key))):
            return self._seat(known, password)

        wanted = "" if visit.user == NAME_TO_REPLACE else visit.user
        taken: PlayerId | None = None
        for _ in range(_NAME_TRIES):
            question = "Your answer:" if taken else "What is your name?"
            wanted = wanted or (await terminal.ask(question)).strip()
            try:
                if taken and not wanted:
                    return self._seat(await self._reclaim(visit, terminal, taken), password)
                if visit.key:
                    return self._seat(self._claim(visit, wanted, visit.key), password)
                return self._seat(await self._by_word(visit, terminal, wanted), password)
            except Refusal as refusal:
                if refusal.code not in _WORTH_ANOTHER_TRY:
                    raise
                taken = self._directory.find(wanted) if refusal.code == "name_taken" else None
                if taken:
                    terminal.say(f"The name {self._directory.name(taken)} is taken.")
                terminal.say(_WAYS_BACK_IN if taken else refusal.message)
            wanted = ""
        raise Left("That was too many tries. Connect again.")

    def _seat(self, signed_in: SignedIn, password: str | None) -> Seat:
        player, token = signed_in
        return Seat(self._directory.name(player), token, password)

    async def _ask_password(self, visit: Visit, terminal: Terminal) -> str | None:
        self._gate.check_nearby(visit.address)
        if self._gate.password is None:
            return None

        terminal.say("This game has a password, which the host can tell you. It is not your own.")
        for _ in range(_PASSWORD_TRIES):
            guess = await terminal.ask("The game's password:", secret=True)
            try:
                self._gate.check_password(guess, visit.address, visit.user)
            except Refusal as refusal:
                terminal.say(refusal.message)
            else:
                return guess
        raise Left

    def _claim(self, visit: Visit, wanted: str, guest: str) -> SignedIn:
        """Give this guest a free name, or the player whom a link code stands for."""
        if link := _LINK.fullmatch(wanted):
            with self._gate.guessing_link(visit.address):
                return self._names.follow_link(link[1], self._token(guest))
        player = self._names.identify(wanted, self._token(guest))
        assert player
        return player

    async def _reclaim(self, visit: Visit, terminal: Terminal, owner: PlayerId) -> SignedIn:
        async def wait(told: AwaitingAdmission) -> None:
            visit.put_off_deadline(told.time_left)
            terminal.say(told.text)
            await terminal.ask("Waiting. To stop, press Enter.")

        guest = visit.key or _new_guest()
        signed_in = await self._reclaims.ask(owner, self._token(guest), wait)
        if not visit.key:
            word = await self._make_up_word(terminal, guest)
            self._db.commit(ssh.keep_word(word, self._directory.name(owner), owner))
        return signed_in

    async def _by_word(self, visit: Visit, terminal: Terminal, wanted: str) -> SignedIn:
        if _LINK.fullmatch(wanted):
            return await self._pick_word(visit, terminal, wanted)
        owner = players.by_name(self._db, name := check_name(wanted))
        # A word counts only while its token does.
        made_up = ssh.words_for(self._db, name, owner.id if owner else None)
        words = [word for word in made_up if self._owner_of(word.guest)]
        if words and (known := await self._recall_word(visit, terminal, name, words)):
            return known
        if owner:
            raise Refusal("name_taken", f"The name {owner.name} is taken.")
        # A name that its owner has changed since is free for someone else.
        return await self._pick_word(visit, terminal, wanted)

    async def _pick_word(self, visit: Visit, terminal: Terminal, wanted: str) -> SignedIn:
        word = await self._make_up_word(terminal, _new_guest())
        # The word goes first, so that no crash can leave a name with no way back to it.
        self._db.commit(ssh.keep_word(word, wanted))
        try:
            player, token = self._claim(visit, wanted, word.guest)
        except Refusal:
            self._db.commit(ssh.forget_word(word))
            raise

        name = self._directory.name(player)
        self._db.commit(ssh.keep_word(word, name, player))
        return player, token

    async def _make_up_word(self, terminal: Terminal, guest: str) -> Word:
        terminal.say("Make up a word that will bring you back to your game if you are cut off.")
        terminal.say("It is only for this game. Do not use a real password.")
        while len(_folded(typed := await terminal.ask("Your word:"))) < _SHORTEST_WORD:
            terminal.say(f"A word has at least {_SHORTEST_WORD} characters.")
        salt = secrets.token_bytes(16)
        return Word(guest, salt, await self._hash(typed, salt))

    async def _recall_word(
        self, visit: Visit, terminal: Terminal, name: str, words: list[Word]
    ) -> SignedIn | None:
        terminal.say(
            f"{name} has played here. If that is not you, or the word is lost, press Enter."
        )
        while typed := await terminal.ask("The word that you made up:", secret=True):
            # Spent before the slow part, or many lines at once could each have a free guess.
            if not self._word_guesses(visit.address, name_key(name)).spend():
                terminal.say("Too many tries. Wait a few seconds.")
                continue

            for word in words:
                if hmac.compare_digest(await self._hash(typed, word.salt), word.hash):
                    return self._names.identify(None, self._token(word.guest))
            terminal.say("That is not the word. If it is lost, press Enter.")
        return None

    async def _hash(self, word: str, salt: bytes) -> bytes:
        """Hash a word. That is slow on purpose, so it is done one at a time, in a thread."""
        async with self._hashing:
            return await asyncio.to_thread(
                hashlib.scrypt, _folded(word).encode(), salt=salt, n=2**14, r=8, p=1
            )

    def _owner_of(self, guest: str) -> PlayerId | None:
        return self._names.owner_of(self._token(guest))

    def _token(self, guest: str) -> str:
        token = hmac.new(self._token_secret.encode(), guest.encode(), "sha256").hexdigest()
        # A forgotten player's token is refused for ever, but their key may start afresh.
        return self._token(token) if self._names.is_forgotten(token) else token


def _new_guest() -> str:
    """What stands in for a key's fingerprint, for a guest who has none."""
    return secrets.token_hex(16)


def _folded(word: str) -> str:
    """A word in the form that is hashed. Stored hashes depend on it, so it can never change."""
    folded = unicodedata.normalize("NFKC", word).casefold()
    return " ".join(re.sub("[\u200c\u200d\u115f\u1160\u2800\ufe00-\ufe0f]", "", folded).split())


def _fresh_guesses(_address: str, _name: str) -> Allowance:
    return Allowance(config.GUESS_RATE, config.GUESS_BURST)
