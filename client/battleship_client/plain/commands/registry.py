"""The registry of words that the plain client understands."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from battleship_client.plain.context import Context
from battleship_client.session.session import Session

Handler = Callable[[Context, str], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class PlainCommand:
    topic: str
    usage: str
    act: Handler
    can_run: Callable[[Session], bool]
    """False while a line is early, and should wait."""

    @property
    def help(self) -> str:
        return f"{self.usage}: {self.act.__doc__}"


COMMANDS: dict[str, PlainCommand] = {}


def command(
    topic: str, usage: str, *aliases: str, when: Callable[[Session], bool] = lambda _: True
) -> Callable[[Handler], Handler]:
    """Add a word to the registry. The function's docstring is its line of help."""

    def add(act: Handler) -> Handler:
        for word in (usage.split()[0], *aliases):
            COMMANDS[word] = PlainCommand(topic, usage, act, when)
        return act

    return add
