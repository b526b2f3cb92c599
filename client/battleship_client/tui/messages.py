"""What a page may ask for. It posts one of these, and the router or the screen does it.

They are delivered at once rather than through Textual's queues, so that a new page or dialog is
up before the next key is read.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from textual.screen import Screen

from battleship_client.session_plan import SessionPlan
from battleship_shared.lobby import PastNight


class PageMessage:
    """The base of every message."""


Post = Callable[[PageMessage], None]
Work = Callable[[], Awaitable[object] | None]
Intent = PageMessage | Work
"""What a key or a menu row stands for: a message to post, or a function to call."""


class Destination(PageMessage):
    """A page to put up. `routes.py` builds it."""


class ShowLobby(Destination):
    pass


class ShowUnseated(Destination):
    pass


@dataclass
class ShowStandings(Destination):
    night: PastNight | None = None
    """Tonight, unless this is given."""


@dataclass
class ShowTournament(Destination):
    code: str


@dataclass
class ShowGame(Destination):
    """Whichever page suits the game's phase and the viewer's seat."""

    code: str


@dataclass
class ShowReview(Destination):
    code: str


@dataclass
class StartSession(PageMessage):
    """The first screen's answer."""

    plan: SessionPlan


class Leave(PageMessage):
    """Ctrl+Q, which asks first if a game or a guest depends on this client."""


class Quit(PageMessage):
    """End the session, with no more questions."""


@dataclass
class Notify(PageMessage):
    """Show a line above the keys for a while. An empty one clears it."""

    text: str


@dataclass
class Complain(PageMessage):
    """Like `Notify`, but in red, and the next key press clears it."""

    text: str


@dataclass
class OpenDialog(PageMessage):
    dialog: Screen[Any]
    on_answer: Callable[[Any], None]


@dataclass
class Perform(PageMessage):
    """Call this, wait for it if need be, and redraw. A failed command becomes a complaint."""

    work: Work


def message_for(intent: Intent) -> PageMessage:
    return intent if isinstance(intent, PageMessage) else Perform(intent)


class Redraw(PageMessage):
    pass


class RingBell(PageMessage):
    pass
