"""What can go wrong. Each message is for the player: the cause, then the next step."""

from battleship_shared.address import Address


class CommandFailed(Exception):
    """A command was refused, went unanswered or could not be sent. The session goes on."""


class SessionError(Exception):
    """The session cannot begin or go on."""


class Unreachable(SessionError):
    """The cause may pass, so it is worth trying again."""


class OtherRelease(SessionError):
    """The server said something that this release of the client cannot read."""

    def __init__(self, address: Address) -> None:
        super().__init__(
            f"{address} runs another release of the game. Play in a browser, or get that release, "
            f"at {address.page}"
        )


class GaveUp(SessionError):
    """The player declined to go on."""


class SeatMoved(SessionError):
    """The player is connected on another device."""


class SignedOut(SessionError):
    """The server has forgotten the player. A new session can ask for another name."""


class Farewell(SessionError):
    """A player who was signed out has left. It is no failure."""
