"""What the server works out for one viewer: what they may do, why they wait, and their news."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal


@dataclass
class Action:
    """Something that the viewer may do now, and that would change or show something."""

    kind: str
    title: str
    """For a button or a menu."""
    command: dict[str, Any]
    """To be sent with an id, and with whatever only the player can choose, such as `cells`."""
    warning: str | None = None
    """What would follow. Show it and ask before sending."""
    done: str | None = None
    """A sentence to show once the command has been carried out."""
    alternative: "Action | None" = None
    """Another answer to offer in that same question."""
    official: bool = False
    """It is an organiser's or a host's, and so belongs in their menu."""


def find_action(actions: Iterable[Action], *kinds: str) -> Action | None:
    return next((action for action in actions if action.kind in kinds), None)


@dataclass(kw_only=True)
class Waiting:
    """Why nothing is happening, and until when."""

    why: str
    text: str
    time_left: float | None = None
    """Seconds, when this was sent. Null unless something happens at zero."""
    deadline: str | None = None
    """What happens then, as words to go before the countdown: `Lin forfeits in`."""


@dataclass(kw_only=True)
class Notice:
    """Something that the viewer should know, whichever page is up."""

    id: str
    """The same for as long as it is the same news."""
    kind: str
    text: str
    style: Literal["call", "state", "news", "banner"] = "news"
    """Someone is waiting; it is still so; it has happened; or it needs a line of its own."""
    label: str | None = None
    """A word to go before a banner."""
    sound: bool = False
    """It is worth a sound when it first appears."""
    pressing: bool = False
    """Someone is waiting for the viewer."""
    game: str | None = None
    tournament: str | None = None
    """This and `game` are what it is about, and where it leads."""
    time_left: float | None = None
    deadline: str | None = None
    actions: tuple[Action, ...] = ()
