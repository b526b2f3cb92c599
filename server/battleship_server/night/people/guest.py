"""One connection as the night sees it: who it is, and the frames waiting for it."""

from dataclasses import dataclass
from typing import Protocol

from battleship_server.engine.moves import PlayerId
from battleship_shared.address import Address
from battleship_shared.commands import Command
from battleship_shared.errors import Close, Refusal
from battleship_shared.messages import Message
from battleship_shared.wire import write_message


class Outbox(Protocol):
    def put(self, frame: str) -> None:
        """Queue a frame without waiting. A guest who stops reading is dropped."""

    def close(self, code: Close) -> None:
        """Take no more frames, and end the connection once those waiting have gone."""


@dataclass(eq=False, slots=True)
class Viewer:
    """Whoever a frame is built for, or a check is asked about."""

    id: PlayerId | None = None
    """None for a spectator."""
    is_host: bool = False
    device: str | None = None
    """Its token's hash."""

    @property
    def player(self) -> PlayerId:
        if self.id is None:
            raise _name_required()
        return self.id

    def check_may_send(self, command: type[Command]) -> None:
        if command.sender == "host" and not self.is_host:
            raise Refusal("not_host", "Only the host can do that.")
        if command.sender == "player" and not self.is_host and self.id is None:
            raise _name_required()


@dataclass(eq=False, slots=True, kw_only=True)
class Guest(Viewer):
    outbox: Outbox
    has_host_key: bool = False
    is_local: bool = False
    """At the host's machine, and so able to play when that is off the network."""
    reached_at: Address | None = None
    """The address that they connected to, if other guests could use it too."""

    def send(self, message: Message) -> None:
        self.outbox.put(write_message(message))


def _name_required() -> Refusal:
    return Refusal("name_required", "Spectators only watch. Join with a name to take part.")
