"""What can go wrong. Each message is for the player: the cause, then the next step."""


class NotDone(Exception):
    """A command was refused, or could not be sent. The visit goes on."""


class Trouble(Exception):
    """The visit cannot begin or go on."""


class Unreachable(Trouble):
    """Trouble that may pass, so it is worth trying again."""


class GaveUp(Trouble):
    """The player declined to go on."""
