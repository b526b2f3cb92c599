"""What the server may send."""

from dataclasses import dataclass, field
from typing import Literal

from battleship_shared.lobby import Lobby
from battleship_shared.view import View

CalloutKind = Literal["arrival", "leader", "streak", "match point", "ruling"]


@dataclass(kw_only=True)
class Welcome:
    """The answer to a hello that is let in."""

    type: Literal["welcome"] = "welcome"
    name: str | None
    token: str | None = field(repr=False)
    host: bool = False
    """The hello carried the host key, or this device has been made a host."""
    server: str = ""
    title: str = ""
    """For the wall: the server's name if the host chose it, and otherwise the game's."""
    identity: str = ""
    address: str = ""
    """The HOST:PORT to give to other guests."""
    game: str | None = None
    """The game whose full view follows."""


@dataclass(kw_only=True)
class AwaitingAdmission:
    """The answer to a hello that reclaims a name. A welcome or an error follows."""

    type: Literal["waiting"] = "waiting"
    name: str
    word: str
    text: str
    """What to do with the word, as a sentence."""
    time_left: float


@dataclass(kw_only=True)
class Ok:
    """A command took effect. A reply that has more to say is a subclass. Nulls are left out."""

    type: Literal["ok"] = "ok"
    id: int = 0


@dataclass(kw_only=True)
class Error:
    """A command or a hello was refused, and nothing changed."""

    type: Literal["error"] = "error"
    id: int | None
    code: str
    message: str


@dataclass(kw_only=True)
class Chat:
    """One line said at a table or, with a null `game`, in the lobby."""

    type: Literal["chat"] = "chat"
    game: str | None
    name: str
    text: str
    announcement: bool = False
    """From the host to every screen. Show it wherever the player is, whatever `game` says."""


@dataclass(kw_only=True)
class ChatHistory:
    """What was last said at a table or in the lobby, for someone arriving there."""

    type: Literal["chat_history"] = "chat_history"
    game: str | None
    lines: tuple[Chat, ...]


@dataclass(kw_only=True)
class Progress:
    """How many of a game's turns have been reviewed."""

    type: Literal["progress"] = "progress"
    game: str
    done: int
    total: int


@dataclass(kw_only=True)
class Picks:
    """What the teams of a battle have picked for their next volleys. Each field is by seat."""

    type: Literal["picks"] = "picks"
    game: str
    counts: tuple[dict[str, int], ...]
    """How many members have picked each cell."""
    ready: tuple[int, ...]
    awaited: tuple[int, ...]
    """The volley is fired early once `ready` reaches this."""


@dataclass(kw_only=True)
class Callout:
    """A sentence for the wall to call out to the room."""

    type: Literal["callout"] = "callout"
    kind: CalloutKind
    text: str
    name: str
    """Whom it is about."""


@dataclass(kw_only=True)
class Reaction:
    """A guest's emoji, to float over the wall."""

    type: Literal["reaction"] = "reaction"
    name: str
    emoji: str


@dataclass(kw_only=True)
class Forecast:
    """Who is ahead in the featured game, from its public record."""

    type: Literal["forecast"] = "forecast"
    game: str
    turn: int
    chance: float
    """Seat 0's, of winning."""


@dataclass(kw_only=True)
class Stopping:
    """The host is stopping the server on purpose. A close follows."""

    type: Literal["stopping"] = "stopping"


@dataclass(kw_only=True)
class Probe:
    """Asks a client whether it is still running. It answers with the `here` command."""

    type: Literal["probe"] = "probe"


Message = (
    Welcome | AwaitingAdmission | Ok | Error | View | Lobby
    | Chat | ChatHistory | Progress | Picks | Callout | Reaction | Forecast | Stopping | Probe
)  # fmt: skip
