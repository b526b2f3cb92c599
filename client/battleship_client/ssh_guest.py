"""The client that the server's SSH door starts for someone whom it has signed in."""

import json
import os
import threading
from contextlib import suppress

from battleship_client.errors import SessionError
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_shared.address import parse_address

UNREACHABLE = "The game is not answering. Connect again in a moment."


class NotInvited(SessionError):
    """The program was not started by the SSH door."""


class GuestSettings(Settings):
    def warn(self, warning: str) -> None:
        """Give a general warning, since the usual ones name paths on the host's machine."""
        super().warn("Your options may not be remembered here.")


def admit_guest() -> SessionPlan:
    """Read the guest's seat from the environment, and make this process end with the server."""
    try:
        told = json.loads(os.environ.pop("BATTLESHIP_GUEST"))
        match told:
            case {"address": str(address), "token": str(token), "lifeline": int(lifeline)}:
                os.fstat(lifeline)
                password = told.get("password")
                plan = SessionPlan(
                    "join", parse_address(address), password=password, guest_token=token
                )
            case _:
                raise ValueError(told)
    except (KeyError, ValueError, OSError):
        raise NotInvited("Only a server's SSH door starts a guest. Try: battleship join") from None
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()
    return plan


def _end_with(lifeline: int) -> None:
    """Exit when that pipe closes, which it does only when the server has gone."""
    with suppress(OSError):
        os.read(lifeline, 1)
    os._exit(1)
