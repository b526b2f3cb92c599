"""The questions that a session puts to its player, which each client asks in its own way."""

from typing import Protocol

from battleship_shared.rules import Level

LINK_WORD = "/link"
THATS_ME = "That's me"


class Prompter(Protocol):
    """A way to ask the player things. An answer of None means that they gave up."""

    async def prompt(self, question: str, problem: str, *, secret: bool) -> str | None: ...

    def tell(self, news: str) -> None:
        """Say what is holding things up."""

    async def confirm(self, question: str) -> bool: ...

    async def name_is_taken(self, problem: str) -> str | None:
        """Ask what to do: `THATS_ME`, `LINK_WORD` or another name."""

    async def await_admission(self, word: str, text: str) -> None:
        """Show the word until this is cancelled. It returns only if the player gives up."""

    async def choose_level(self, usual: Level) -> Level | None: ...
