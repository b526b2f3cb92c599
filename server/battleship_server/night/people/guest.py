"""One connection as the night sees it: who it is, and the frames waiting for it."""

from dataclasses import dataclass
from typing import Protocol

from battleship_shared.errors import Close, Refusal
from battleship_shared.messages import Message
from battleship_shared.wire import write_message


class Outbox(Protocol):
    def put(self, frame: str) -> None:
        """This never waits, so a guest who stops reading holds up nobody. They are dropped."""

    def close(self, code: Close) -> None:
        """Take no more frames, and end the connection once those waiting have gone."""


@dataclass(eq=False, slots=True)
class Guest:
    outbox: Outbox
    name: str | None = None
    is_host: bool = False

    @property
    def player(self) -> str:
        if self.name is None:
            raise Refusal("name_required", "Spectators only watch. Join with a name to take part.")
        return self.name

    def send(self, message: Message) -> None:
        self.outbox.put(write_message(message))
